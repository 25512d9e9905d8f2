package dev.hivetune.rewrite.build;

import java.util.List;

/** A GROUP BY clause. Without sets it is a plain one, and without keys there is none. */
public record NewGrouping(List<NewExpression> keys, List<List<NewExpression>> sets) {
    public static final NewGrouping NONE = by(List.of());

    public static NewGrouping by(List<? extends NewExpression> keys) {
        return new NewGrouping(List.copyOf(keys), List.of());
    }
}
