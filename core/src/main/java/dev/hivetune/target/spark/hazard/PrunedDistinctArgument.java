package dev.hivetune.target.spark.hazard;

import dev.hivetune.plan.properties.Fallibility;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.plan.shape.AggregationTerm;
import dev.hivetune.plan.shape.Measure;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Spark never evaluates the argument of an aggregate that nobody reads. It would, once that is a grouping key. */
final class PrunedDistinctArgument implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.blocks().stream()
                .flatMap(block -> Aggregation.of(change.before(), block).stream())
                .flatMap(PrunedDistinctArgument::unreadMeasures)
                .flatMap(measure -> measure.arguments().stream())
                .filter(argument -> new Fallibility(change.before()).mayFail(argument.syntax())
                        || readsTypedPartitionKey(argument.syntax(), change))
                .findFirst()
                .map(argument -> "a distinct aggregate that nobody reads would be computed, and its argument may fail");
    }

    /** Spark casts a partition's name to its key's type only if that is read, and the default partition's is no number. */
    private static boolean readsTypedPartitionKey(Expression argument, PlanChange change) {
        return new Lineage(change.bindings())
                .ingredients(argument).stream()
                        .anyMatch(column -> column.isPartitionKey()
                                && !change.before().types().of(column).is(RoughType.Family.TEXT));
    }

    private static Stream<Measure> unreadMeasures(Aggregation aggregation) {
        Set<AggregationTerm> required = aggregation.requiredTerms();
        return aggregation.distinctMeasures().stream().filter(measure -> !required.contains(measure.term()));
    }
}
