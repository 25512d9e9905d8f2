package dev.hivetune.target.hive.hazard;

import dev.hivetune.plan.properties.PinnedValues;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * Hive puts a key's only value in its place, also in the sets that should blank it. Which of the planners' steps does so
 * depends on what stands between the filter and the sets.
 */
final class PinnedKeyUnderSets implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        PinnedValues pinned = new PinnedValues(change.before().statement());
        return change.cubes()
                        .anyMatch(cube -> cube.keys().stream()
                                .anyMatch(key ->
                                        cube.sets().blanks(key) && pinned.hasOneValue(key.syntax(), cube.block())))
                ? Optional.of(
                        "Hive does not blank a grouping-sets key that has only one value, so a rewrite could change the rows")
                : Optional.empty();
    }
}
