package dev.hivetune.rewrite;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.catalog.Target;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.syntax.Source;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds one bad pattern, which it is named after, and may know a better form. */
public interface Rule {
    String name();

    default Manual manual() {
        return requireNonNull(getClass().getAnnotation(Manual.class), name() + " has no @Manual");
    }

    /** The manual's first sentence, as Markdown on one line. */
    default String summary() {
        return manual().what().split("(?<=\\.)\\s", 2)[0].replace('\n', ' ');
    }

    /** The engines that its findings hold for. A trap of SQL itself holds for all of them. */
    default Set<EngineFamily> engines() {
        return Set.of(EngineFamily.HIVE);
    }

    default boolean appliesTo(Target target) {
        return engines().contains(EngineFamily.of(target));
    }

    /** The names that {@code --strategy} takes for this rule. */
    default List<String> strategies() {
        return List.of();
    }

    /** Findings that are nested come innermost first. */
    List<Finding> inspect(BoundScript script, Optional<String> forcedStrategy);

    /** If so, then with no statistics and no forced strategy it only says why it leaves things alone. */
    default boolean needsStatistics() {
        return false;
    }

    /** Starts a search for what shows only when several scripts are read side by side. Nothing there is rewritten. */
    default Optional<Comparison> comparison() {
        return Optional.empty();
    }

    /** Keeps no more of each script than it needs, since a whole repository passes through it. */
    interface Comparison {
        /** Any thread may call it, for the scripts in any order. */
        void add(BoundScript script);

        List<Placed> findings();
    }

    /** A finding, and the script that its span points into. */
    record Placed(Source script, Finding finding) {}
}
