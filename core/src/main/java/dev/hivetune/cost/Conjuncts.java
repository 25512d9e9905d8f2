package dev.hivetune.cost;

import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Select;
import java.util.List;

/** Conditions taken apart at AND. */
public final class Conjuncts {
    private Conjuncts() {}

    public static List<Expression> of(Expression condition) {
        return condition.withoutParentheses() instanceof Expression.Operation operation
                        && operation.operator() == Operator.AND
                ? operation.operands().stream()
                        .flatMap(operand -> of(operand).stream())
                        .toList()
                : List.of(condition);
    }

    public static List<Expression> ofWhere(Select select) {
        return select.where().map(where -> of(where.expression())).orElse(List.of());
    }

    public static List<Expression> ofOn(FromItem.Join join) {
        return join.on().map(Conjuncts::of).orElse(List.of());
    }

    public static boolean isNotNullTest(Expression conjunct) {
        return conjunct.withoutParentheses() instanceof Expression.Operation not
                && not.operator() == Operator.NOT
                && is(not.operands().get(0), Operator.IS_NULL);
    }

    /** Whether it may keep rows for being NULL, as it does those that an outer join pads. */
    public static boolean looksForNull(Expression conjunct) {
        return !isNotNullTest(conjunct) && conjunct.descendants().anyMatch(part -> is(part, Operator.IS_NULL));
    }

    public static boolean is(Expression expression, Operator operator) {
        return expression.withoutParentheses() instanceof Expression.Operation operation
                && operation.operator() == operator;
    }
}
