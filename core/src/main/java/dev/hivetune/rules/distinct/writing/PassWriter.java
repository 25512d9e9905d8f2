package dev.hivetune.rules.distinct.writing;

import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.rules.distinct.layout.Aggregation;
import dev.hivetune.rules.distinct.layout.AggregationTerm;
import dev.hivetune.rules.distinct.layout.Measure;
import dev.hivetune.rules.distinct.layout.Pass;
import dev.hivetune.rules.distinct.layout.Pass.Grouping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes one pass: the query that groups the input, and for each measure the aggregate that finishes it. */
final class PassWriter {
    private final Aggregation aggregation;
    private final Pass pass;
    private final Style style;
    private final ColumnNames names;
    private final PassInput input;
    private final boolean feedsUnion;
    private final Map<Sql, Sql> columns = new LinkedHashMap<>();

    /** With {@code feedsUnion}, the rows go straight into a UNION ALL; the pass must then {@link Pass#onlyCounts}. */
    PassWriter(Aggregation aggregation, Pass pass, Style style, ColumnNames names, boolean feedsUnion) {
        this.feedsUnion = feedsUnion;
        this.aggregation = aggregation;
        this.pass = pass;
        this.style = style;
        this.names = names;
        this.input = new PassInput(aggregation, pass, style, names);
    }

    PassQuery write(Sql userClauses) {
        aggregation.keys().forEach(key -> columns.put(names.of(key), input.grouped(key)));
        Map<Measure, Sql> results = new HashMap<>();
        for (Grouping grouping : pass.groupings()) {
            for (Measure measure : grouping.measures()) {
                results.put(measure, measure.isDistinct() ? distinct(measure, grouping) : plain(measure, grouping));
            }
        }
        Optional<Sql> extraKey =
                mightBeMerged() ? Optional.of(define(names.extraKey(), style.sql("count(*) > 0"))) : Optional.empty();
        List<Sql> heading = new ArrayList<>();
        extraKey.ifPresent(key -> heading.add(Sql.of("-- ")
                .then(key)
                .then(" is always true. Grouping by it stops Hive from merging the two shuffles into one.")));
        heading.add(style.sql("select ?", input.hint()));
        List<Sql> clauses = new ArrayList<>(List.of(input.from(userClauses)));
        clauses.addAll(groupBy());
        return new PassQuery(Sql.stack(heading), columns, clauses, extraKey, Map.copyOf(results));
    }

    /**
     * Hive merges {@code GROUP BY k} over {@code GROUP BY k, x} into one shuffle on k, which is the bottleneck again.
     * It merges over grouping sets too, but not across a union. One more outer key, which only the inner reducer can
     * compute, prevents that. A setting would leak; and hiding k in an expression would keep a later filter on k from
     * reaching the table and pruning its partitions.
     */
    private boolean mightBeMerged() {
        return !feedsUnion && !aggregation.keys().isEmpty() && !pass.terms().isEmpty();
    }

    private Sql distinct(Measure measure, Grouping grouping) {
        List<AggregationTerm> subject = pass.subjectOf(measure);
        if (!subject.containsAll(grouping.terms())) {
            // Grouped by other arguments too, so a value may still come more than once.
            return style.sql(
                    measure.function() + "(distinct ?)",
                    Sql.join(
                            ", ",
                            subject.stream().map(term -> value(term, grouping)).toList()));
        }
        // A value would have to share a type with the NULLs of other branches, which a struct or an array does not.
        if (subject.size() > 1 || feedsUnion) {
            List<Sql> conditions = new ArrayList<>(membership(grouping));
            subject.forEach(term -> conditions.add(style.sql("? is not null", input.grouped(term))));
            return style.sql("count(?)", define(names.markOf(measure), onlyIf(conditions, Sql.of("1"))));
        }
        Sql value = value(subject.get(0), grouping);
        Sql counted = pass.conditionalOf(measure)
                .map(conditional -> define(names.flagOf(conditional), style.sql("max(?)", input.flag(conditional))))
                .map(flag -> style.sql("if(? = 1, ?, null)", flag, value))
                .orElse(value);
        return style.sql(measure.function() + "(?)", counted);
    }

    /** A grouped term's value in the rows of one grouping, and NULL in the others. */
    private Sql value(AggregationTerm term, Grouping grouping) {
        boolean isKey = aggregation.keys().contains(term);
        Sql name = isKey && pass.usesGroupingSets() ? names.distinctKey(term) : names.of(term);
        return define(name, onlyIf(membership(grouping), input.grouped(term)));
    }

    private Sql plain(Measure measure, Grouping grouping) {
        Sql argument = measure.arguments().isEmpty()
                ? Sql.of("*")
                : input.argument(measure.arguments().get(0));
        Sql part = style.sql(measure.function() + "(?)", argument);
        if (measure.isExtreme()) {
            return style.sql(measure.function() + "(?)", define(names.partOf(measure), part));
        }
        Sql name = define(names.partOf(measure), onlyIf(membership(grouping), part));
        // The totals are one row a group, which max() picks out without changing its type.
        Sql result = style.sql(grouping.isTotals() ? "max(?)" : "sum(?)", name);
        return measure.isCount() && aggregation.keys().isEmpty() ? style.sql("coalesce(?, 0)", result) : result;
    }

    /**
     * The conditions that hold just for the rows of one grouping. They ask grouping(), never whether a column is NULL:
     * the data has NULLs too, and Hive does not blank a column that WHERE fixes.
     */
    private List<Sql> membership(Grouping grouping) {
        if (!pass.usesGroupingSets()) {
            return List.of();
        }
        List<AggregationTerm> telling = grouping.terms().stream()
                .filter(term -> pass.groupings().stream()
                                .filter(other -> other.terms().contains(term))
                                .count()
                        == 1)
                .findFirst()
                .map(List::of)
                .orElseGet(pass::terms);
        return telling.stream()
                .map(term -> style.sql(
                        grouping.terms().contains(term) ? "grouping(?) = 0" : "grouping(?) = 1", input.grouped(term)))
                .toList();
    }

    private Sql onlyIf(List<Sql> conditions, Sql value) {
        return conditions.stream()
                .reduce((left, right) -> style.sql("? and ?", left, right))
                .map(condition -> style.sql("if(?, ?, null)", condition, value))
                .orElse(value);
    }

    private Sql define(Sql name, Sql expression) {
        columns.putIfAbsent(name, expression);
        return name;
    }

    private List<Sql> groupBy() {
        List<Sql> all = withKeys(pass.terms());
        if (all.isEmpty()) {
            return List.of();
        }
        Sql clause = style.sql("group by ?", style.list(all));
        if (!pass.usesGroupingSets()) {
            return List.of(clause);
        }
        List<Sql> sets = pass.groupings().stream()
                .map(grouping -> style.sql("(?)", Sql.join(", ", withKeys(grouping.terms()))))
                .toList();
        return List.of(clause, style.sql("grouping sets (?)", style.list(sets)));
    }

    private List<Sql> withKeys(List<AggregationTerm> terms) {
        return Stream.concat(aggregation.keys().stream(), terms.stream())
                .map(input::grouped)
                .toList();
    }
}
