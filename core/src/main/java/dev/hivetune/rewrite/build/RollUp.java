package dev.hivetune.rewrite.build;

import dev.hivetune.plan.properties.SumTypes;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.rewrite.build.NewExpression.NewOperator;
import dev.hivetune.syntax.tree.Expression;
import java.util.Set;
import java.util.function.Function;

/** Puts an aggregate together from its values over the parts of a group. */
public record RollUp(SumTypes types) {
    /** The aggregates that can be computed in two steps. */
    public static final Set<String> FUNCTIONS = Set.of("count", "sum", "avg", "min", "max");

    /** What follows a sum or an average in the reason why it cannot be put together. */
    public static String obstacleTo(String function) {
        return function.equals("sum")
                ? " may be a sum of decimals, whose type would widen if it were summed in two steps; give the DDL with --schema, or add a cast"
                : " can be computed in two steps only for a column that is declared INT, FLOAT or DOUBLE";
    }

    /** {@code part} gives the column with a function's value over each part. */
    public NewExpression of(Expression.Call call, Function<String, NewExpression> part) {
        Function<String, NewExpression> summed = function -> NewExpression.call("sum", part.apply(function));
        return switch (call.name()) {
            case "count" -> summed.apply("count");
            case "avg" -> summed.apply("sum").apply(NewOperator.DIVIDE, summed.apply("count"));
            case "sum" ->
                types.decimalSumOf(call.arguments().get(0))
                        .<NewExpression>map(type -> new NewExpression.Cast(summed.apply("sum"), type))
                        .orElseGet(() -> summed.apply("sum"));
            default -> NewExpression.call(call.name(), part.apply(call.name()));
        };
    }

    /** Whether a call is {@code count(*)} or {@code count(1)}. It must have an argument. */
    public static boolean countsRows(Expression.Call call) {
        Expression argument = call.arguments().get(0);
        return call.name().equals("count")
                && !call.distinct()
                && (argument instanceof Expression.Star
                        || (argument instanceof Expression.Literal && !Conditions.isNull(argument)));
    }
}
