package dev.hivetune.plan.reading;

import dev.hivetune.plan.Bindings;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.stream.Stream;

/** The expressions that choose among results: IF and CASE. */
public final class Branches {
    private Branches() {}

    /** Empty for any other expression. */
    public static List<Expression> of(Expression written) {
        Expression expression = written.withoutParentheses();
        if (expression instanceof Expression.Call call
                && call.name().equals("if")
                && call.arguments().size() == 3) {
            return call.arguments().subList(1, 3);
        }
        if (expression instanceof Expression.Case choice) {
            return Stream.concat(
                            choice.branches().stream().map(Expression.Case.When::result), choice.otherwise().stream())
                    .toList();
        }
        return List.of();
    }

    /** Of a conditional that gives either {@code x} or NULL, the branches that give {@code x}. Otherwise empty. */
    public static List<Expression> onlyResult(Expression expression, Bindings bindings) {
        List<Expression> results = of(expression).stream()
                .filter(result -> !Conditions.isNull(result))
                .toList();
        return results.stream().map(bindings::canonical).distinct().count() == 1 ? results : List.of();
    }
}
