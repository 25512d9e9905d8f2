package dev.hivetune.rules.fusion;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.shape.Subplan;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.QueryRule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.Shape;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.script.ScriptStatement;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Operands of a UNION ALL aggregate the same input.
 *
 * <pre>
 * SELECT 'a', k, sum(x) FROM t WHERE p GROUP BY k       SELECT tag, k, CASE WHEN tag = 'a' THEN s ELSE m END
 * UNION ALL                                         →   FROM (SELECT k, count(if(p, 1, NULL)) n, sum(if(p, x, NULL)) s, max(y) m FROM t GROUP BY k) totals
 * SELECT 'b', k, max(y) FROM t GROUP BY k               LATERAL VIEW explode(array(if(n > 0, 'a', NULL), 'b')) branches AS tag
 *                                                       WHERE tag IS NOT NULL
 * </pre>
 */
@Manual(what = """
        A `UNION ALL` of several aggregates of one table, join or CTE.
        """, why = """
        Each branch reads and joins the input again, and computes a CTE again with all its windows and groupings.
        Neither Hive nor Spark shares that work below a union. One grouping can serve them all, and only its few rows
        are then copied for each branch.
        """, example = """
        Branches with the same keys, or with none, are computed side by side. Where the keys differ, the input is
        grouped by all of them, and each branch rolls those groups up. Branches over other inputs stay in the union.
        """, safety = """
        A branch still has only the groups that have one of its rows. Results keep their names, labels and types. Hive
        may label a union's columns as `_u1.id`, so where its rows go to the client an empty branch stays. Left alone:

        - Where the target may be Hive 2, a union whose rows go to the client or that keeps other branches: see the
          [hazards](../reference/targets.md#hazards).
        - A branch without keys beside those with keys, since it has a row even for no input. The others are still
          fused.
        - A column whose type may differ between the branches, since a `CASE` does not always convert as a union does.
          On Hive, a key beside `'all'` therefore needs the DDL.
        - With different keys, a `sum` that may be of decimals of unknown precision, and most averages: see
          [cube-of-raw-rows](cube-of-raw-rows.md).
        - What [joined-aggregates](joined-aggregates.md) leaves alone in what the aggregates read and compute.
        """)
public final class UnitedAggregates implements QueryRule<UnionSite> {
    @Override
    public String name() {
        return "united-aggregates";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return UnionSite.mayBeIn(statement);
    }

    @Override
    public Shape<UnionSite> shape() {
        return statement -> UnionSite.in(statement, Subplan::aggregates, operand -> List.of(operand.isGlobal()));
    }

    @Override
    public Optional<Fault> faultAt(UnionSite site) {
        return Optional.of(new Fault(
                site.span(),
                Severity.WARNING,
                site.fusion().size() + " branches of a union each read and aggregate "
                        + site.fusion().subject()));
    }

    @Override
    public List<Precondition<UnionSite>> preconditions() {
        return UnionSite.PRECONDITIONS;
    }

    @Override
    public List<Strategy<UnionSite>> rewriteStrategies() {
        return List.of(Strategy.of(
                "one-grouping",
                site -> UnpivotedGroups.hasSameKeys(site.fusion())
                        ? UnpivotedGroups.of(site)
                        : new RolledUpGroups(site).offer()));
    }
}
