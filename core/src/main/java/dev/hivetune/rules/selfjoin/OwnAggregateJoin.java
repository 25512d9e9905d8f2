package dev.hivetune.rules.selfjoin;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.cost.Estimator;
import dev.hivetune.rewrite.Finding;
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
 * Rows are joined to an aggregate of themselves, or compared with one in a correlated subquery.
 *
 * <pre>
 * FROM t JOIN (SELECT k, max(x) m FROM t GROUP BY k) a   →   FROM (SELECT k, x, max(x) OVER (PARTITION BY k) m
 *          ON t.k = a.k                                            FROM t WHERE k IS NOT NULL) t
 * </pre>
 *
 * A row is in its own group, so it has exactly one partner, unless its key is NULL. Then it has none, though a window would give it one.
 */
@Manual(what = """
        A table, join or CTE that is joined to its own aggregate, or compared with it in a scalar subquery.
        """, why = """
        The input is read and computed twice, and then joined. Spark reuses the work only if both readings have the same filters and
        columns, which the `IS NOT NULL` that it adds for other joins often prevents. A window reads it once. But a window sorts every
        row, and gives all rows of a key to one task, so it pays where the input is costly or the keys have many values.
        """, example = """
        The aggregate may be a subquery or a CTE, in an inner or a left join. It may read several of the outer query's
        tables. The outer query must have each of its filters too.
        """, safety = """
        A row with a NULL key still has no match: it is dropped, or gets NULL, or 0 from a `count` in a subquery.
        Results keep their names, labels and types.

        Left alone:

        - Functions other than `count`, `sum`, `avg`, `min` and `max`; `DISTINCT`, `HAVING`, `USING` and `LATERAL VIEW`.
        - Keys that are floating-point numbers, arrays, maps or structs.
        - `rand()`, a UDF, a sample or an unquoted placeholder in what is read twice.
        - A `*` without the DDL, and columns that another correlated subquery reads.
        - In Spark's ANSI mode, a value or a condition that may fail on rows that it did not see before.
        - The [hazards](../reference/targets.md#hazards) of the target.
        """)
public final class OwnAggregateJoin implements QueryRule<SelfJoin> {
    @Override
    public String name() {
        return "own-aggregate-join";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return statement.blocks().size() > 1
                && statement.hasBlock(block -> OwnAggregateFinder.mayBeIn(block, statement.functions()));
    }

    @Override
    public Shape<SelfJoin> shape() {
        return OwnAggregateFinder::in;
    }

    @Override
    public Optional<Fault> faultAt(SelfJoin site) {
        return Optional.of(new Fault(
                site.first().span(),
                Severity.WARNING,
                site.subject() + " is read again for an aggregate of its own rows"));
    }

    /** A join key is guessed to have many values. If it has few, a window over single rows sends most of them to one task. */
    @Override
    public Optional<Finding> inspect(ScriptStatement statement, SelfJoin site, Optional<String> forcedStrategy) {
        boolean canBeJudged = forcedStrategy.isPresent() || statement.isFullyMeasured() || site.readsGroups();
        return QueryRule.super
                .inspect(statement, site, forcedStrategy)
                .map(finding -> canBeJudged
                        ? finding
                        : finding.with(new Finding.Harmless(
                                "a window over ungrouped rows is faster only if there are few rows or many distinct keys; "
                                        + Estimator.commandFor(site.block(), true) + " would tell")));
    }

    @Override
    public List<Precondition<SelfJoin>> preconditions() {
        return SelfJoinChecks.ALL;
    }

    @Override
    public List<Strategy<SelfJoin>> rewriteStrategies() {
        return List.of(Strategy.of("window", WindowedInput::of));
    }
}
