package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.properties.NumberCasts;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * In vectorized mode, Hive 2 and 3 take a cast between two integer types, or two floating-point types, for no work at
 * all. If that cast is a whole select item, they skip the calculation under it too, and the value is 0. An INSERT and a
 * UNION add such casts by themselves. A distinct aggregate is never vectorized, so it hides the fault until it is rewritten.
 */
final class VectorizedNumberCast implements Hazard {
    private static final String FAULT =
            "in vectorized mode, Hive 2 and 3 give 0 for a calculated number that is cast to another width";

    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        if (!change.mayVectorizeOn(Target.HIVE2) && !change.mayVectorizeOn(Target.HIVE3)) {
            return Optional.empty();
        }
        List<NumberCasts.Conversion> conversions = change.before().numberCasts();
        if (Stream.concat(conversions.stream(), change.after().numberCasts().stream())
                .anyMatch(NumberCasts.Conversion::isCertain)) {
            return Optional.of(FAULT);
        }
        boolean startsToVectorize = change.blocks().stream()
                        .anyMatch(block -> Blocks.calls(block, Expression.Call::distinct))
                && change.settings().onEachVersion().stream().anyMatch(VectorizedNumberCast::vectorizesWithFault);
        return startsToVectorize && !conversions.isEmpty()
                ? Optional.of(FAULT + ", and only --schema or --target could rule that out")
                : Optional.empty();
    }

    private static boolean vectorizesWithFault(Settings settings) {
        return settings.target() != Target.HIVE4
                && !settings.value(HiveSetting.VECTORIZATION).equalsIgnoreCase("false");
    }
}
