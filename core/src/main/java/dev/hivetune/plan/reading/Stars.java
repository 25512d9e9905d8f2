package dev.hivetune.plan.reading;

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
        boolean countsRows =
                expression instanceof Expression.Call call && call.name().equals("count") && !call.distinct();
        for (Expression child : expression.children()) {
            if (!(countsRows && child instanceof Expression.Star) && in(child)) {
                return true;
            }
        }
        return expression instanceof Expression.Star;
    }
}
