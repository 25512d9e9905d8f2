package dev.hivetune.rules.partition;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.StatementRule;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Statement;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What goes wrong when an INSERT takes its partitions from the data: the wrong columns, refusals, and small files. */
@Manual(what = """
        An `INSERT` with dynamic partitions that fails, fills the wrong partitions, or writes many small
        files.
        """, why = """
        | Fault | When | What hivetune does |
        |---|---|---|
        | Strict mode refuses the insert | All partition columns are dynamic, before Hive 4 | Sets `hive.exec.dynamic.partition.mode=nonstrict` for the statement. |
        | The job stops at a cap | More than 100 partitions for a task, or 1,000 in all | Sets `hive.exec.max.dynamic.partitions` and `….pernode` to twice the estimate. |
        | Each task writes a file into each partition | Hive does not sort by partition (Hive 4 does), and either merges no files or a task would hold more than 100 open | Adds `DISTRIBUTE BY`, or suggests it. |
        | The wrong column becomes the partition | The select column of that name is not in its place at the end | Reports it. Hive goes by position. |

        The number of partitions comes from a range of dates in `WHERE`, or from statistics.
        """, safety = """
        - Strict mode and the caps are guards. They are not lifted if the script or `--hiveconf` set them, if
          a column seems misplaced, or for more than 10,000 partitions.
        - `DISTRIBUTE BY` costs a shuffle and gives each partition to one reducer. It is added only if statistics show
          1,000 files or more and an average partition of at most 1 GB, or with
          `--strategy dynamic-partition=distribute-by`. A query with its own `ORDER BY`, `SORT BY`, `DISTRIBUTE BY` or
          `LIMIT` is left alone. So is one that reads a sorted or distributed subquery, and one whose partition depends
          on `rand()` or a UDF. The [hazards](../reference/targets.md#hazards) of the target apply.
        - Without statistics it is suggested, except for a query that aggregates or that filters its input's
          partitions.
        - If your cluster sets `nonstrict` for everybody, say so with `--hiveconf` or in `hivetune.toml`.
        """)
public final class DynamicPartition implements StatementRule {
    public static final String STRICT_MODE =
            "in strict mode Hive refuses an insert whose partition columns are all dynamic";

    @Override
    public String name() {
        return "dynamic-partition";
    }

    @Override
    public List<String> strategies() {
        return List.of("distribute-by");
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return statement.syntax() instanceof Statement.Insert;
    }

    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        List<DynamicInsert> inserts = DynamicInsert.in(statement);
        // Too few columns are a compile error, and any other finding would only follow from it.
        if (inserts.isEmpty() || inserts.stream().anyMatch(DynamicPartition::isMiscounted)) {
            return List.of();
        }
        List<Finding> misplaced = inserts.stream()
                .flatMap(insert -> misplacedColumn(insert).stream())
                .toList();
        // Strict mode and the caps may be all that keeps such an insert from writing the wrong partitions.
        if (!misplaced.isEmpty()) {
            return misplaced;
        }
        return Stream.concat(
                        PartitionSettings.inspect(inserts).stream(),
                        inserts.stream()
                                .flatMap(insert -> SmallFiles.inspect(insert, forcedStrategy.isPresent()).stream()))
                .toList();
    }

    private static Optional<Finding> misplacedColumn(DynamicInsert insert) {
        List<String> dynamic = insert.dynamic();
        List<Column> sources = insert.sources();
        return IntStream.range(0, sources.size())
                .filter(i -> isElsewhere(insert, dynamic.get(i), sources.get(i)))
                .mapToObj(i -> "Hive goes by position, so the partition column " + dynamic.get(i)
                        + " gets the values of " + sources.get(i).name()
                        + ", and not those of the select column " + dynamic.get(i))
                .findFirst()
                .map(message -> Finding.error(
                        insert.span(), message, "end the select list with " + String.join(", ", dynamic)));
    }

    private static boolean isMiscounted(DynamicInsert insert) {
        return insert.isPositional()
                && !insert.table().open()
                && insert.result().columns().known().size()
                        < insert.table().columns().size() + insert.dynamic().size();
    }

    /** Another select column has the partition column's name, and this one is neither a copy of it nor made from it. */
    private static boolean isElsewhere(DynamicInsert insert, String partitionColumn, Column source) {
        Lineage lineage = new Lineage(insert.statement().bindings());
        Set<Column> madeFrom = new HashSet<>(lineage.chain(source));
        if (source.origin() instanceof Origin.Computed computed) {
            madeFrom.addAll(lineage.ingredients(computed.expression()));
        }
        return !source.name().equals(partitionColumn)
                && !source.name().matches("_c\\d+")
                && insert.result().columns().known().stream()
                        .anyMatch(other -> other.name().equals(partitionColumn)
                                && Collections.disjoint(lineage.chain(other), madeFrom));
    }
}
