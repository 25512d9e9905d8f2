package dev.hivetune.plan.reading;

import dev.hivetune.plan.Bindings;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Optional;

/** A condition that keeps the first {@code rows} of each partition by {@code row_number()}, such as {@code rn = 1}. */
public record RankFilter(Expression.Call call, List<Expression> partitionKeys, int rows) {
    public static Optional<RankFilter> of(Expression condition, Bindings bindings) {
        if (!(condition.withoutParentheses() instanceof Expression.Operation comparison
                && comparison.operands().size() == 2
                && comparison.operands().get(1) instanceof Expression.Literal bound
                && new Lineage(bindings).definition(comparison.operands().get(0)) instanceof Expression.Call call
                && call.name().equals("row_number")
                && bound.value().matches("\\d{1,9}"))) {
            return Optional.empty();
        }
        int number = Integer.parseInt(bound.value());
        int rows =
                switch (comparison.operator()) {
                    case EQUAL -> 1;
                    case LESS_OR_EQUAL -> number;
                    case LESS -> number - 1;
                    default -> 0;
                };
        return call.over()
                .filter(window -> rows > 0 && window.base().isEmpty())
                .map(window -> new RankFilter(call, window.partitionBy(), rows));
    }

    public boolean keepsOneRow() {
        return rows == 1;
    }
}
