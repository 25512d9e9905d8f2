package dev.hivetune.rules.sql;

import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;

/** Finds the stars that stand for columns, which that of {@code count(*)} does not. */
public final class Stars {
    private Stars() {}

    public static boolean in(Select select) {
        return select.resultExpressions().stream().anyMatch(Stars::in)
                || select.where().filter(where -> in(where.expression())).isPresent();
    }

    private static boolean in(Expression expression) {
        if (expression instanceof Expression.Call call && call.name().equals("count") && !call.distinct()) {
            return call.children().stream()
                    .filter(child -> !(child instanceof Expression.Star))
                    .anyMatch(Stars::in);
        }
        return expression instanceof Expression.Star
                || expression.children().stream().anyMatch(Stars::in);
    }
}
