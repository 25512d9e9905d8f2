package dev.hivetune.rules.partition;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.rules.Finding;
import dev.hivetune.rules.ScriptStatement;
import dev.hivetune.rules.Severity;
import dev.hivetune.rules.StatementRule;
import dev.hivetune.rules.reading.Lineage;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What goes wrong when an INSERT takes its partitions from the data: the wrong columns, refusals, and small files. */
public final class DynamicPartition implements StatementRule {
    @Override
    public String name() {
        return "dynamic-partition";
    }

    @Override
    public List<String> strategies() {
        return List.of("distribute-by");
    }

    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        List<DynamicInsert> inserts = DynamicInsert.in(statement);
        List<Finding> misplaced = inserts.stream()
                .flatMap(insert -> misplacedColumn(insert).stream())
                .toList();
        // Strict mode and the caps may be all that keeps such an insert from writing the wrong partitions.
        if (inserts.isEmpty() || !misplaced.isEmpty()) {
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
        return miscount(insert)
                .or(() -> IntStream.range(0, sources.size())
                        .filter(i -> isElsewhere(insert, dynamic.get(i), sources.get(i)))
                        .mapToObj(i -> "Hive goes by position, so the partition column " + dynamic.get(i)
                                + " gets the values of " + sources.get(i).name()
                                + ", and not those of the select column " + dynamic.get(i))
                        .findFirst())
                .map(message -> new Finding(
                        insert.span(),
                        Severity.ERROR,
                        message,
                        new Finding.Suggestion("end the select list with " + String.join(", ", dynamic))));
    }

    private static Optional<String> miscount(DynamicInsert insert) {
        int given = insert.result().columns().known().size();
        int stored = insert.table().columns().size();
        return insert.isPositional()
                        && !insert.table().open()
                        && given >= stored
                        && given < stored + insert.dynamic().size()
                ? Optional.of("the select list has " + given + " columns, and the table needs " + stored + " and then "
                        + insert.dynamic().size() + " for the partition")
                : Optional.empty();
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
