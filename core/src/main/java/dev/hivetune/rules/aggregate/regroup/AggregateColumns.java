package dev.hivetune.rules.aggregate.regroup;

import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.plan.shape.AggregationTerm;
import dev.hivetune.plan.shape.Measure;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The columns of a block's new subqueries. One thing is one column at every level and in every pass. */
final class AggregateColumns {
    private record Role(GroupedValue value, String name) {}

    private final Aggregation aggregation;
    private final Map<Role, NewColumn> columns = new HashMap<>();
    private final Map<List<AggregationTerm>, Name> aliasesByArguments = new HashMap<>();

    /** Always true, and yet a key of the outer grouping. */
    final NewColumn spread = NewColumn.invented("is", "spread");

    final NewColumn rowCount = NewColumn.invented("row", "count");

    /** Which of the block's own grouping sets a row is of. */
    final NewColumn set = NewColumn.invented("grouping", "set");

    AggregateColumns(Aggregation aggregation) {
        this.aggregation = aggregation;
        for (Measure measure : aggregation.measures()) {
            aggregation
                    .aliasOf(measure.term())
                    .ifPresent(alias -> aliasesByArguments.putIfAbsent(measure.arguments(), alias));
        }
        for (AggregationTerm key : aggregation.keys()) {
            columns.put(
                    new Role(GroupedValue.of(key), "value"),
                    new NewColumn(
                            ownName(key).or(() -> aggregation.aliasOf(key)),
                            ownName(key).or(() -> aliasWithDefault(key)).or(key::stem),
                            "group",
                            "key"));
        }
    }

    /** The name in {@code nvl(KEY, 'all') AS name}, which says more than the key's first column. */
    private Optional<Name> aliasWithDefault(AggregationTerm key) {
        return aggregation.select().items().stream()
                .filter(item -> item.expression() instanceof Expression.Call call
                        && call.isCoalesce()
                        && call.arguments().stream()
                                .limit(1)
                                .map(aggregation::term)
                                .anyMatch(key::equals))
                .flatMap(item -> item.alias().stream())
                .findFirst();
    }

    /** A key, or an argument of an aggregate. */
    NewColumn of(AggregationTerm term) {
        return column(term, "value", ownName(term), stemOf(term));
    }

    NewColumn of(GroupedValue value) {
        return value.single()
                .map(this::of)
                .orElseGet(() -> columns.computeIfAbsent(
                        new Role(value, "value"), role -> NewColumn.invented("counted", "value")));
    }

    /** A second column with a grouped term's values, for an aggregate to read. */
    NewColumn copyOf(AggregationTerm term) {
        return column(term, "copy", Optional.empty(), term.stem());
    }

    /** A key that is also a distinct argument, in the one grouping that counts it. */
    NewColumn distinctKey(AggregationTerm key) {
        return column(key, "once", Optional.empty(), key.stem());
    }

    NewColumn flagOf(AggregationTerm argument) {
        return column(argument, "flag", Optional.empty(), stemOf(argument));
    }

    /** The column that is not NULL once for each value, or combination of values, that a distinct count counts. */
    NewColumn markOf(Measure measure) {
        return column(measure.term(), "mark", Optional.empty(), stemOf(measure));
    }

    /** A plain aggregate of a measure's argument, over part of a group. */
    NewColumn partOf(Measure measure, String function) {
        if (function.equals("count")
                && measure.arguments().stream()
                        .allMatch(term -> term.isLiteral() && !Conditions.isNull(term.syntax()))) {
            return rowCount;
        }
        Optional<AggregationTerm> argument = measure.arguments().stream().findFirst();
        // A grouping that is split again hands its own partial results on under their names.
        Optional<Name> own = aggregation
                .aliasOf(measure.term())
                .filter(alias -> function.equals(measure.function())
                        && (alias.key().endsWith("_" + function) || alias.key().endsWith("_flag")));
        return column(argument.orElse(measure.term()), function, own, argument.flatMap(this::stemOf));
    }

    /** A finished aggregate, as a column of a UNION ALL. */
    NewColumn resultOf(Measure measure) {
        return column(measure.term(), "result", aggregation.aliasOf(measure.term()), stemOf(measure));
    }

    /** The value of a call of {@code grouping}. */
    NewColumn answerTo(AggregationTerm setTest) {
        return column(setTest, "grouping", Optional.empty(), setTest.stem());
    }

    private NewColumn column(AggregationTerm term, String role, Optional<Name> own, Optional<Name> stem) {
        String fallback = role.equals("count") || role.equals("result") ? "row" : "computed";
        return columns.computeIfAbsent(
                new Role(GroupedValue.of(term), role), first -> new NewColumn(own, stem, fallback, role));
    }

    private static Optional<Name> ownName(AggregationTerm term) {
        return ResultColumns.ownName(term.syntax());
    }

    /** A column's own name; for an expression, the alias of the aggregate around it says more than its first column. */
    private Optional<Name> stemOf(AggregationTerm term) {
        return ownName(term)
                .or(() -> Optional.ofNullable(aliasesByArguments.get(List.of(term))))
                .or(term::stem);
    }

    private Optional<Name> stemOf(Measure measure) {
        return aggregation
                .aliasOf(measure.term())
                .or(() -> measure.arguments().stream().findFirst().flatMap(AggregationTerm::stem));
    }
}
