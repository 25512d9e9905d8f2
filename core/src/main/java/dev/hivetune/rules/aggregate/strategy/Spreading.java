package dev.hivetune.rules.aggregate.strategy;

import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Strategy;

/** A strategy that only spreads a group's rows over the reducers, which Spark does by itself. */
public record Spreading(Strategy<Aggregation> strategy) implements Strategy<Aggregation> {
    static final Offer NEEDLESS =
            new Offer.Inapplicable("Spark already spreads the distinct values of a group over all tasks");

    public static boolean isDoneByEngine(Aggregation aggregation) {
        return aggregation.settings().target().dialect().spreadsDistinctValues();
    }

    @Override
    public String name() {
        return strategy.name();
    }

    @Override
    public boolean suits(Aggregation aggregation, boolean measured) {
        return !isDoneByEngine(aggregation) && strategy.suits(aggregation, measured);
    }

    @Override
    public Offer offer(Aggregation aggregation) {
        return isDoneByEngine(aggregation) ? NEEDLESS : strategy.offer(aggregation);
    }
}
