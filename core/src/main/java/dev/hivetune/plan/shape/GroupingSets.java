package dev.hivetune.plan.shape;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.GroupByPositions;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The sets that a block groups by. A plain GROUP BY has one, of all its keys. */
public record GroupingSets(Select.GroupBy.Kind kind, List<AggregationTerm> keys, List<List<AggregationTerm>> written) {
    /** The most sets that a rewrite writes out one by one. */
    public static final int MOST_LISTED = 1024;

    public static GroupingSets of(Relation.Block block, BoundStatement statement) {
        Select select = block.syntax();
        Function<List<Expression>, List<AggregationTerm>> terms = keys -> keys.stream()
                .map(key -> GroupByPositions.resolve(key, select, statement.settings())
                        .orElse(key))
                .map(key -> AggregationTerm.of(key, statement.bindings()))
                .distinct()
                .toList();
        return new GroupingSets(
                select.groupBy().map(Select.GroupBy::kind).orElse(Select.GroupBy.Kind.PLAIN),
                terms.apply(select.groupingKeys()),
                select.groupBy().stream()
                        .flatMap(groupBy -> groupBy.sets().stream())
                        .map(terms)
                        .toList());
    }

    public boolean isPlain() {
        return kind == Select.GroupBy.Kind.PLAIN;
    }

    public long count() {
        return switch (kind) {
            case PLAIN -> 1;
            case ROLLUP -> keys.size() + 1;
            case CUBE -> 1L << Math.min(keys.size(), Long.SIZE - 2);
            case GROUPING_SETS -> written.size();
        };
    }

    /** Whether one set has no key. Its group holds all rows, and may be there even if there are none. */
    public boolean hasGrandTotal() {
        return switch (kind) {
            case PLAIN -> keys.isEmpty();
            case ROLLUP, CUBE -> true;
            case GROUPING_SETS -> written.contains(List.<AggregationTerm>of());
        };
    }

    /** Whether the rows of some set have NULL in place of this key. */
    public boolean blanks(AggregationTerm key) {
        return !isPlain()
                && (kind != Select.GroupBy.Kind.GROUPING_SETS
                        || written.stream().anyMatch(set -> !set.contains(key)));
    }

    /** Those of a cube or a rollup come finest first. Ask only where there are at most {@link #MOST_LISTED}. */
    public List<List<AggregationTerm>> list() {
        return switch (kind) {
            case PLAIN -> List.of(keys);
            case ROLLUP ->
                IntStream.rangeClosed(0, keys.size())
                        .mapToObj(blanked -> keys.subList(0, keys.size() - blanked))
                        .toList();
            case CUBE ->
                IntStream.range(0, Math.toIntExact(count()))
                        .boxed()
                        .sorted(Comparator.comparingInt(Integer::bitCount))
                        .map(this::withId)
                        .toList();
            case GROUPING_SETS -> written;
        };
    }

    /** As {@code grouping__id} and {@code grouping()} number a set: a bit for each blanked key, the last key's lowest. */
    public static long idOf(List<AggregationTerm> set, List<AggregationTerm> among) {
        long id = 0;
        for (AggregationTerm key : among) {
            id = 2 * id + (set.contains(key) ? 0 : 1);
        }
        return id;
    }

    private List<AggregationTerm> withId(int id) {
        return IntStream.range(0, keys.size())
                .filter(i -> (id >> (keys.size() - 1 - i)) % 2 == 0)
                .mapToObj(keys::get)
                .toList();
    }

    /** Whether an expression is {@code grouping__id} or a call of {@code grouping}. */
    public static boolean isSetTest(Expression expression) {
        return (expression instanceof Expression.Call call && call.name().equals("grouping"))
                || (expression instanceof Expression.Identifier name
                        && name.name().key().equals("grouping__id"));
    }
}
