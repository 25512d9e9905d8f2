package dev.hivetune.rules.aggregate.strategy;

import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rules.aggregate.regroup.Layout;
import dev.hivetune.rules.aggregate.regroup.SharedValues;

/**
 * Distinct arguments that are one value or NULL share the grouping by that value, and get a flag each.
 *
 * <pre>
 * SELECT count(DISTINCT x),                     SELECT count(x), count(if(paid_flag = 1, x, NULL))
 *        count(DISTINCT if(paid, x, NULL))  →   FROM (SELECT x, max(if(paid, 1, NULL)) AS paid_flag FROM t GROUP BY x) d
 * FROM t
 * </pre>
 */
public final class Flags implements Strategy<Aggregation> {
    @Override
    public String name() {
        return "flags";
    }

    @Override
    public boolean suits(Aggregation aggregation, boolean measured) {
        return !SharedValues.in(aggregation).flags().isEmpty();
    }

    @Override
    public Offer offer(Aggregation aggregation) {
        SharedValues shared = SharedValues.in(aggregation);
        if (shared.flags().isEmpty()) {
            return new Offer.Misfit(
                    "flags needs a conditional distinct, such as count(DISTINCT if(condition, column, NULL))");
        }
        Layout layout = new Layout(aggregation, shared);
        return layout.together(layout.byArgument());
    }
}
