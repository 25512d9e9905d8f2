package dev.hivetune.syntax;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Edits of one text that do not overlap. Every character outside them stays as it is. */
public final class Edits {
    private final List<Edit> list;

    /** Where each replacement ends in the edited text. */
    private final int[] newEnds;

    public Edits(List<Edit> edits) {
        this.list = edits.stream()
                .sorted(Comparator.comparingInt((Edit edit) -> edit.span().start())
                        .thenComparingInt(edit -> edit.span().end()))
                .toList();
        this.newEnds = new int[list.size()];
        int growth = 0;
        for (int i = 0; i < list.size(); i++) {
            Span span = list.get(i).span();
            if (i > 0 && span.start() < list.get(i - 1).span().end()) {
                throw new IllegalArgumentException("edits overlap: " + list.get(i - 1) + " and " + list.get(i));
            }
            newEnds[i] = span.start() + growth + list.get(i).replacement().length();
            growth = newEnds[i] - span.end();
        }
    }

    /** In the order of the text. */
    public List<Edit> list() {
        return list;
    }

    /** The smallest span that holds this one and all the edits. */
    public Span hull(Span span) {
        return list.stream().map(Edit::span).reduce(span, Span::hull);
    }

    public String applyTo(Source source) {
        return applyTo(source, new Span(0, source.text().length()));
    }

    /** The edited text of a span that holds all the edits. */
    public String applyTo(Source source, Span span) {
        StringBuilder edited = new StringBuilder();
        int copied = span.start();
        for (Edit edit : list) {
            edited.append(source.text(), copied, edit.span().start()).append(edit.replacement());
            copied = edit.span().end();
        }
        return edited.append(source.text(), copied, span.end()).toString();
    }

    /** Where an offset of the edited text was before. New text counts as the start of what it replaced. */
    public int offsetBefore(int offset) {
        int found = Arrays.binarySearch(newEnds, offset);
        int passed = found >= 0 ? found : -found - 1;
        while (passed < newEnds.length && newEnds[passed] <= offset) {
            passed++;
        }
        int unchanged = passed == 0
                ? offset
                : offset - newEnds[passed - 1] + list.get(passed - 1).span().end();
        return passed == list.size()
                ? unchanged
                : Math.min(unchanged, list.get(passed).span().start());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Edits edits && list.equals(edits.list);
    }

    @Override
    public int hashCode() {
        return list.hashCode();
    }
}
