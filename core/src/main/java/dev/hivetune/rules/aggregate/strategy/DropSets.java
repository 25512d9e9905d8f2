package dev.hivetune.rules.aggregate.strategy;

import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.plan.shape.AggregationTerm;
import dev.hivetune.plan.shape.DiscardedSets;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewGrouping;
import dev.hivetune.rewrite.build.QueryChange;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Lists only the grouping sets whose rows can pass the filters above them. The filters stay, and so do the keys, by which
 * {@code grouping__id} numbers the sets.
 */
public final class DropSets implements Strategy<Aggregation> {
    @Override
    public String name() {
        return "drop-sets";
    }

    @Override
    public Offer offer(Aggregation aggregation) {
        DiscardedSets discarded = DiscardedSets.of(aggregation);
        List<List<AggregationTerm>> kept = discarded.kept();
        boolean needsNoSets = kept.size() == 1 && aggregation.setTests().isEmpty();
        NewGrouping grouping = new NewGrouping(
                texts(aggregation.keys()),
                needsNoSets ? List.of() : kept.stream().map(DropSets::texts).toList());
        return new Candidate(
                "each row is copied for only " + kept.size() + " of the "
                        + aggregation.sets().count() + " sets",
                List.of(new QueryChange.ReplaceSets(aggregation.block(), compact(grouping, aggregation))),
                Optional.of(aggregation.block()),
                discarded.restsOnReaders() ? List.of("the filters of the queries that read it") : List.of());
    }

    /** Spark can write what is left of a cube as a smaller cube, after the keys that every set has. */
    private static NewGrouping compact(NewGrouping grouping, Aggregation aggregation) {
        boolean numbersSets = aggregation.setTests().stream()
                .anyMatch(test -> test.syntax().children().isEmpty());
        if (numbersSets || !aggregation.settings().target().dialect().mixesKeysWithCube()) {
            return grouping;
        }
        NewGrouping reordered = new NewGrouping(
                grouping.keys().stream()
                        .sorted(Comparator.comparing(
                                key -> !grouping.sets().stream().allMatch(set -> set.contains(key))))
                        .toList(),
                grouping.sets());
        return reordered.keysBeforeCube().isPresent() ? reordered : grouping;
    }

    private static List<NewExpression> texts(List<AggregationTerm> keys) {
        return keys.stream().map(key -> NewExpression.kept(key.syntax())).toList();
    }
}
