package dev.hivetune.plan.shape;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.GroupByPositions;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A block that only filters its input, perhaps groups it, and computes values. Such a block can be computed beside another over
 * the same input.
 *
 * @param keys of its GROUP BY or its DISTINCT, without the constants, by their signatures
 * @param aggregates whether it yields a row for each group, or one for all rows
 */
public record Subplan(
        BoundStatement statement,
        Relation.Block block,
        InputSignature signature,
        Map<String, Expression> keys,
        boolean aggregates) {
    /** These skip a NULL argument, and their value does not depend on the order of the rows. */
    private static final Set<String> SKIPPING_NULLS = Set.of("count", "sum", "avg", "min", "max");

    public static Optional<Subplan> of(PlanProperties properties, Relation.Block block) {
        BoundStatement statement = properties.statement();
        if (!hasPlainClauses(block) || !block.expressions().stream().allMatch(own -> isMovable(own, statement))) {
            return Optional.empty();
        }
        InputSignature signature = new InputSignature(statement, block);
        Select select = block.syntax();
        if (!Blocks.aggregates(block, statement.functions())) {
            return select.having().isPresent()
                    ? Optional.empty()
                    : keysAmong(Blocks.distinctBy(block), signature)
                            .map(keys -> new Subplan(statement, block, signature, keys, !keys.isEmpty()));
        }
        return Aggregation.of(properties, block)
                .filter(Subplan::isPlain)
                .flatMap(aggregation -> keysAmong(
                        aggregation.keys().stream().map(AggregationTerm::syntax).toList(), signature))
                .filter(keys -> !keys.isEmpty() || select.having().isEmpty())
                .map(keys -> new Subplan(statement, block, signature, keys, true));
    }

    public Select select() {
        return block.syntax();
    }

    public List<Expression> items() {
        return select().items().stream().map(Select.Item::expression).toList();
    }

    public List<Expression> filters() {
        return Conditions.ofWhere(select());
    }

    /** Whether it has exactly one row. */
    public boolean isGlobal() {
        return aggregates && keys.isEmpty();
    }

    /** The signature of the key that an expression is. */
    public Optional<String> keyOf(Expression expression) {
        return Optional.of(signature.of(expression)).filter(keys::containsKey);
    }

    /** Equal for those that can be fused. One hint stands for all, so the hints must agree. */
    public List<List<String>> input() {
        String hint = select().projection().hint().map(Select.Hint::text).orElse("");
        return Stream.concat(signature.ofInput().stream(), Stream.of(List.of(hint)))
                .toList();
    }

    private static boolean hasPlainClauses(Relation.Block block) {
        Select select = block.syntax();
        return select.from()
                        .filter(from -> !from.shared()
                                && from.span().contains(from.item().span()))
                        .isPresent()
                && select.arrangement().isEmpty()
                && select.qualify().isEmpty()
                && select.windows().isEmpty()
                && select.projection().transform().isEmpty()
                && !Blocks.hasWindow(block)
                && !Blocks.hasGroupingSets(block)
                && !Stars.in(select)
                && !block.columns().isOpen()
                && block.columns().known().size() == select.items().size()
                && block.columns().known().stream().allMatch(column -> column.origin() instanceof Origin.Computed)
                && Expression.withDescendants(select.resultExpressions()).stream()
                        .noneMatch(Expression.Subquery.class::isInstance);
    }

    /** It must give the same each time, and name nothing but the block's input. */
    private static boolean isMovable(Expression expression, BoundStatement statement) {
        return new Determinism(statement.functions())
                        .whyNondeterministic(expression)
                        .isEmpty()
                && statement
                        .bindings()
                        .referencesIn(expression)
                        .allMatch(reference -> reference.reach() == Reference.Reach.INPUT
                                && !reference.column().name().contains("__"));
    }

    private static boolean isPlain(Aggregation aggregation) {
        Select select = aggregation.select();
        return !select.projection().distinct()
                && aggregation.ungroupedNames().isEmpty()
                && aggregation.measures().stream().allMatch(Subplan::skipsNulls)
                && (GroupByPositions.areEnabled(aggregation.settings())
                        || select.groupingKeys().stream()
                                .allMatch(key -> GroupByPositions.position(key).isEmpty()));
    }

    private static boolean skipsNulls(Measure measure) {
        List<Expression> written = measure.call().arguments();
        return SKIPPING_NULLS.contains(measure.function())
                && measure.call().filter().isEmpty()
                && (written.size() == 1 || (written.size() > 1 && measure.isCount() && measure.isDistinct()))
                && written.stream()
                        .noneMatch(argument -> argument instanceof Expression.Star star
                                && star.table().isPresent());
    }

    /** Empty if all are constants: that gives no row for no input, unlike no key at all. */
    private static Optional<Map<String, Expression>> keysAmong(List<Expression> written, InputSignature signature) {
        Map<String, Expression> keys = new LinkedHashMap<>();
        written.stream()
                .filter(key -> !signature.columnsIn(key).isEmpty())
                .forEach(key -> keys.putIfAbsent(signature.of(key), key));
        return keys.isEmpty() && !written.isEmpty() ? Optional.empty() : Optional.of(keys);
    }
}
