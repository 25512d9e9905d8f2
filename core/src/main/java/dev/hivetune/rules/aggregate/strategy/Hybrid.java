package dev.hivetune.rules.aggregate.strategy;

import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rules.aggregate.regroup.InnerGrouping;
import dev.hivetune.rules.aggregate.regroup.Layout;
import java.util.ArrayList;
import java.util.List;

/**
 * The first distinct argument, which is taken for the one with many values, gets a scan of its own. The others share one,
 * and keep their DISTINCT.
 */
public final class Hybrid implements Strategy<Aggregation> {
    @Override
    public String name() {
        return "hybrid";
    }

    @Override
    public boolean suits(Aggregation aggregation, boolean measured) {
        return measured
                && aggregation.sets().isPlain()
                && aggregation.distinctArguments().size() > 2;
    }

    @Override
    public Offer offer(Aggregation aggregation) {
        if (aggregation.distinctArguments().size() < 2) {
            return new Offer.Inapplicable("hybrid needs two different distinct arguments");
        }
        Layout layout = Layout.of(aggregation);
        List<InnerGrouping> alone = new ArrayList<>();
        List<InnerGrouping> together = new ArrayList<>();
        for (InnerGrouping grouping : layout.byArgument()) {
            (alone.isEmpty() || countsTuple(grouping) ? alone : together).add(grouping);
        }
        if (!together.isEmpty()) {
            alone.add(InnerGrouping.merged(together));
        }
        return layout.apart(alone);
    }

    /** Beside another distinct count, Hive 4 would get such a one wrong. */
    private static boolean countsTuple(InnerGrouping grouping) {
        return grouping.measures().stream()
                .anyMatch(measure -> measure.arguments().size() > 1);
    }
}
