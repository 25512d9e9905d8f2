package dev.hivetune.rewrite.build;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** A GROUP BY clause, and its HAVING. Without sets it is a plain one, and without keys there is none. */
public record NewGrouping(List<NewExpression> keys, List<List<NewExpression>> sets, Optional<NewExpression> having) {
    public static final NewGrouping NONE = by(List.of());

    public NewGrouping(List<NewExpression> keys, List<List<NewExpression>> sets) {
        this(keys, sets, Optional.empty());
    }

    public static NewGrouping by(List<? extends NewExpression> keys) {
        return new NewGrouping(List.copyOf(keys), List.of());
    }

    /** How many keys are in every set, if those come first and the sets are a cube of several others. */
    public OptionalInt keysBeforeCube() {
        int fixed = (int) keys.stream()
                .takeWhile(key -> sets.stream().allMatch(set -> set.contains(key)))
                .count();
        int cubed = keys.size() - fixed;
        return fixed > 0 && cubed > 1 && sets.size() == Math.pow(2, cubed)
                ? OptionalInt.of(fixed)
                : OptionalInt.empty();
    }
}
