package dev.hivetune.rules;

import dev.hivetune.plan.BoundStatement;
import java.util.List;
import java.util.Optional;

/** Finds one bad pattern, which it is named after, and may know a better form. */
public interface Rule {
    String name();

    /** The names that {@code --strategy} takes for this rule. */
    default List<String> strategies() {
        return List.of();
    }

    /** Findings that are nested come innermost first. */
    List<Finding> inspect(BoundStatement statement, Optional<String> forcedStrategy);
}
