package dev.hivetune.rules.fusion;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.shape.Subplan;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem.Join.Kind;
import dev.hivetune.syntax.tree.Operator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Aggregates of one input by the same keys, which one FROM clause joins so that each row has them all from one group.
 *
 * @param sides one for each member of the fusion
 */
record AggregateJoin(Relation.Block block, Fusion fusion, List<Side> sides) {
    /**
     * A subquery or CTE in the FROM clause.
     *
     * @param join that brings it in, unless it comes first
     * @param follows the earlier sides whose keys it is joined on
     * @param sharesLookup whether it is joined on a value that the first side is joined on too
     */
    record Side(
            Relation.Nested source,
            Subplan subplan,
            Optional<Relation.Join> join,
            Set<Integer> follows,
            boolean sharesLookup) {
        Kind kind() {
            return join.map(own -> own.syntax().kind()).orElse(Kind.INNER);
        }

        List<Column> columns() {
            return source.columns().known();
        }

        /** The signature of the key that one of its columns is. */
        Optional<String> keyOf(Column column) {
            int position = columns().indexOf(column);
            return position < 0
                    ? Optional.empty()
                    : subplan.keyOf(subplan.items().get(position));
        }

        /** What its join equates each key with. Empty unless it has just that, once for every key. */
        Optional<Map<String, Expression>> partners() {
            Map<String, Expression> partners = new HashMap<>();
            for (Expression condition : join.map(Conditions::ofOn).orElse(List.of())) {
                List<Expression> operands =
                        Conditions.operands(condition, Operator.EQUAL).orElse(List.of());
                List<Expression> own = operands.stream().filter(this::isReadBy).toList();
                Optional<String> key = own.size() == 1
                        ? subplan.statement().bindings().column(own.get(0)).flatMap(this::keyOf)
                        : Optional.empty();
                if (key.isPresent()
                        ? partners.put(key.get(), operands.get(1 - operands.indexOf(own.get(0)))) != null
                        : !isTrue(condition)) {
                    return Optional.empty();
                }
            }
            return Optional.of(partners)
                    .filter(all -> all.keySet().equals(subplan.keys().keySet()));
        }

        private boolean isReadBy(Expression expression) {
            return subplan.statement()
                    .bindings()
                    .referencesIn(expression)
                    .map(Reference::column)
                    .anyMatch(columns()::contains);
        }

        private boolean isTrue(Expression condition) {
            return (condition instanceof Expression.Literal literal
                            && literal.kind() == Expression.Literal.Kind.BOOLEAN
                            && literal.value().equalsIgnoreCase("true"))
                    || Conditions.operands(condition, Operator.EQUAL)
                            .filter(sides -> sides.stream()
                                    .allMatch(side -> side instanceof Expression.Literal one
                                            && one.value().equals("1")))
                            .isPresent();
        }
    }

    Side first() {
        return sides.get(0);
    }

    boolean isFull() {
        return sides.get(1).kind() == Kind.FULL;
    }

    boolean sharesLookup() {
        return sides.stream().anyMatch(Side::sharesLookup);
    }

    /** Whether the fused query needs only the groups that this side has. */
    boolean isRequired(int side) {
        if (isFull()) {
            return false;
        }
        return side == 0
                ? first().kind() != Kind.LEFT || !sharesLookup()
                : sides.get(side).kind() != Kind.LEFT;
    }
}
