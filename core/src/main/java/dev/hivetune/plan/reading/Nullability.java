package dev.hivetune.plan.reading;

import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.shape.AggregationTerm;
import dev.hivetune.plan.shape.GroupingSets;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Operator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells values that cannot be NULL, by what the statement does, the DDL and statistics. In doubt, a value can be. */
public final class Nullability {
    private final BoundStatement statement;
    private final Statistics statistics;

    /** A CTE that is read twice at each of 20 levels leads to its columns in a million ways. */
    private final Map<Column, Boolean> judged = new HashMap<>();

    private final Map<Column, Relation.Block> owners = new HashMap<>();

    public Nullability(BoundStatement statement, Statistics statistics) {
        this.statement = statement;
        this.statistics = statistics;
    }

    /** For an expression over the rows that pass the block's WHERE. */
    public boolean excludesNull(Relation.Block block, Expression written) {
        Expression expression = written.withoutParentheses();
        Bindings bindings = statement.bindings();
        if (isFilteredForNull(block, bindings.canonical(expression))) {
            return true;
        }
        if (expression instanceof Expression.Literal literal) {
            return literal.kind() != Expression.Literal.Kind.NULL;
        }
        if (isNegativeNumber(expression)) {
            return true;
        }
        if (expression instanceof Expression.Call call) {
            return excludesNull(call, argument -> excludesNull(block, argument));
        }
        return expression instanceof Expression.Placeholder
                || (!FromClause.mayPad(block, expression, bindings)
                        && bindings.column(expression)
                                .filter(this::excludesNull)
                                .isPresent());
    }

    private boolean isFilteredForNull(Relation.Block block, CanonicalExpression value) {
        Predicate<Expression> isValue =
                other -> statement.bindings().canonical(other).equals(value);
        return filters(block).anyMatch(filter -> Conditions.isNullRejecting(filter, isValue));
    }

    private static boolean isNegativeNumber(Expression expression) {
        return Conditions.is(expression, Operator.NEGATIVE)
                && expression.children().get(0) instanceof Expression.Literal literal
                && literal.kind() == Expression.Literal.Kind.NUMBER;
    }

    private static boolean excludesNull(Expression.Call call, Predicate<Expression> isNeverNull) {
        return Set.of("count", "row_number", "concat_ws").contains(call.name())
                || (call.isCoalesce() && call.arguments().stream().anyMatch(isNeverNull));
    }

    /** Grouping sets put NULL in place of a key, whatever its values are. */
    private boolean excludesNullAfterGrouping(Relation.Block block, GroupingSets sets, Expression item) {
        Predicate<Expression> isBlanked = part -> {
            AggregationTerm term = AggregationTerm.of(part, statement.bindings());
            return sets.keys().contains(term) && sets.blanks(term);
        };
        if (sets.isPlain() || item.descendants().noneMatch(isBlanked)) {
            return excludesNull(block, item);
        }
        return !isBlanked.test(item)
                && item.withoutParentheses() instanceof Expression.Call call
                && excludesNull(call, argument -> excludesNullAfterGrouping(block, sets, argument));
    }

    /** For a column of the block's input that a star selects. */
    private boolean excludesNullUnderStar(Relation.Block block, Column input) {
        return !Blocks.hasGroupingSets(block)
                && (isFilteredForNull(block, CanonicalExpression.of(input))
                        || (!FromClause.mayPad(block, input) && excludesNull(input)));
    }

    private boolean excludesNull(Column column) {
        Boolean known = judged.get(column);
        if (known == null) {
            known = judge(column);
            judged.put(column, known);
        }
        return known;
    }

    /** Empty unless it is a column of a block's result. */
    private Optional<Relation.Block> ownerOf(Column column) {
        if (owners.isEmpty()) {
            Blocks.in(statement.relations())
                    .forEach(block -> block.columns().inUse().forEach(own -> owners.put(own, block)));
        }
        return Optional.ofNullable(owners.get(column));
    }

    private boolean judge(Column column) {
        if (column.origin() instanceof Origin.Passed passed) {
            Optional<Relation.Block> owner = ownerOf(column);
            return !passed.from().isEmpty()
                    && passed.from().stream()
                            .allMatch(input -> owner.isPresent()
                                    ? excludesNullUnderStar(owner.get(), input)
                                    : excludesNull(input));
        }
        if (column.origin() instanceof Origin.Computed computed) {
            return ownerOf(column)
                    .filter(block ->
                            excludesNullAfterGrouping(block, GroupingSets.of(block, statement), computed.expression()))
                    .isPresent();
        }
        return column.origin() instanceof Origin.Stored stored
                && (stored.notNull()
                        || statistics
                                .values(stored.table(), column.name())
                                .filter(values -> values.nullShare() == 0)
                                .isPresent());
    }

    /** An inner join's condition holds for the block's rows unless an outer join pads them afterwards. */
    private static Stream<Expression> filters(Relation.Block block) {
        List<Relation.Join> joins = FromClause.joins(block);
        boolean padsLeft = joins.stream()
                .anyMatch(join -> FromClause.paddedSides(join).stream().anyMatch(Relation.Join.class::isInstance));
        return Stream.concat(
                Conditions.ofWhere(block.syntax()).stream(),
                joins.stream()
                        .filter(join -> !padsLeft && join.syntax().kind() == FromItem.Join.Kind.INNER)
                        .flatMap(join -> Conditions.ofOn(join).stream()));
    }
}
