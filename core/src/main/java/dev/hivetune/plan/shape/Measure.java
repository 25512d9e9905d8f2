package dev.hivetune.plan.shape;

import dev.hivetune.plan.Bindings;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;

/** One aggregate of a block, however often the block mentions it. {@code count(*)} has no arguments, and a FILTER's condition is none. */
public record Measure(AggregationTerm term, Expression.Call call, List<AggregationTerm> arguments) {
    static Measure of(Expression.Call call, Bindings bindings) {
        List<AggregationTerm> arguments = call.arguments().stream()
                .filter(argument -> !(argument instanceof Expression.Star))
                .map(argument -> AggregationTerm.of(argument, bindings))
                .toList();
        return new Measure(AggregationTerm.of(call, bindings), call, arguments);
    }

    public String function() {
        return call.name();
    }

    public boolean isCount() {
        return function().equals("count");
    }

    /** MIN and MAX, which neither DISTINCT nor seeing a row twice can change. */
    public boolean isExtreme() {
        return function().equals("min") || function().equals("max");
    }

    public boolean isDistinct() {
        return call.distinct() && !isExtreme();
    }
}
