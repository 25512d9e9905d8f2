package dev.hivetune.rules.aggregate;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.QueryRule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.Shape;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.rules.aggregate.strategy.FinestFirst;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Hive copies each row for each grouping set, and only then aggregates the copies. */
@Manual(what = """
        `CUBE`, `ROLLUP` or `GROUPING SETS` with plain aggregates, over rows that are not grouped yet.
        """, why = """
        Hive copies each row once for each set: sixteen times for a cube of four keys. There are usually far fewer
        groups than rows, so it is cheaper to group by all the keys first, and to compute the sets from those groups.
        """, safety = """
        The sets stay where they are, so NULL keys, `grouping()`, `grouping__id` and `HAVING` behave as before. Hive 3 and 4 give
        a grand total of no rows only if some partition is read; over a partitioned table, an inner set `()` and two `HAVING` clauses keep that. Each result keeps its type: a sum of decimals is cast back to the type that it had.

        Left alone:

        - Few sets, or a key with so many values that grouping by it saves little, by the [cost model](../reference/statistics.md). Past 30
          sets Hive groups first by itself.
        - A `sum` that may be of decimals of unknown precision. Give the DDL with `--schema`.
        - An `avg` of anything but a column or cast that is `int` or narrower, `float` or `double`. Hive's versions differ on a `bigint` sum that
          overflows, and on the type of a decimal's quotient.
        - What [distinct-bottleneck](distinct-bottleneck.md) leaves alone as unsafe, such as other aggregates and the
          [hazards](../reference/targets.md#hazards) of the target.
        """)
public final class CubeOfRawRows implements QueryRule<Aggregation> {
    @Override
    public String name() {
        return "cube-of-raw-rows";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return statement.hasGroupingSets();
    }

    @Override
    public Shape<Aggregation> shape() {
        return statement -> Aggregation.in(statement.properties(), Blocks::hasGroupingSets);
    }

    @Override
    public Optional<Fault> faultAt(Aggregation aggregation) {
        long sets = aggregation.sets().count();
        // With the finest set and one more, there is nothing to gain.
        return sets > 2 && aggregation.distinctMeasures().isEmpty()
                ? Optional.of(new Fault(
                        aggregation.select().groupBy().orElseThrow().span(),
                        Severity.WARNING,
                        "each row is copied for each of " + sets + " grouping sets"))
                : Optional.empty();
    }

    @Override
    public Optional<String> reasonToSkip(Aggregation aggregation) {
        return aggregation.readsDeduplicatedRows() ? Optional.of("it already reads grouped rows") : Optional.empty();
    }

    @Override
    public List<Precondition<Aggregation>> preconditions() {
        return AggregateChecks.SPLITTING;
    }

    @Override
    public List<Strategy<Aggregation>> rewriteStrategies() {
        return List.of(new FinestFirst());
    }
}
