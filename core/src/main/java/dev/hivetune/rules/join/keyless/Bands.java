package dev.hivetune.rules.join.keyless;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.shape.SourceUses;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.build.JoinChange;
import dev.hivetune.syntax.tree.Expression;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A range of width w touches at most two bands of w + 1 values: that of its low end, and the next. A value has one band,
 * so each pair meets at most once, and the condition as written still decides.
 *
 * <pre>
 * JOIN s ON t.x BETWEEN s.low AND s.high    →    JOIN (SELECT …, band FROM s LATERAL VIEW explode(array(low DIV 60, low DIV 60 + 1)) …) s
 *                                                  ON t.x DIV 60 = s.band AND t.x BETWEEN s.low AND s.high
 * </pre>
 */
final class Bands implements Strategy<RangeCondition> {
    @Override
    public String name() {
        return "bands";
    }

    @Override
    public Offer offer(RangeCondition range) {
        CartesianJoin site = range.site();
        Set<Optional<Column>> seen = new HashSet<>();
        List<Expression> columns = new SourceUses(site.graph())
                .of(range.source()).stream()
                        .filter(use -> seen.add(site.statement().bindings().column(use)))
                        .toList();
        boolean ofDates = range.isOf(RoughType.Family.DATE);
        // Hive 2 counts days by the clock, so a change to summer time can add one. After bands of 1, the next could
        // overflow.
        long width = Math.max(2, range.width().orElseThrow() + (ofDates ? 2 : 1));
        return Candidate.of(
                "each row is compared only with the ranges in its own band of " + width
                        + (ofDates ? " days" : " values"),
                new JoinChange.AddBand(
                        site.block(),
                        range.source(),
                        columns,
                        range.low(),
                        range.subject(),
                        ofDates,
                        width,
                        range.conjunct()));
    }
}
