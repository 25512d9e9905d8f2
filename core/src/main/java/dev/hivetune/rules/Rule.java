package dev.hivetune.rules;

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
    List<Finding> inspect(BoundScript script, Optional<String> forcedStrategy);

    /** What shows only when several scripts are read side by side. Nothing here is rewritten. */
    default List<Placed> inspectTogether(List<BoundScript> scripts) {
        return List.of();
    }

    /** A finding, and the script that its span points into. */
    record Placed(BoundScript script, Finding finding) {}
}
