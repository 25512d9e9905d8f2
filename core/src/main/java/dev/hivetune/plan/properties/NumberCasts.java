package dev.hivetune.plan.properties;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.shape.GroupingSets;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds where a statement casts a calculated number to another type of its family, as from BIGINT to INT: with CAST, by
 * inserting it into a column, or in a UNION. A stored column, a constant, a grouping key and a bare aggregate are not
 * calculated where they are cast.
 */
public final class NumberCasts {
    /** Without DDL, one of the two types may be unknown. */
    public record Conversion(RoughType from, RoughType to) {
        public boolean isCertain() {
            return isPossible() && from.number().isPresent() && to.number().isPresent();
        }

        boolean isPossible() {
            boolean isSameType = from.number().isPresent() && from.number().equals(to.number());
            return !isSameType
                    && Stream.of(Family.INTEGER, Family.FLOATING)
                            .anyMatch(family -> mayBe(from, family) && mayBe(to, family));
        }

        private static boolean mayBe(RoughType type, Family family) {
            return type.is(family) || type.is(Family.UNKNOWN);
        }
    }

    private final BoundStatement statement;
    private final RoughTypes types;
    private final Lineage lineage;
    private final Set<Column> calculated = new HashSet<>();

    NumberCasts(BoundStatement statement, RoughTypes types) {
        this.statement = statement;
        this.types = types;
        this.lineage = new Lineage(statement.bindings());
        Blocks.in(statement.relations())
                .flatMap(block -> block.columns().known().stream()
                        .filter(column -> column.origin() instanceof Origin.Computed computed
                                && isCalculated(computed.expression(), block)))
                .forEach(calculated::add);
    }

    /** Each kind once. */
    List<Conversion> all(List<InsertedValue> inserted) {
        return Stream.concat(
                        statement.relations().stream().flatMap(this::inside),
                        inserted.stream().flatMap(value -> toType(value.column(), value.storedAs())))
                .distinct()
                .filter(Conversion::isPossible)
                .toList();
    }

    private Stream<Conversion> inside(Relation relation) {
        if (relation instanceof Relation.SetOperation operation) {
            return operation.columns().known().stream().flatMap(column -> toType(column, types.of(column)));
        }
        if (!(relation instanceof Relation.Block block)) {
            return Stream.empty();
        }
        // Keys and the arguments of aggregates are select items of a query that the planner puts below the block.
        Stream<Expression> items = Stream.of(
                        block.syntax().items().stream().map(Select.Item::expression),
                        block.syntax().groupingKeys().stream(),
                        block.resultCalls().stream()
                                .filter(statement.functions()::isGroupAggregate)
                                .flatMap(call -> call.arguments().stream()))
                .flatMap(Function.identity());
        return items.flatMap(item ->
                item.withoutParentheses() instanceof Expression.Cast cast ? written(cast, block) : Stream.empty());
    }

    private Stream<Conversion> written(Expression.Cast cast, Relation.Block block) {
        return isCalculated(cast.operand(), block)
                ? Stream.of(new Conversion(types.of(cast.operand()), types.of(cast)))
                : statement.bindings().column(cast.operand()).stream()
                        .flatMap(column -> toType(column, types.of(cast)));
    }

    private Stream<Conversion> toType(Column column, RoughType type) {
        return lineage.originals(column).stream()
                .filter(calculated::contains)
                .map(original -> new Conversion(types.of(original), type));
    }

    /** A count of a grand total is taken for one, since it gets a COALESCE when it is added up from parts. */
    private boolean isCalculated(Expression written, Relation.Block block) {
        Expression expression = written.withoutParentheses();
        Bindings bindings = statement.bindings();
        if (expression instanceof Expression.Call call
                && statement.functions().kindOf(call) == Functions.Kind.AGGREGATE) {
            return call.name().equals("count")
                    && !call.distinct()
                    && call.over().isEmpty()
                    && GroupingSets.of(block, statement).hasGrandTotal()
                    && Blocks.calls(block, Expression.Call::distinct);
        }
        return bindings.column(expression).isEmpty()
                && expression
                        .descendants()
                        .anyMatch(part -> bindings.reference(part).isPresent()
                                || statement.functions().isGroupAggregate(part))
                && block.syntax().groupingKeys().stream()
                        .map(bindings::canonical)
                        .noneMatch(bindings.canonical(expression)::equals);
    }
}
