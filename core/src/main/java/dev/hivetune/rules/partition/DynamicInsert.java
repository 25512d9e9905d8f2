package dev.hivetune.rules.partition;

import dev.hivetune.catalog.Table;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.rules.compile.InsertTarget;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.PartitionSpec;
import java.util.Comparator;
import java.util.List;

/**
 * An INSERT that takes partition values from its last select columns.
 *
 * @param dynamic the partition columns without a value, in order
 */
record DynamicInsert(
        ScriptStatement statement,
        Destination.IntoTable into,
        Relation.Result result,
        List<String> dynamic,
        boolean hasStaticColumn) {
    static List<DynamicInsert> in(ScriptStatement statement) {
        return InsertTarget.in(statement).stream()
                .map(target -> of(statement, target.into(), target.values()))
                .filter(insert -> !insert.dynamic().isEmpty())
                .toList();
    }

    /** From Hive 3 on, an INSERT without PARTITION is dynamic in every partition column. Hive goes by the table's order. */
    private static DynamicInsert of(ScriptStatement statement, Destination.IntoTable into, Relation.Result result) {
        List<String> declared = statement.find(into.table()).partitionColumns().stream()
                .map(Table.Attribute::name)
                .toList();
        if (into.partition().isEmpty()) {
            return new DynamicInsert(
                    statement,
                    into,
                    result,
                    statement.settings().target().dialect().infersDynamicPartitions() ? declared : List.of(),
                    false);
        }
        List<PartitionSpec.Entry> entries = into.partition().get().entries();
        List<String> dynamic = into.dynamicPartitionKeys().stream()
                .sorted(Comparator.comparingInt(declared::indexOf))
                .toList();
        boolean isSpeltOut = dynamic.stream().noneMatch(Placeholders::occurIn);
        return new DynamicInsert(
                statement, into, result, isSpeltOut ? dynamic : List.of(), dynamic.size() < entries.size());
    }

    Table table() {
        return statement.find(into.table());
    }

    Span span() {
        return into.partition().map(PartitionSpec::span).orElse(into.span());
    }

    /** Whether the select list is known in full, and is matched to the table by position alone. */
    boolean isPositional() {
        return into.columns().isEmpty()
                && !result.columns().isOpen()
                && result.columns().known().stream()
                        .noneMatch(column -> column.origin() instanceof Origin.Computed computed
                                && Conditions.isPlaceholder(computed.expression()));
    }

    /** The select columns that give the partition values, if they can be told. */
    List<Column> sources() {
        List<Column> columns = result.columns().known();
        return isPositional() && columns.size() >= dynamic.size()
                ? columns.subList(columns.size() - dynamic.size(), columns.size())
                : List.of();
    }
}
