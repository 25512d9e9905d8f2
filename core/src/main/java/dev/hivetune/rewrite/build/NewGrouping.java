package dev.hivetune.rewrite.build;

import java.util.List;
import java.util.Optional;

/** A GROUP BY clause, and its HAVING. Without sets it is a plain one, and without keys there is none. */
public record NewGrouping(List<NewExpression> keys, List<List<NewExpression>> sets, Optional<NewExpression> having) {
    public static final NewGrouping NONE = by(List.of());

    public NewGrouping(List<NewExpression> keys, List<List<NewExpression>> sets) {
        this(keys, sets, Optional.empty());
    }

    public static NewGrouping by(List<? extends NewExpression> keys) {
        return new NewGrouping(List.copyOf(keys), List.of());
    }
}
