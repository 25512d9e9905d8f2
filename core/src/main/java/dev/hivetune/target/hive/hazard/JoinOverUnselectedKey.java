package dev.hivetune.target.hive.hazard;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * Hive 3 takes the rows of {@code GROUP BY k, x} to be partitioned by k alone where x is not selected. A map join above
 * then gives each reducer only a part of its small side, and loses matches. A rewrite that spreads a grouping adds such a key.
 */
final class JoinOverUnselectedKey implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean mayPartitionJoin =
                change.mayRunOn(Target.HIVE3) && JoinOverFinerGroups.mayPartitionJoins(change.before());
        boolean isAtRisk = mayPartitionJoin
                && (change.fusesBlocks()
                        ? unselectedKeysUnderJoins(change.after()) > unselectedKeysUnderJoins(change.replaced())
                        : spreadsGroupingUnderJoin(change));
        return isAtRisk
                ? Optional.of("Hive 3 would lose matches of the join that reads it, unless "
                        + HiveSetting.BUCKET_MAP_JOIN + "=false")
                : Optional.empty();
    }

    private static boolean spreadsGroupingUnderJoin(PlanChange change) {
        return change.addsGrouping()
                && change.blocks().stream()
                        .anyMatch(block -> block.syntax().groupBy().isPresent()
                                && change.before().readers().feedsJoin(block));
    }

    private static long unselectedKeysUnderJoins(PlanProperties plan) {
        Bindings bindings = plan.statement().bindings();
        return plan.statement().blocks().stream()
                .filter(block -> block.syntax().groupingKeys().size() > 1
                        && plan.readers().feedsJoin(block))
                .filter(block -> !plan.required().resultExpressionsOf(block).stream()
                        .map(bindings::canonical)
                        .collect(toSet())
                        .containsAll(block.syntax().groupingKeys().stream()
                                .map(bindings::canonical)
                                .toList()))
                .count();
    }
}
