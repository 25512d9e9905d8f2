package dev.hivetune.rules.join.manytomany;

import static dev.hivetune.rewrite.Precondition.refusing;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.catalog.TableName;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Relation;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.QueryRule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.Shape;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.rules.join.WithSettingOff;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A join makes every pair of the rows that share a key, and an aggregate then folds the pairs away again. */
@Manual(what = """
        A join whose key repeats on both sides, under an aggregate or a `DISTINCT`. Retention reports are the usual case.
        """, why = """
        A device with 100 events on each side makes 10,000 joined rows, of which `count(DISTINCT …)` keeps one. Neither Hive
        nor Spark groups before such a join.

        Without [statistics](../reference/statistics.md), only a table that is joined to itself on one column is taken to repeat its
        key, also through subqueries and CTEs. Where each side is one partition, as when two snapshots are compared, or
        one kind of row, as in a funnel, the query must also count that column with `DISTINCT`.
        """, example = """
        | Strategy | What it does | Fits |
        |---|---|---|
        | `dedup-sides` | The above. A subquery that already selects just these columns only gets a `DISTINCT`. | Distinct aggregates, `min`, `max` and `SELECT DISTINCT`, in the same query or in every query that reads it; `IN` and `EXISTS`. |
        | `aggregate-sides` | Each side also counts its rows, and `count(*)` becomes `sum(a.a_rows * b.b_rows)`. | `count` and `sum` beside those. |

        Where the target may be Hive 3, the statement also gets `hive.convert.join.bucket.mapjoin.tez=false`. That version
        would otherwise lose matches.
        """, safety = """
        Each subquery keeps its table's alias, so names and labels stay. A filter moves into it only if it removed that
        table's rows before the join: not one in `ON` about the side that an outer join keeps, nor one in `WHERE` about
        the side that it fills with NULL.

        Left alone:

        - A side that is grouped already, or that has a unique key among the columns that are read.
        - Without statistics, a side of which a time is read, or an id other than the key is counted. It would hardly shrink.
        - A side of which a floating-point or complex column is read. Without DDL, a column is known to be complex only
          if the statement reads a field or an element of it.
        - `avg`, `collect_list` and other aggregates, and a `sum` whose type is not known.
        - `*`, `USING`, `rand()`, a UDF, an unquoted placeholder, and an unqualified column whose table is unknown.
        - The [hazards](../reference/targets.md#hazards) of the target.
        """)
public final class ManyToManyJoin implements QueryRule<ManyToMany> {
    private static final List<Strategy<ManyToMany>> STRATEGIES = Stream.of(new DedupSides(), new AggregateSides())
            .flatMap(plain -> Stream.<Strategy<ManyToMany>>of(
                    plain, new WithSettingOff<>(plain, HiveSetting.BUCKET_MAP_JOIN, ManyToMany::statement)))
            .toList();

    private static final List<Precondition<ManyToMany>> PRECONDITIONS = List.of(
            site -> site.groupable().isEmpty() ? site.sources().get(0).obstacle() : Optional.empty(),
            refusing(
                    site -> site.graph().parts().stream()
                            .anyMatch(site.statement().properties().duplicateRows()::mayTellCopiesApart),
                    "its FROM clause calls a function that may give another result each time"));

    @Override
    public String name() {
        return "many-to-many-join";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return statement.runsJoin() && (statement.hasStatistics() || readsATableTwice(statement));
    }

    /** Directly, or through a CTE or a view. */
    private static boolean readsATableTwice(ScriptStatement statement) {
        Set<TableName> tables = new HashSet<>();
        Set<Relation> queries = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Relation relation : statement.bound().relations()) {
            if ((relation instanceof Relation.Scan scan && !tables.add(scan.name()))
                    || (relation instanceof Relation.Nested nested && !queries.add(nested.query()))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Shape<ManyToMany> shape() {
        return ManyToMany::in;
    }

    @Override
    public Optional<Fault> faultAt(ManyToMany site) {
        return Optional.of(new Fault(
                site.key().span(),
                Severity.WARNING,
                Excerpt.of(site.statement(), site.key())
                        + " may repeat on both sides of the join, which then multiplies the rows of each key"));
    }

    @Override
    public List<Precondition<ManyToMany>> preconditions() {
        return PRECONDITIONS;
    }

    @Override
    public List<Strategy<ManyToMany>> rewriteStrategies() {
        return STRATEGIES;
    }
}
