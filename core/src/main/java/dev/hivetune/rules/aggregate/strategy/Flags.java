package dev.hivetune.rules.aggregate.strategy;

import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rules.aggregate.regroup.InnerGrouping;
import dev.hivetune.rules.aggregate.regroup.Layout;
import dev.hivetune.rules.aggregate.regroup.PartialAggregates;
import dev.hivetune.rules.aggregate.regroup.SharedValues;
import java.util.List;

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
            return new Offer.Inapplicable(
                    "flags needs a conditional distinct, such as count(DISTINCT if(condition, column, NULL))");
        }
        Layout layout = new Layout(aggregation, shared);
        List<InnerGrouping> groupings = layout.byArgument();
        if (!Spreading.isDoneByEngine(aggregation)) {
            return layout.together(groupings);
        }
        // Grouping sets for the values would only repeat what Spark does with DISTINCT, so that stays.
        if (!aggregation.sets().isPlain()) {
            return layout.underOwnSets(InnerGrouping.merged(groupings));
        }
        return Offer.unless(
                new PartialAggregates(aggregation).obstacle(),
                () -> groupings.size() == 1 ? layout.together(groupings) : Spreading.NEEDLESS);
    }
}
