package dev.hivetune.plan.shape;

import static dev.hivetune.plan.shape.KnownValue.Special.NULL;
import static dev.hivetune.plan.shape.KnownValue.Special.UNKNOWN;

import dev.hivetune.dialect.Dialect;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The grouping sets of a block, without those whose rows its HAVING or the queries above it always discard.
 *
 * @param kept all of them, if none can go
 * @param restsOnReaders whether HAVING alone does not discard the others
 */
public record DiscardedSets(List<List<AggregationTerm>> kept, boolean restsOnReaders) {
    /** Of a block with at most {@link GroupingSets#MOST_LISTED} sets. */
    public static DiscardedSets of(Aggregation aggregation) {
        List<List<AggregationTerm>> all = aggregation.sets().list();
        List<List<AggregationTerm>> passing =
                all.stream().filter(set -> !failsHaving(set, aggregation)).toList();
        boolean isFiltered = new RowFilterTracer(aggregation.properties()).meetsFilter(aggregation.block());
        List<List<AggregationTerm>> wanted = passing.stream()
                .filter(set -> !(isFiltered && isDroppedAbove(set, aggregation)))
                .toList();
        // Hive's planners treat a key that is in no set in different ways, so a set of all keys is then kept.
        boolean losesKey =
                !aggregation.keys().stream().allMatch(key -> wanted.stream().anyMatch(set -> set.contains(key)));
        List<List<AggregationTerm>> kept = all.stream()
                .filter(set -> wanted.contains(set)
                        || (losesKey && set.size() == aggregation.keys().size()))
                .toList();
        boolean keepsEveryKey =
                aggregation.keys().stream().allMatch(key -> kept.stream().anyMatch(set -> set.contains(key)));
        return new DiscardedSets(
                keepsEveryKey && !wanted.isEmpty()
                        ? withEnoughSets(blankingPartitionKeys(kept, all, aggregation), all, aggregation)
                        : all,
                wanted.size() < passing.size());
    }

    /**
     * Hive hands a filter on a key that every set has to the pruner, for which the default partition is NULL and not a text. So
     * a small set that blanks such a key stays, but if possible not the grand total, which costs more to keep.
     */
    private static List<List<AggregationTerm>> blankingPartitionKeys(
            List<List<AggregationTerm>> kept, List<List<AggregationTerm>> all, Aggregation aggregation) {
        if (!aggregation.settings().target().onAnyVersion(Dialect::prunesByKeysOfEverySet)) {
            return kept;
        }
        Lineage lineage = new Lineage(aggregation.bindings());
        List<List<AggregationTerm>> blanking = aggregation.keys().stream()
                .filter(key -> kept.stream().allMatch(set -> set.contains(key)))
                .filter(key -> lineage.ingredients(key.syntax()).stream().anyMatch(Column::isPartitionKey))
                .flatMap(key -> all.stream()
                        .filter(set -> !set.contains(key))
                        .min(Comparator.comparingInt(set -> set.isEmpty() ? Integer.MAX_VALUE : set.size()))
                        .stream())
                .toList();
        return all.stream()
                .filter(set -> kept.contains(set) || blanking.contains(set))
                .toList();
    }

    /** Hive 4 takes a single set for a plain GROUP BY, and then cannot plan {@code grouping()}. So the smallest other stays too. */
    private static List<List<AggregationTerm>> withEnoughSets(
            List<List<AggregationTerm>> kept, List<List<AggregationTerm>> all, Aggregation aggregation) {
        if (kept.size() > 1 || aggregation.setTests().isEmpty()) {
            return kept;
        }
        Optional<List<AggregationTerm>> other =
                all.stream().filter(set -> !kept.contains(set)).min(Comparator.comparingInt(List::size));
        return all.stream()
                .filter(set -> kept.contains(set) || other.equals(Optional.of(set)))
                .toList();
    }

    /** Whether a measure's value in the grand total can show, which it cannot where {@code grouping()} switches it off. */
    public static boolean showsInGrandTotal(Measure measure, Aggregation aggregation) {
        PartialEvaluator evaluator = evaluator(List.of(), aggregation);
        return aggregation.sets().hasGrandTotal()
                && aggregation.select().resultExpressions().stream()
                        .filter(expression ->
                                expression.descendants().map(aggregation::term).anyMatch(measure.term()::equals))
                        .anyMatch(expression -> !evaluator.of(expression).isKnown());
    }

    private static boolean failsHaving(List<AggregationTerm> set, Aggregation aggregation) {
        return aggregation
                .select()
                .having()
                .filter(having -> evaluator(set, aggregation).rejects(having.expression())
                        && preferringAliases(set, aggregation).rejects(having.expression()))
                .isPresent();
    }

    /** In HAVING, Hive takes a name for the key, and Spark may take it for an alias of the select list. */
    private static PartialEvaluator preferringAliases(List<AggregationTerm> set, Aggregation aggregation) {
        return new PartialEvaluator(
                aggregation.statement().functions(),
                expression -> itemNamed(expression, aggregation.select())
                        .map(evaluator(set, aggregation)::of)
                        .or(() -> inSet(expression, set, aggregation)));
    }

    private static Optional<Expression> itemNamed(Expression expression, Select select) {
        return expression instanceof Expression.Identifier identifier
                ? select.items().stream()
                        .filter(item -> Name.keys(item.aliases())
                                .contains(identifier.name().key()))
                        .map(Select.Item::expression)
                        .findFirst()
                : Optional.empty();
    }

    /** A window or a LIMIT sees the rows before any query above does. */
    private static boolean isDroppedAbove(List<AggregationTerm> set, Aggregation aggregation) {
        Relation.Block block = aggregation.block();
        return !Blocks.hasWindow(block)
                && new RowFilterTracer(aggregation.properties())
                        .isDropped(block, evaluator(set, aggregation), Map.of());
    }

    private static PartialEvaluator evaluator(List<AggregationTerm> set, Aggregation aggregation) {
        return new PartialEvaluator(
                aggregation.statement().functions(), expression -> inSet(expression, set, aggregation));
    }

    private static Optional<KnownValue> inSet(
            Expression expression, List<AggregationTerm> set, Aggregation aggregation) {
        AggregationTerm term = aggregation.term(expression);
        if (aggregation.keys().contains(term)) {
            return Optional.of(set.contains(term) || term.isLiteral() ? UNKNOWN : NULL);
        }
        if (aggregation.setTests().contains(term)) {
            List<AggregationTerm> asked =
                    expression.children().stream().map(aggregation::term).toList();
            return Optional.of(
                    new KnownValue.SmallInteger(GroupingSets.idOf(set, asked.isEmpty() ? aggregation.keys() : asked)));
        }
        return aggregation
                .bindings()
                .reference(expression)
                .map(reference -> reference.reach() == Reference.Reach.RESULT
                                && reference.column().origin() instanceof Origin.Computed computed
                        ? evaluator(set, aggregation).of(computed.expression())
                        : UNKNOWN);
    }
}
