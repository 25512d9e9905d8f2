package dev.hivetune.target.hive;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * When Hive 2 groups by a timestamp in vectorized mode, all keys that follow a NULL share one object, and collapse to
 * one value. Grouping sets always have such a NULL. A distinct aggregate is safe until a rewrite groups by its argument.
 */
final class VectorizedTimestampKey implements Hazard {
    private static final String VECTORIZATION = "hive.vectorized.execution.enabled";

    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        Settings settings = change.settings();
        if (!change.mayRunOn(Target.HIVE2) || !settings.isOn(VECTORIZATION, true)) {
            return Optional.empty();
        }
        List<RoughType> keys = change.blocks().stream()
                .flatMap(block -> Stream.concat(
                        Blocks.distinctBy(block).stream(),
                        change.aggregatesOf(block).stream()
                                .filter(Expression.Call::distinct)
                                .flatMap(call -> call.arguments().stream())))
                .map(change.before().types()::of)
                .toList();
        // Vectorization is off in Hive 2 as it ships, but many clusters switch it on for everybody.
        if (keys.stream().anyMatch(type -> type.is(Family.TIMESTAMP))) {
            return Optional.of("Hive 2 mixes timestamps up when it groups by them in vectorized mode");
        }
        return settings.get(VECTORIZATION).isPresent() && keys.stream().anyMatch(type -> type.is(Family.UNKNOWN))
                ? Optional.of("Hive 2 mixes timestamps up when it groups by them in vectorized mode, and only"
                        + " --schema or --target could rule that out")
                : Optional.empty();
    }
}
