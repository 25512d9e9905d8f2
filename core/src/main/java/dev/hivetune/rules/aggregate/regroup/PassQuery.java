package dev.hivetune.rules.aggregate.regroup;

import dev.hivetune.dialect.Dialect;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.plan.shape.AggregationTerm;
import dev.hivetune.plan.shape.DiscardedSets;
import dev.hivetune.plan.shape.Measure;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewExpression.NewOperator;
import dev.hivetune.rewrite.build.NewGrouping;
import dev.hivetune.rewrite.build.NewQuery;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The query of one pass, and for each of its measures the aggregate that finishes it in the query above. */
final class PassQuery {
    /** What reads the pass. */
    enum Reader {
        /** A plain GROUP BY. If the block has grouping sets, the pass takes them over. */
        PLAIN_GROUPING,
        /** The block's own grouping sets. */
        OWN_SETS,
        /** A UNION ALL. The pass must then {@link GroupingPass#onlyCounts}. */
        UNION
    }

    private final Aggregation aggregation;
    private final GroupingPass pass;
    private final AggregateColumns columns;
    private final Reader reader;
    private final PartialAggregates partials;
    private final boolean keepsEmptyTotal;
    private final PassInput input;
    private final Map<NewColumn, NewExpression> selected = new LinkedHashMap<>();
    private final Map<AggregationTerm, NewExpression> results = new LinkedHashMap<>();
    private final List<NewColumn> addedKeys = new ArrayList<>();

    PassQuery(Aggregation aggregation, GroupingPass pass, AggregateColumns columns, Reader reader) {
        this.aggregation = aggregation;
        this.pass = pass;
        this.columns = columns;
        this.reader = reader;
        this.partials = new PartialAggregates(aggregation);
        this.keepsEmptyTotal = reader == Reader.OWN_SETS && EmptyTotal.needsKeeping(aggregation);
        this.input = new PassInput(aggregation, pass, columns, hasSets());
        aggregation.keys().forEach(key -> selected.put(columns.of(key), input.key(key)));
        if (takesOverSets()) {
            identifySets();
        }
        for (InnerGrouping grouping : pass.groupings()) {
            for (Measure measure : grouping.measures()) {
                results.put(
                        measure.term(), measure.isDistinct() ? distinct(measure, grouping) : plain(measure, grouping));
            }
        }
        if (keepsEmptyTotal) {
            define(columns.rowCount, NewExpression.call("count", NewExpression.Keyword.STAR));
        }
        if (mightBeMerged()) {
            addedKeys.add(define(
                    columns.spread,
                    NewExpression.call("count", NewExpression.Keyword.STAR)
                            .apply(NewOperator.GREATER, NewExpression.number(0))));
        }
    }

    NewQuery.Block query() {
        NewQuery.Block query = NewQuery.Block.of(selected, input.source()).groupedBy(groupBy());
        if (mightBeMerged()) {
            return query.explainedBy(
                    Optional.of(columns.spread),
                    "is always true. Grouping by it stops Hive from merging the two shuffles into one.");
        }
        if (keepsEmptyTotal) {
            return query.explainedBy(Optional.empty(), EmptyTotal.COMMENT);
        }
        return takesOverSets()
                ? query.explainedBy(
                        Optional.of(columns.set),
                        "tells the original sets apart. Each counted value has one row in each of their groups.")
                : query;
    }

    /** By measure, and by each set test that the pass answers. */
    Map<AggregationTerm, NewExpression> results() {
        return results;
    }

    /** The query above must group by these beside the block's keys. */
    List<NewColumn> addedKeys() {
        return addedKeys;
    }

    private Dialect dialect() {
        return aggregation.settings().target().dialect();
    }

    /** What the query above must ask of its groups. */
    Optional<NewExpression> conditionAbove() {
        return keepsEmptyTotal
                ? Optional.of(EmptyTotal.conditionAbove(
                        columns.rowCount, aggregation.keys().size()))
                : Optional.empty();
    }

    private boolean hasSets() {
        return keepsEmptyTotal || takesOverSets() || pass.groupings().size() > 1;
    }

    private boolean takesOverSets() {
        return reader == Reader.PLAIN_GROUPING && !aggregation.sets().isPlain();
    }

    /** The grand total may have its row where there is no input. Only an empty set makes the engine decide that as before. */
    private boolean needsEmptySet() {
        return takesOverSets()
                && aggregation.sets().hasGrandTotal()
                && pass.groupings().stream().noneMatch(InnerGrouping::isTotals);
    }

    /**
     * Hive merges {@code GROUP BY k} over {@code GROUP BY k, x} into one shuffle on k, which is the bottleneck again. It merges
     * over grouping sets too, but not across a union. One more outer key, which only the inner reducer can compute,
     * prevents that; the number of the set is such a key. A setting would leak; and hiding k in an expression would keep a
     * later filter on k from reaching the table and pruning its partitions.
     */
    private boolean mightBeMerged() {
        return dialect().mergesShuffles()
                && reader == Reader.PLAIN_GROUPING
                && !takesOverSets()
                && !aggregation.keys().isEmpty()
                && !pass.values().isEmpty();
    }

    /** The block's keys come last in GROUP BY, so the low bits of grouping__id are what they were. */
    private void identifySets() {
        NewExpression ownBits = NewExpression.Keyword.GROUPING_ID.apply(
                NewOperator.MODULO,
                NewExpression.number(1L << aggregation.keys().size()));
        addedKeys.add(define(columns.set, ownBits));
        for (AggregationTerm test : aggregation.setTests()) {
            List<NewExpression> keys = test.syntax().children().stream()
                    .map(aggregation::term)
                    .map(input::key)
                    .toList();
            NewColumn answer = keys.isEmpty()
                    ? columns.set
                    : define(columns.answerTo(test), new NewExpression.Call("grouping", false, keys));
            addedKeys.add(answer);
            results.put(test, answer);
        }
    }

    private NewExpression distinct(Measure measure, InnerGrouping grouping) {
        List<GroupedValue> subject = pass.shared().subjectOf(measure);
        if (reader == Reader.OWN_SETS
                && pass.shared().flagOf(measure).isPresent()
                && measure.isCount()
                && dialect().hasFilterClause()) {
            return SharedValues.countWhere(
                    value(subject.get(0), grouping), flagTest(measure).orElseThrow());
        }
        if (reader == Reader.OWN_SETS || !subject.containsAll(grouping.values())) {
            // Grouped by more than the outer keys and the subject, so a value may still come more than once.
            return new NewExpression.Call(
                    measure.function(),
                    true,
                    subject.stream()
                            .map(value -> flagged(measure, value(value, grouping)))
                            .toList());
        }
        // A value would have to share a type with the NULLs of other branches, which a struct or an array does not.
        if (subject.size() > 1 || reader == Reader.UNION) {
            List<NewExpression> conditions = new ArrayList<>(membership(grouping));
            subject.forEach(value -> conditions.add(input.grouped(value).apply(NewOperator.IS_NOT_NULL)));
            return NewExpression.call(
                    "count",
                    define(columns.markOf(measure), NewExpression.number(1).onlyIf(conditions)));
        }
        return NewExpression.call(measure.function(), flagged(measure, value(subject.get(0), grouping)));
    }

    private NewExpression flagged(Measure measure, NewExpression value) {
        return value.onlyIf(flagTest(measure).stream().toList());
    }

    private Optional<NewExpression> flagTest(Measure measure) {
        return pass.shared().flagOf(measure).map(flag -> {
            NewColumn column = columns.flagOf(measure.arguments().get(0));
            define(column, NewExpression.call("max", input.column(flag.test(), column)));
            return column.apply(NewOperator.EQUAL, NewExpression.number(1));
        });
    }

    /** A grouped value in the rows of one grouping, and NULL in the others. */
    private NewExpression value(GroupedValue value, InnerGrouping grouping) {
        NewColumn column = value.single()
                .filter(term -> hasSets() && aggregation.keys().contains(term))
                .map(columns::distinctKey)
                .orElse(columns.of(value));
        return define(column, input.grouped(value).onlyIf(membership(grouping)));
    }

    private NewExpression plain(Measure measure, InnerGrouping grouping) {
        NewExpression argument = measure.arguments().isEmpty()
                ? NewExpression.Keyword.STAR
                : input.argument(measure.arguments().get(0));
        if (measure.isExtreme()) {
            return NewExpression.call(
                    measure.function(),
                    define(
                            columns.partOf(measure, measure.function()),
                            NewExpression.call(measure.function(), argument)));
        }
        Function<String, NewExpression> part = function -> define(
                columns.partOf(measure, function),
                NewExpression.call(function, argument).onlyIf(membership(grouping)));
        // The totals are one row a group, which max() picks out without changing its type.
        NewExpression result = grouping.isTotals() && reader != Reader.OWN_SETS
                ? NewExpression.call("max", part.apply(measure.function()))
                : partials.finish(measure, part);
        boolean mayHaveNoRows = aggregation.sets().isPlain() || dialect().totalsNoRowsUnderGroupingSets();
        return measure.isCount()
                        && mayHaveNoRows
                        && !keepsEmptyTotal
                        && DiscardedSets.showsInGrandTotal(measure, aggregation)
                ? NewExpression.call("coalesce", result, NewExpression.number(0))
                : result;
    }

    /**
     * The conditions that hold just for the rows of one grouping. They ask grouping(), never whether a column is NULL:
     * the data has NULLs too, and Hive does not blank a column that WHERE fixes.
     */
    private List<NewExpression> membership(InnerGrouping grouping) {
        if (pass.groupings().size() == 1 && !needsEmptySet()) {
            return List.of();
        }
        List<GroupedValue> telling = grouping.values().stream()
                .filter(value -> pass.groupings().stream()
                                .filter(other -> other.values().contains(value))
                                .count()
                        == 1)
                .findFirst()
                .map(List::of)
                .orElseGet(pass::values);
        return telling.stream()
                .map(value -> NewExpression.call("grouping", input.grouped(value))
                        .apply(
                                NewOperator.EQUAL,
                                NewExpression.number(grouping.values().contains(value) ? 0 : 1)))
                .toList();
    }

    private NewColumn define(NewColumn column, NewExpression expression) {
        selected.putIfAbsent(column, expression);
        return column;
    }

    private NewGrouping groupBy() {
        if (keepsEmptyTotal) {
            return EmptyTotal.innerGrouping(together(aggregation.keys(), pass.values()));
        }
        List<List<NewExpression>> sets = new ArrayList<>();
        for (InnerGrouping grouping : hasSets() ? pass.groupings() : List.<InnerGrouping>of()) {
            aggregation.sets().list().forEach(keys -> sets.add(together(keys, grouping.values())));
        }
        if (needsEmptySet()) {
            sets.add(List.of());
        }
        return new NewGrouping(together(aggregation.keys(), pass.values()), sets);
    }

    private List<NewExpression> together(List<AggregationTerm> keys, List<GroupedValue> values) {
        Stream<NewExpression> own = keys.stream().map(input::key);
        Stream<NewExpression> added = values.stream().map(input::grouped);
        return (aggregation.sets().isPlain() ? Stream.concat(own, added) : Stream.concat(added, own)).toList();
    }
}
