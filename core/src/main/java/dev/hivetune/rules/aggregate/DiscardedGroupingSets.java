package dev.hivetune.rules.aggregate;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.plan.shape.DiscardedSets;
import dev.hivetune.plan.shape.GroupingSets;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.QueryRule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.Shape;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.rules.aggregate.strategy.DropSets;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Hive computes every grouping set, also one whose rows a filter above it always drops. */
@Manual(what = """
        Grouping sets whose rows `HAVING` or an outer query always discards.
        """, why = """
        Hive does not work out that `nvl(day, 'all') != 'all'` drops every set without `day`. It copies each row for those sets too,
        which is half the work of a cube.
        """, safety = """
        The filter stays, and so does the list of keys, so `grouping__id` has the same values. A set is dropped only if
        the filter is false or NULL for all its rows, whatever the data. hivetune follows a row through subqueries,
        CTEs, unions and joins, and evaluates comparisons, `IS NULL`, `nvl`, `coalesce`, `if`, `CASE`, `grouping()` and
        `grouping__id`.

        No set is dropped for a filter above a window, a `LIMIT`, another aggregate or the NULL-filled side of an outer
        join, nor if any reader of a CTE needs it. The set of all keys stays if a key would otherwise be in none. On
        Hive, one set without the partition column stays too, or partition pruning would apply the filter and drop the
        default partition's rows. The [hazards](../reference/targets.md#hazards) of the target apply.
        """)
public final class DiscardedGroupingSets implements QueryRule<Aggregation> {
    @Override
    public String name() {
        return "discarded-grouping-sets";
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
        long dropped = sets > GroupingSets.MOST_LISTED
                ? 0
                : sets - DiscardedSets.of(aggregation).kept().size();
        return dropped > 0
                ? Optional.of(new Fault(
                        aggregation.select().groupBy().orElseThrow().span(),
                        Severity.WARNING,
                        "a filter discards all rows of " + dropped + " of these " + sets + " grouping sets"))
                : Optional.empty();
    }

    @Override
    public List<Precondition<Aggregation>> preconditions() {
        return AggregateChecks.UNDERSTOOD;
    }

    @Override
    public List<Strategy<Aggregation>> rewriteStrategies() {
        return List.of(new DropSets());
    }
}
