package dev.hivetune.rules.distinct.writing;

import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.rules.distinct.layout.Measure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The query of one pass, with its select list still open, so that it can be a branch of a UNION ALL.
 *
 * @param heading everything before the first column
 * @param columns each name with its expression, in order
 * @param clauses FROM and what follows it
 * @param extraKey a constant column, by which a query that reads this one must group beside the block's keys
 * @param results how that query gets each measure
 */
record PassQuery(
        Sql heading, Map<Sql, Sql> columns, List<Sql> clauses, Optional<Sql> extraKey, Map<Measure, Sql> results) {
    Sql alone(Style style) {
        return selecting(List.copyOf(columns.keySet()), style);
    }

    /** Each branch has NULL in the columns of the others, which every aggregate above it skips. */
    static Sql union(List<PassQuery> branches, Style style) {
        List<Sql> names = branches.stream()
                .flatMap(branch -> branch.columns.keySet().stream())
                .distinct()
                .toList();
        List<Sql> lines = new ArrayList<>();
        for (PassQuery branch : branches) {
            if (!lines.isEmpty()) {
                lines.add(style.sql("union all"));
            }
            lines.add(branch.selecting(names, style));
        }
        return Sql.stack(lines);
    }

    private Sql selecting(List<Sql> names, Style style) {
        List<Sql> items = names.stream()
                .map(name -> style.aliased(columns.getOrDefault(name, style.sql("null")), name))
                .toList();
        return Sql.stack(List.of(heading.then(style.list(items)), Sql.stack(clauses)));
    }
}
