package dev.hivetune.rules.scan;

import static dev.hivetune.rewrite.Precondition.refusing;

import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.properties.RoughTypes;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.shape.CommonTables;
import dev.hivetune.plan.shape.UnboundedKeys;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.QueryRule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.Shape;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.build.QueryChange;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Hive puts a CTE's query in each place that names it.
 *
 * <pre>
 *                                                   CREATE TEMPORARY TABLE hivetune_s STORED AS ORC AS SELECT … GROUP BY k;
 * WITH s AS (SELECT … GROUP BY k)               →   SELECT … FROM hivetune_s s UNION ALL SELECT … FROM hivetune_s s;
 * SELECT … FROM s UNION ALL SELECT … FROM s;        DROP TABLE hivetune_s;
 * </pre>
 */
@Manual(what = """
        A CTE with a join, a grouping or a window that its statement reads in several places.
        """, why = """
        Hive computes it again for each place. On Tez, Hive 3 and 4 merge the copies where they are equal, but not below a
        union, and Hive 2 never does. A temporary table holds the rows once.
        """, example = """
        The [cost model](../reference/statistics.md) weighs writing and rereading the table against the work that it saves. Readers that
        [joined-aggregates](joined-aggregates.md) or [united-aggregates](united-aggregates.md) can fuse need no table.
        """, safety = """
        The table is ORC. Its name starts with `hivetune_`, and is nowhere in the script or the known schema. The script
        needs the right to create a temporary table in the current database. The rewrite needs the DDL, for the column
        types.

        Left alone:

        - A CTE whose readers filter its keys, unless two of them read all its rows. Hive applies such a filter first.
        - A condition on a partition key outside the CTE, which could no longer prune.
        - A CTE that is sorted or limited, or has a column without a name or a type that a table can hold.
        - `rand()`, `current_date`, `current_timestamp`, a UDF, a sample or an unquoted placeholder in the CTE.
        - A statement with grouping sets or a correlated subquery, whose rows can depend on Hive's plan.
        - Dates, timestamps, floating-point numbers, arrays, maps and structs: see the [hazards](../reference/targets.md#hazards).
        """)
public final class RecomputedCte implements QueryRule<ReusedCte> {
    @Override
    public String name() {
        return "recomputed-cte";
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return statement.blocks().size() > 1
                && statement.runsQuery()
                && !CommonTables.of(statement.bound()).all().isEmpty();
    }

    @Override
    public Shape<ReusedCte> shape() {
        return ReusedCte::in;
    }

    @Override
    public Optional<Fault> faultAt(ReusedCte site) {
        return Optional.of(new Fault(
                site.table().name().span(),
                Severity.WARNING,
                site.table().name().text() + " is computed again in each of the "
                        + site.readers().size() + " places that read it"));
    }

    @Override
    public Optional<String> reasonToSkip(ReusedCte site) {
        return site.statement().settings().isSet(HiveSetting.CTE_MATERIALIZE_THRESHOLD)
                ? Optional.of("the script sets " + HiveSetting.CTE_MATERIALIZE_THRESHOLD.key()
                        + ", which decides which CTEs Hive materializes")
                : Optional.empty();
    }

    @Override
    public List<Precondition<ReusedCte>> preconditions() {
        return List.of(
                refusing(
                        RecomputedCte::lacksDefinitions,
                        "a temporary table for the CTE needs the DDL of its tables; give it with --schema"),
                RecomputedCte::unrepeatablePart,
                refusing(RecomputedCte::isArranged, "a temporary table would not keep its order"),
                refusing(
                        RecomputedCte::hasUnstorableColumn,
                        "one of its columns has no name or no type that a table can hold"),
                refusing(ReusedCte::isBesideUnusedOne, "its WITH clause has a CTE that nothing reads"),
                refusing(
                        RecomputedCte::dependsOnPlan,
                        "beside grouping sets or a correlated subquery, Hive's rows can depend on the plan"),
                refusing(
                        RecomputedCte::isPrunedFromOutside,
                        "a condition outside the CTE tests a partition column, and could not skip partitions in a temporary table"),
                refusing(
                        site -> site.wholeReaders() < 2,
                        "the queries that read the CTE filter it, so Hive computes only a part of it for each"));
    }

    private static boolean lacksDefinitions(ReusedCte site) {
        return !site.statement().bindings().problems().isEmpty()
                || site.query().descendants().stream()
                        .anyMatch(part -> part instanceof Relation.Scan scan
                                && scan.columns().isOpen());
    }

    /** Two statements get different values of current_timestamp. A bare placeholder anywhere may name the CTE. */
    private static Optional<String> unrepeatablePart(ReusedCte site) {
        ScriptStatement statement = site.statement();
        Stream<String> clocks = expressionsOf(site.query().descendants())
                .flatMap(part -> part instanceof Expression.Call call && ScanSite.isClock(call)
                        ? Stream.of(call.name())
                        : Stream.empty());
        Stream<String> placeholders = expressionsOf(statement.bound().relations())
                .flatMap(part -> part instanceof Expression.Placeholder bare ? Stream.of(bare.text()) : Stream.empty());
        return new Determinism(statement.functions())
                .obstacleToSharing(site.query())
                .or(() -> Stream.concat(clocks, placeholders).findFirst())
                .map(what -> what + " may give a different result if the CTE runs as a statement of its own");
    }

    private static Stream<Expression> expressionsOf(List<Relation> relations) {
        return relations.stream().flatMap(relation -> Expression.withDescendants(relation.expressions()).stream());
    }

    private static boolean isArranged(ReusedCte site) {
        return site.query().descendants().stream()
                .anyMatch(part -> !part.arrangement().isEmpty());
    }

    /** A difference of two times is an interval. */
    private static boolean hasUnstorableColumn(ReusedCte site) {
        RoughTypes types = site.statement().properties().types();
        Lineage lineage = new Lineage(site.statement().bindings());
        return site.readers().get(0).columns().hasRepeats()
                || site.query().columns().known().stream()
                        .anyMatch(column -> !Names.isUsable(column.name())
                                || types.of(column).is(RoughType.Family.NULL)
                                || (types.of(column).is(RoughType.Family.OTHER) && !isBoolean(lineage.root(column))));
    }

    private static boolean isBoolean(Column column) {
        return column.origin() instanceof Origin.Stored
                || (column.origin() instanceof Origin.Computed computed
                        && computed.expression().withoutParentheses() instanceof Expression.Operation operation
                        && operation.operator().compares());
    }

    private static boolean dependsOnPlan(ReusedCte site) {
        return site.statement().hasGroupingSets()
                || site.statement().properties().hasCorrelation();
    }

    private static boolean isPrunedFromOutside(ReusedCte site) {
        BoundStatement statement = site.statement().bound();
        return new UnboundedKeys(statement, site.query())
                        .testsAmong(site.conditionsOutside())
                        .findAny()
                        .isPresent()
                || statement.relations().stream()
                        .flatMap(relation -> FromClause.equated(relation, statement.bindings()).stream())
                        .flatMap(key -> new Lineage(statement.bindings()).originals(key).stream())
                        .anyMatch(Column::isPartitionKey);
    }

    @Override
    public List<Strategy<ReusedCte>> rewriteStrategies() {
        return List.of(Strategy.of("temporary-table", RecomputedCte::candidate));
    }

    private static Candidate candidate(ReusedCte site) {
        List<FromItem.TableReference> readers = site.readers().stream()
                .map(reader -> (FromItem.TableReference) reader.syntax())
                .toList();
        return Candidate.of(
                site.table().name().text() + " is computed once",
                new QueryChange.StageCte(site.table(), site.needed(), site.unread(), readers));
    }
}
