package dev.hivetune.rules.aggregate.strategy;

import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rules.aggregate.regroup.Layout;

/**
 * One scan, with a grouping set for each distinct argument. Under a cube, each of its sets gets one for each argument.
 *
 * <pre>
 * SELECT count(DISTINCT x)           SELECT count(x)
 * FROM t                        →    FROM (SELECT k, x, grouping__id % 2 AS grouping_set FROM t
 * GROUP BY k WITH CUBE                     GROUP BY x, k GROUPING SETS ((x, k), (x), ())) d
 *                                    GROUP BY k, grouping_set
 * </pre>
 *
 * A key's NULL and a blanked key stay apart, since their sets have different numbers.
 */
public final class SetPerArgument implements Strategy<Aggregation> {
    @Override
    public String name() {
        return "grouping-sets";
    }

    @Override
    public Offer offer(Aggregation aggregation) {
        Layout layout = Layout.of(aggregation);
        return layout.together(layout.byArgument());
    }
}
