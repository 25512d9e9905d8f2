package dev.hivetune.rules.partition;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A scan of a partitioned table that reads every partition: it has no filter on them, or one that Hive cannot use. */
@Manual(what = """
        A scan that reads every partition of a table, because a partition filter is missing or cannot be used.
        """, why = """
        | Form | Effect |
        |---|---|
        | No condition on a partition column | The job reads all history, and gets slower every day. |
        | `day = '1' AND a = 1 OR b = 2` | One side of the `OR` allows any partition. |
        | `t LEFT JOIN u ON … AND t.day = '1'` | `ON` removes no row of the preserved side, so all are read and returned. |

        Functions of a partition column, such as `substr(day, 1, 4) = '2015'`, prune on every Hive
        and are not reported. So does a comparison with `unix_timestamp()`.
        """, safety = """
        Only suggested, since the fix changes the result. The rule needs the table's DDL or statistics. A missing filter
        is reported only if a partition column is named like a time (`day`, `dt`, `month`, …). It is not reported for a
        query that selects or groups by the partition column, an insert with dynamic partitions, a plain `LIMIT`, a
        table that the script itself made and filled or loaded in full, an `INSERT OVERWRITE` of a whole table whose
        conditions hold no placeholder and no partition, or a `WHERE` with a placeholder for a condition.
        """)
public final class UnprunedScan implements Rule {

    @Override
    public String name() {
        return "unpruned-scan";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public List<Finding> inspect(BoundScript script, Optional<String> forcedStrategy) {
        List<Finding> findings = new ArrayList<>();
        Set<TableName> backfilled = new HashSet<>();
        for (ScriptStatement statement : script.statements()) {
            if (mayConcern(statement)) {
                findings.addAll(inspect(statement, backfilled));
            }
            if (statement.syntax() instanceof Statement.Insert
                    && !statement.hasBlock(block -> block.syntax().where().isPresent())) {
                DynamicInsert.in(statement).stream()
                        .filter(insert -> !insert.hasStaticColumn())
                        .forEach(insert ->
                                backfilled.add(statement.resolve(insert.into().table())));
            }
        }
        return findings;
    }

    private static boolean mayConcern(ScriptStatement statement) {
        for (Relation relation : statement.bound().relations()) {
            if (relation instanceof Relation.Scan scan
                    && !scan.table().partitionColumns().isEmpty()) {
                // A filter on a misspelt column is a compile error, and may well be the partition's.
                return statement.runsQuery() && statement.bindings().problems().isEmpty();
            }
        }
        return false;
    }

    private static List<Finding> inspect(ScriptStatement statement, Set<TableName> backfilled) {
        KeyMentions mentions = new KeyMentions(statement.bound());
        if (mentions.mayBeInPlaceholder()) {
            return List.of();
        }
        // The branches of a multi-insert share a FROM clause.
        return statement.bound().blocks().stream()
                .flatMap(block -> partitionedScans(block)
                        .map(scan -> new PartitionedScan(statement, block, scan, mentions, backfilled)))
                .flatMap(scan -> scan.finding().stream())
                .distinct()
                .toList();
    }

    private static Stream<Relation.Scan> partitionedScans(Relation.Block block) {
        return FromClause.parts(block).stream()
                .filter(Relation.Scan.class::isInstance)
                .map(Relation.Scan.class::cast)
                .filter(scan -> scan.columns().known().stream().anyMatch(Column::isPartitionKey));
    }
}
