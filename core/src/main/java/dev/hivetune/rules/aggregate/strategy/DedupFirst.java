package dev.hivetune.rules.aggregate.strategy;

import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rules.aggregate.regroup.InnerGrouping;
import dev.hivetune.rules.aggregate.regroup.Layout;
import java.util.List;

/**
 * Groups by the keys and all distinct arguments together. With several arguments, or under grouping sets, DISTINCT
 * stays, over fewer rows.
 *
 * <pre>
 * SELECT k, count(*), count(DISTINCT x)        SELECT k, sum(row_count), count(x)
 * FROM t                                  →    FROM (SELECT k, x, count(*) AS row_count FROM t GROUP BY k, x) d
 * GROUP BY k                                   GROUP BY k
 * </pre>
 *
 * The inner query has one row for each value of x in each group, NULL included. So every group survives, and the outer
 * {@code count(x)} skips the NULL just as {@code count(DISTINCT x)} did.
 */
public final class DedupFirst implements Strategy<Aggregation> {
    @Override
    public String name() {
        return "dedup-first";
    }

    /** Several arguments together may have as many values as there are rows, and only statistics can tell. */
    @Override
    public boolean suits(Aggregation aggregation, boolean measured) {
        if (Spreading.isDoneByEngine(aggregation)) {
            return !aggregation.sets().isPlain();
        }
        return measured
                || !aggregation.sets().isPlain()
                || Layout.of(aggregation).byArgument().size() == 1;
    }

    @Override
    public Offer offer(Aggregation aggregation) {
        if (aggregation.sets().isPlain() && Spreading.isDoneByEngine(aggregation)) {
            return Spreading.NEEDLESS;
        }
        Layout layout = Layout.of(aggregation);
        InnerGrouping all = InnerGrouping.merged(layout.byArgument());
        return aggregation.sets().isPlain() ? layout.together(List.of(all)) : layout.underOwnSets(all);
    }
}
