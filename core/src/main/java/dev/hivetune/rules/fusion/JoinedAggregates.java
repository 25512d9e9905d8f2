package dev.hivetune.rules.fusion;

import static dev.hivetune.rewrite.Precondition.refusing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.QueryRule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.Shape;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.rules.fusion.AggregateJoin.Side;
import dev.hivetune.syntax.tree.Expression;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Aggregates of one input are joined back together on their keys.
 *
 * <pre>
 * FROM d                                                                 FROM d
 * LEFT JOIN (SELECT k, sum(x) s FROM t WHERE p GROUP BY k) a ON …   →    LEFT JOIN (SELECT k, sum(if(p, x, NULL)) s, max(if(q, y, NULL)) m
 * LEFT JOIN (SELECT k, max(y) m FROM t WHERE q GROUP BY k) b ON …                   FROM t WHERE p OR q GROUP BY k) a ON …
 * </pre>
 *
 * Each has at most one row for a key, so the joins only put the columns of one group side by side.
 */
@Manual(what = """
        Several aggregates of one table, join or CTE by the same keys, which are joined back together on those keys.
        """, why = """
        Each is a scan, a shuffle and a join of its own. Hive on Tez shares a scan only among those that read the same partitions,
        and Spark shares none whose filters differ. One grouping with conditional aggregates gives them all.
        """, example = """
        The aggregates may be subqueries, or CTEs that are read once. They may be joined by inner, left, full or cross joins, to each other
        or to the same columns of another table. The new `WHERE` clause tests each column by itself, so that it still prunes partitions.
        """, safety = """
        Where one aggregate had no row for a key, its columns are still NULL, or an inner join still drops the row. That
        is why `count(*)` may become `sum(if(…, 1, NULL))`. A NULL key still has no match. Results keep their names,
        labels and types.

        Left alone:

        - Aggregates that are each joined to another table's column, unless the DDL shows that it has their key's type. A number
          matches both `'1'` and `'01'`, and the joins would then multiply rows.
        - Aggregates that each read a partition of their own. No row is read twice.
        - Functions other than `count`, `sum`, `avg`, `min` and `max`; grouping sets, windows, `LIMIT`, `USING`, and a join with a
          further condition.
        - `rand()`, a UDF or an unquoted placeholder in what they read or compute, and filters that differ in a
          subquery.
        - On Hive, a statement with a correlated subquery, and an aggregate that selects a constant string, except in an
          `INSERT`.
        - In Spark's ANSI mode, a filter, key or argument that may fail on the rows of another aggregate.
        - The [hazards](../reference/targets.md#hazards) of the target.
        """)
public final class JoinedAggregates implements QueryRule<AggregateJoin> {
    @Override
    public String name() {
        return "joined-aggregates";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return statement.blocks().size() > 2
                && statement.hasBlock(block -> AggregateJoinFinder.mayBeIn(block, statement.functions()));
    }

    @Override
    public Shape<AggregateJoin> shape() {
        return statement -> new AggregateJoinFinder(statement).all();
    }

    @Override
    public Optional<Fault> faultAt(AggregateJoin site) {
        return Optional.of(new Fault(
                site.first().source().syntax().span(),
                Severity.WARNING,
                site.sides().size() + " aggregates of " + site.fusion().subject()
                        + " are computed separately, and then joined"));
    }

    @Override
    public List<Precondition<AggregateJoin>> preconditions() {
        return List.of(
                FusionChecks.of(AggregateJoin::fusion),
                refusing(JoinedAggregates::hasUsing, "its FROM clause has USING"),
                refusing(JoinedAggregates::isCorrelated, "a correlated subquery reads the columns of these aggregates"),
                refusing(
                        JoinedAggregates::showsTypeOfLabel,
                        "one of the aggregates selects a constant string, whose type on Hive 2 depends on the plan"),
                JoinedAggregates::doubtfulLookup);
    }

    @Override
    public List<Strategy<AggregateJoin>> rewriteStrategies() {
        return List.of(Strategy.of("one-grouping", site -> new MergedJoin(site).candidate()));
    }

    private static boolean hasUsing(AggregateJoin site) {
        return FromClause.joins(site.block()).stream()
                .anyMatch(join -> !join.syntax().using().isEmpty());
    }

    private static boolean showsTypeOfLabel(AggregateJoin site) {
        BoundStatement statement = site.fusion().statement().bound();
        return statement.settings().target().dialect().hasHiveExpressions()
                && !statement.fillsTablesByPosition()
                && site.fusion().members().stream()
                        .flatMap(member -> member.items().stream())
                        .anyMatch(item -> item.withoutParentheses() instanceof Expression.Literal literal
                                && literal.kind() == Expression.Literal.Kind.STRING);
    }

    private static boolean isCorrelated(AggregateJoin site) {
        List<Relation.Result> subqueries = new ArrayList<>(site.block().subqueries());
        FromClause.joins(site.block()).forEach(join -> subqueries.addAll(join.subqueries()));
        Set<Column> own =
                site.sides().stream().flatMap(side -> side.columns().stream()).collect(toSet());
        return Relation.withDescendants(subqueries).stream()
                .flatMap(relation -> relation.expressions().stream())
                .flatMap(site.fusion().statement().bindings()::referencesIn)
                .anyMatch(reference ->
                        own.contains(reference.column()) || reference.reach() == Reference.Reach.INPUT_OR_OUTER);
    }

    /** A value that several sides are joined on must be the same each time, and match at most one group. */
    private static Optional<String> doubtfulLookup(AggregateJoin site) {
        if (!site.sharesLookup()) {
            return Optional.empty();
        }
        ScriptStatement statement = site.fusion().statement();
        Side first = site.first();
        Map<String, Expression> lookups = first.partners().orElseThrow();
        for (Map.Entry<String, Expression> key : first.subplan().keys().entrySet()) {
            Expression lookup = requireNonNull(lookups.get(key.getKey()));
            Optional<String> doubt = new Determinism(statement.functions()).whyNondeterministic(lookup);
            if (doubt.isPresent()) {
                return doubt.map(what -> what + " may give each join a different value");
            } else if (!new ValueTypes(statement).matchOneToOne(lookup, key.getValue())) {
                return Optional.of(Excerpt.of(statement, lookup)
                        + " could match several groups of an aggregate, unless it has the type of "
                        + Excerpt.of(statement, key.getValue()) + "; give the DDL with --schema");
            }
        }
        return Optional.empty();
    }
}
