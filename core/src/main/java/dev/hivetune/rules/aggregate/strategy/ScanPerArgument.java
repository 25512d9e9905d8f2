package dev.hivetune.rules.aggregate.strategy;

import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rules.aggregate.regroup.Layout;

/**
 * One scan for each distinct argument, joined by UNION ALL. Each branch has NULL in the columns of the others, which every
 * aggregate above it skips.
 */
public final class ScanPerArgument implements Strategy<Aggregation> {
    @Override
    public String name() {
        return "union-all";
    }

    /** Only statistics show that a table is cheap to read again. */
    @Override
    public boolean suits(Aggregation aggregation, boolean measured) {
        return measured && aggregation.sets().isPlain();
    }

    @Override
    public Offer offer(Aggregation aggregation) {
        Layout layout = Layout.of(aggregation);
        return layout.apart(layout.byArgument());
    }
}
