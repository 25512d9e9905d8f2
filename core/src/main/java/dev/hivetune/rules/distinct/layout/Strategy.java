package dev.hivetune.rules.distinct.layout;

import java.util.Locale;
import java.util.Optional;

/** The ways to take a distinct aggregate apart. {@link Layout} says what each comes to. */
public enum Strategy {
    GROUPING_SETS,
    UNION_ALL,
    DEDUP_FIRST,
    HYBRID,
    FLAGS;

    public static Strategy named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    /** Why this strategy has nothing to work on in a block, if so. */
    public Optional<String> misfit(Aggregation aggregation) {
        if (this == HYBRID && aggregation.distinctArguments().size() < 2) {
            return Optional.of("hybrid needs two different distinct arguments");
        }
        if (this == FLAGS && Conditional.worthFolding(aggregation).isEmpty()) {
            return Optional.of(
                    "flags needs a conditional distinct, such as count(DISTINCT if(condition, column, NULL))");
        }
        return Optional.empty();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
