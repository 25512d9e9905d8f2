package dev.hivetune.rewrite.print;

import dev.hivetune.dialect.Dialect;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.build.Comments;
import dev.hivetune.rewrite.build.QueryChange;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Prints a {@link QueryChange.ReplaceSets}. */
record GroupingSetEdits(QueryChange.ReplaceSets change, QueryPrinter queries, Dialect dialect) {
    /** The list of keys stays, where the user wrote it straight after GROUP BY. */
    Edit edit() {
        Source source = queries.expressions().source();
        Select.GroupBy old = change.block().syntax().groupBy().orElseThrow();

        Style style = queries.expressions().style();
        OptionalInt fixed = dialect.mixesKeysWithCube() ? change.grouping().keysBeforeCube() : OptionalInt.empty();
        boolean listsKeys = fixed.isEmpty()
                && !old.mixesKeysWithSets()
                && Excerpt.whole(
                                source,
                                new Span(
                                        old.span().start(),
                                        old.keys().get(0).span().start()))
                        .equalsIgnoreCase("group by");
        Span replaced = listsKeys
                ? new Span(
                        old.keys().get(old.keys().size() - 1).span().end(),
                        old.span().end())
                : old.span();
        List<Sql> lines = new ArrayList<>(listsKeys ? List.of(Sql.of("")) : List.of());
        Comments.in(source, replaced).forEach(comment -> lines.add(Sql.of(source.text(comment))));
        if (fixed.isPresent()) {
            lines.add(queries.groupByAndCube(change.grouping().keys(), fixed.getAsInt()));
        } else if (!listsKeys) {
            lines.add(queries.groupBy(change.grouping()));
        } else if (!change.grouping().sets().isEmpty() || lines.size() > 1) {
            lines.add(change.grouping().sets().isEmpty() ? Sql.of("") : queries.sets(change.grouping()));
        }
        boolean staysOnItsLine = listsKeys
                && lines.size() == 2
                && source.indentation(old.span().start()).end() < old.span().start();
        return staysOnItsLine && !change.grouping().sets().isEmpty()
                ? style.replace(source, replaced, Sql.join(" ", lines))
                : new Edit(
                        replaced,
                        style.replace(source, old.span(), Sql.stack(lines)).replacement());
    }
}
