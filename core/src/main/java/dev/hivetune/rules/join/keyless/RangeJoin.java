package dev.hivetune.rules.join.keyless;

import static dev.hivetune.rewrite.Precondition.refusing;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.shape.SourceUses;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.Proposal;
import dev.hivetune.rewrite.QueryRule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.Shape;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.script.ScriptStatement;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A join on a range compares every row with every range. */
@Manual(what = """
        A join whose only condition is a range, as in `ON x BETWEEN low AND high`.
        """, why = """
        With no equality there is nothing to hash or shuffle by, so every row is compared with every range, often in one
        task. Hive 2 refuses such a join as a Cartesian product.
        """, example = """
        The ends may be compared with `<`, `<=`, `>` and `>=` too, and in `WHERE`. The width is read from the query, through
        subqueries and CTEs: `s.start - 60` and `s.start + 60`, `date_sub(day, 6)` and `day`, or `id * 100` and `(id + 1) * 100 - 1`.
        """, safety = """
        The condition stays beside the new key, and the width comes from the query alone, never from statistics.

        Only reported, with what to do:

        - A width that the query does not fix, such as two stored columns.
        - Values that are not known to be integers or dates. A date in a string compares as text. Give the DDL with `--schema`.
        - Ranges on the side that an outer join keeps, since each copy would be kept.
        - A `*` that would show the band, `rand()`, and the [hazards](../reference/targets.md#hazards) of the target.
        """)
public final class RangeJoin implements QueryRule<RangeCondition> {
    private static final List<Precondition<RangeCondition>> PRECONDITIONS = List.of(
            refusing(
                    range -> !range.isOf(RoughType.Family.INTEGER) && !range.isOf(RoughType.Family.DATE),
                    "its values are not known to be integers or dates"),
            refusing(
                    range -> range.width().orElse(-1) < 0 || range.width().orElse(0) > Integer.MAX_VALUE,
                    "the query does not show how wide a range is"),
            refusing(
                    range -> !range.canBeCopied(),
                    "the ranges come from a join, or from the side whose unmatched rows an outer join keeps"),
            range -> new SourceUses(range.site().graph()).whyIncomplete(range.source()),
            range -> new Determinism(range.site().statement().functions())
                    .whyNondeterministic(range.subject())
                    .map(doubt -> doubt + " may give another result each time"));

    @Override
    public String name() {
        return "range-join";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return CartesianJoin.mayOccurIn(statement);
    }

    /** Of a join's ranges, one whose width is known. */
    @Override
    public Shape<RangeCondition> shape() {
        return statement -> CartesianJoin.in(statement).stream()
                .flatMap(site ->
                        site.ranges().stream()
                                .min(Comparator.comparing(range -> range.width().isEmpty()))
                                .stream())
                .toList();
    }

    @Override
    public Optional<Fault> faultAt(RangeCondition range) {
        return Optional.of(new Fault(
                range.conjunct().span(),
                Severity.WARNING,
                "the join has no key, so each " + Excerpt.of(range.site().statement(), range.subject())
                        + " is compared with every range"));
    }

    @Override
    public List<Precondition<RangeCondition>> preconditions() {
        return PRECONDITIONS;
    }

    @Override
    public List<Strategy<RangeCondition>> rewriteStrategies() {
        return List.of(new Bands());
    }

    @Override
    public Optional<Finding> inspect(ScriptStatement statement, RangeCondition range, Optional<String> forcedStrategy) {
        return QueryRule.super.inspect(statement, range, forcedStrategy).map(Proposal::neededUnlessMeasured);
    }

    @Override
    public Finding.Advice blocked(ScriptStatement statement, RangeCondition range, String reason) {
        return new Finding.Suggestion("give each range a row for every day, hour or other band that it touches, with"
                + " LATERAL VIEW explode, and join on the band too; not rewritten, since " + reason);
    }
}
