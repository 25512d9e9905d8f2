package dev.hivetune.rewrite.print;

import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Deletes some elements of a list with their separators, such as CTEs with their commas. At least one element must stay. */
final class ListRemoval {
    private ListRemoval() {}

    /** Each goes with the separator before it, or with the one after it if no earlier element stays. */
    static List<Edit> of(List<Span> elements, Set<Span> removed) {
        List<Edit> edits = new ArrayList<>();
        boolean leading = true;
        for (int i = 0; i < elements.size(); i++) {
            Span element = elements.get(i);
            leading &= removed.contains(element);
            if (leading) {
                edits.add(new Edit(new Span(element.start(), elements.get(i + 1).start()), ""));
            } else if (removed.contains(element)) {
                edits.add(new Edit(new Span(elements.get(i - 1).end(), element.end()), ""));
            }
        }
        return edits;
    }
}
