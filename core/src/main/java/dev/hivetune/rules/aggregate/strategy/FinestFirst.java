package dev.hivetune.rules.aggregate.strategy;

import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rules.aggregate.regroup.InnerGrouping;
import dev.hivetune.rules.aggregate.regroup.Layout;
import java.util.List;

/**
 * Groups by all the keys first, so that the grouping sets copy groups instead of rows.
 *
 * <pre>
 * SELECT a, b, count(*)              SELECT a, b, coalesce(sum(row_count), 0)
 * FROM t                        →    FROM (SELECT a, b, count(*) AS row_count FROM t GROUP BY a, b) finest
 * GROUP BY a, b WITH CUBE            GROUP BY a, b WITH CUBE
 * </pre>
 *
 * Each group of a set is a union of finest groups. No rows give no finest groups.
 */
public final class FinestFirst implements Strategy<Aggregation> {
    @Override
    public String name() {
        return "finest-first";
    }

    @Override
    public Offer offer(Aggregation aggregation) {
        return Layout.of(aggregation).underOwnSets(new InnerGrouping(List.of(), List.of()));
    }
}
