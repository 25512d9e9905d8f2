package dev.hivetune.rewrite.build;

import dev.hivetune.plan.properties.SumTypes;
import dev.hivetune.rewrite.build.NewExpression.Sign;
import dev.hivetune.syntax.tree.Expression;
import java.util.function.Function;

/** Puts an aggregate together from its values over the parts of a group. */
public record RollUp(SumTypes types) {
    /** What follows a sum or an average in the reason why it cannot be put together. */
    public static String obstacleTo(String function) {
        return function.equals("sum")
                ? " may be of decimals, whose sum of sums has a wider type; the DDL or a cast would tell which to keep"
                : " keeps its value and type over partial sums only for a column that is declared INT, FLOAT or DOUBLE";
    }

    /** {@code part} gives the column with a function's value over each part. */
    public NewExpression of(Expression.Call call, Function<String, NewExpression> part) {
        Function<String, NewExpression> summed = function -> NewExpression.call("sum", part.apply(function));
        return switch (call.name()) {
            case "count" -> summed.apply("count");
            case "avg" -> summed.apply("sum").apply(Sign.DIVIDE, summed.apply("count"));
            case "sum" ->
                types.decimalSumOf(call.arguments().get(0))
                        .<NewExpression>map(type -> new NewExpression.Cast(summed.apply("sum"), type))
                        .orElseGet(() -> summed.apply("sum"));
            default -> NewExpression.call(call.name(), part.apply(call.name()));
        };
    }
}
