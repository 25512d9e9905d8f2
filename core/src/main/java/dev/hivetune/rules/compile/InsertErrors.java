package dev.hivetune.rules.compile;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.PartitionSpec;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An INSERT that does not fit its table. */
final class InsertErrors {
    private InsertErrors() {}

    static List<Finding> in(ScriptStatement statement) {
        return InsertTarget.in(statement).stream()
                .filter(InsertTarget::isKnown)
                .flatMap(filled -> unknownPartitionColumn(filled)
                        .or(() -> missingPartitionColumn(filled))
                        .or(() -> unknownColumn(filled))
                        .or(() -> miscount(filled))
                        .stream())
                .toList();
    }

    private static Optional<Finding> unknownPartitionColumn(InsertTarget filled) {
        List<String> keys = filled.partitionColumns();
        return filled.entries().stream()
                .map(PartitionSpec.Entry::column)
                .filter(column -> !keys.contains(column.key()))
                .findFirst()
                .map(column -> Finding.error(
                        column.span(),
                        filled.tableName() + " has no partition column " + column.key(),
                        keys.isEmpty() ? "it is not partitioned" : "it is partitioned by " + String.join(", ", keys)));
    }

    private static Optional<Finding> missingPartitionColumn(InsertTarget filled) {
        List<String> keys = filled.partitionColumns();
        boolean isInferred = filled.into().partition().isEmpty()
                && filled.statement().settings().target().dialect().infersDynamicPartitions();
        boolean mayBeInPlaceholder = filled.entries().stream()
                .anyMatch(
                        entry -> entry.value().filter(Conditions::isPlaceholder).isPresent());
        // Spark's own tables take the rest as dynamic.
        boolean mayBeRest = filled.statement().settings().target().isSpark();
        return filled.entries().size() >= keys.size() || isInferred || mayBeInPlaceholder || mayBeRest
                ? Optional.empty()
                : Optional.of(Finding.error(
                        filled.into().table().span(),
                        "the PARTITION clause must name every partition column of " + filled.tableName(),
                        "write PARTITION (" + String.join(", ", keys) + "), with the values that are fixed"));
    }

    private static Optional<Finding> unknownColumn(InsertTarget filled) {
        Set<String> names = new HashSet<>(filled.storedColumns());
        names.addAll(filled.partitionColumns());
        return filled.into().columns().stream()
                .filter(column -> !names.contains(column.key()))
                .findFirst()
                .map(column -> Finding.error(
                        column.span(),
                        filled.tableName() + " has no column " + column.key(),
                        NameErrors.instead(column.key(), names)));
    }

    private static Optional<Finding> miscount(InsertTarget filled) {
        List<String> receivers = filled.receivers();
        int given = filled.valueCount().orElse(receivers.size());
        if (given == receivers.size()) {
            return Optional.empty();
        }
        long dynamic =
                receivers.stream().filter(filled.partitionColumns()::contains).count();
        return Optional.of(Finding.error(
                filled.into().table().span(),
                "the query has " + ColumnCounts.columns(given) + ", and " + filled.tableName() + " takes "
                        + receivers.size() + (dynamic > 0 ? ", with " + dynamic + " for the partition" : ""),
                remedy(filled, receivers, given)));
    }

    /** The names often show which column is missing, or is one too many. */
    private static String remedy(InsertTarget filled, List<String> receivers, int given) {
        List<String> names =
                filled.values().columns().known().stream().map(Column::name).toList();
        boolean isShort = given < receivers.size();
        Set<String> shorter = new HashSet<>(isShort ? names : receivers);
        List<String> odd = (isShort ? receivers : names)
                .stream().filter(name -> !shorter.contains(name)).toList();
        return odd.size() == Math.abs(given - receivers.size())
                        && odd.size() <= 3
                        && odd.stream().noneMatch(UncertainColumns::isGenerated)
                ? (isShort ? "select " : "leave out ") + String.join(", ", odd) + (isShort ? " too" : "")
                : "select one value for each, in the table's order";
    }
}
