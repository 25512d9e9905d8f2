package dev.hivetune.plan.reading;

import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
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
        CanonicalExpression canonical = bindings.canonical(expression);
        Predicate<Expression> isIt = other -> bindings.canonical(other).equals(canonical);
        if (filters(block).anyMatch(filter -> Conditions.isNullRejecting(filter, isIt))) {
            return true;
        }
        if (expression instanceof Expression.Literal literal) {
            return literal.kind() != Expression.Literal.Kind.NULL;
        }
        if (expression instanceof Expression.Call call) {
            return Set.of("count", "row_number", "concat_ws").contains(call.name())
                    || (Set.of("coalesce", "nvl").contains(call.name())
                            && call.arguments().stream().anyMatch(argument -> excludesNull(block, argument)));
        }
        return expression instanceof Expression.Placeholder
                || (!FromClause.mayPad(block, expression, bindings)
                        && bindings.column(expression)
                                .filter(this::excludesNull)
                                .isPresent());
    }

    private boolean excludesNull(Column column) {
        Boolean known = judged.get(column);
        if (known == null) {
            known = judge(column);
            judged.put(column, known);
        }
        return known;
    }

    /** Empty for a view's column. */
    private Optional<Relation.Block> ownerOf(Column column) {
        if (owners.isEmpty()) {
            statement.blocks().forEach(block -> block.columns().known().forEach(own -> owners.put(own, block)));
        }
        return Optional.ofNullable(owners.get(column));
    }

    private boolean judge(Column column) {
        if (column.origin() instanceof Origin.Passed passed) {
            return passed.from().stream().allMatch(this::excludesNull);
        }
        if (column.origin() instanceof Origin.Computed computed) {
            return ownerOf(column)
                    .filter(block -> excludesNull(block, computed.expression()))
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
