package dev.hivetune.plan.shape;

import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.JoinSide;
import java.util.Arrays;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Finds the subqueries with GROUP BY or DISTINCT that are sides of joins. */
public final class GroupedSides {
    private GroupedSides() {}

    public static Stream<Relation.Block> in(PlanProperties plan) {
        return in(plan, (join, side) -> true);
    }

    /** Only on the sides that pass a test. */
    public static Stream<Relation.Block> in(PlanProperties plan, BiPredicate<Relation.Join, JoinSide> isWanted) {
        return plan.statement().relations().stream()
                .flatMap(relation -> relation instanceof Relation.Join join
                        ? Arrays.stream(JoinSide.values())
                                .filter(side -> isWanted.test(join, side))
                                .map(side -> side.of(join))
                        : Stream.empty())
                .flatMap(GroupedSides::groupingOf);
    }

    public static boolean isGrouped(Relation side) {
        return groupingOf(side).findAny().isPresent();
    }

    private static Stream<Relation.Block> groupingOf(Relation side) {
        return side instanceof Relation.Nested nested
                        && nested.query() instanceof Relation.Block block
                        && !Blocks.distinctBy(block).isEmpty()
                ? Stream.of(block)
                : Stream.empty();
    }
}
