package dev.hivetune.rules.aggregate.regroup;

import dev.hivetune.plan.properties.SumPrecision;
import dev.hivetune.plan.properties.SumTypes;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.plan.shape.Measure;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.RollUp;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.tree.Expression;
import java.util.Optional;
import java.util.function.Function;

/** The plain aggregates that can be computed over parts of a group and then put together, with the same value and type. */
public final class PartialAggregates {
    private final Aggregation aggregation;
    private final SumTypes types;
    private final Lazy<Boolean> mayWidenSums;

    public PartialAggregates(Aggregation aggregation) {
        this.aggregation = aggregation;
        this.types = new SumTypes(aggregation.statement());
        this.mayWidenSums = new Lazy<>(() -> SumPrecision.isUnseen(aggregation.statement(), aggregation.block()));
    }

    /** Why one of the block's plain aggregates cannot, if so. */
    public Optional<String> obstacle() {
        return aggregation.plainMeasures().stream()
                .filter(measure -> !addsUp(measure))
                .findFirst()
                .map(measure -> Excerpt.of(
                                aggregation.statement().source(), measure.call().span())
                        + RollUp.obstacleTo(measure.function()));
    }

    /** {@code part} gives the column with a function's value over each part of a group. */
    NewExpression finish(Measure measure, Function<String, NewExpression> part) {
        return new RollUp(types).of(measure.call(), part);
    }

    private boolean addsUp(Measure measure) {
        return switch (measure.function()) {
            case "sum" -> types.keepsTypeOverPartialSums(argumentOf(measure)) || mayWidenSums.get();
            case "avg" ->
                types.isAveragedBySum(argumentOf(measure))
                        && aggregation
                                .whyNondeterministic(measure.arguments().get(0))
                                .isEmpty();
            default -> true;
        };
    }

    private static Expression argumentOf(Measure measure) {
        return measure.arguments().get(0).syntax();
    }
}
