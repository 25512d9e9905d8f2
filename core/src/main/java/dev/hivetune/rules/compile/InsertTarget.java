package dev.hivetune.rules.compile;

import dev.hivetune.catalog.Table;
import dev.hivetune.plan.Relation;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.PartitionSpec;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;

/** One branch of an INSERT: the table that it fills, and with what. */
public record InsertTarget(ScriptStatement statement, Destination.IntoTable into, Relation.Result values) {
    public static List<InsertTarget> in(ScriptStatement statement) {
        if (!(statement.syntax() instanceof Statement.Insert insert)) {
            return List.of();
        }
        List<InsertTarget> filled = new ArrayList<>();
        for (int i = 0; i < insert.branches().size(); i++) {
            if (insert.branches().get(i).destination() instanceof Destination.IntoTable into) {
                filled.add(new InsertTarget(
                        statement, into, statement.bound().results().get(i)));
            }
        }
        return filled;
    }

    Table table() {
        return statement.find(into.table());
    }

    String tableName() {
        return Excerpt.of(statement.source(), into.table().span());
    }

    List<PartitionSpec.Entry> entries() {
        return into.partition().map(PartitionSpec::entries).orElse(List.of());
    }

    List<String> storedColumns() {
        return table().columns().stream().map(Table.Attribute::name).toList();
    }

    List<String> partitionColumns() {
        return table().partitionColumns().stream().map(Table.Attribute::name).toList();
    }

    /**
     * Whether the DDL gives all of the table's columns, and the statement spells out those that it names. The partition
     * columns of a table from CREATE TABLE AS are among its others, so one that the clause names there may be right.
     */
    boolean isKnown() {
        Table table = table();
        if (table.open() || table.view().isPresent()) {
            return false;
        }
        List<String> stored = storedColumns();
        return Stream.of(
                                stored.stream(),
                                partitionColumns().stream(),
                                into.columns().stream().map(Name::key),
                                entries().stream().map(entry -> entry.column().key()))
                        .flatMap(Function.identity())
                        .noneMatch(name -> Placeholders.occurIn(name) || UncertainColumns.isGenerated(name))
                && entries().stream()
                        .noneMatch(entry -> stored.contains(entry.column().key()));
    }

    /** The columns that the values go to, in order. */
    List<String> receivers() {
        if (!into.columns().isEmpty()) {
            return Name.keys(into.columns());
        }
        List<String> fixed = into.staticPartitionKeys();
        return Stream.concat(
                        storedColumns().stream(), partitionColumns().stream().filter(key -> !fixed.contains(key)))
                .toList();
    }

    /** Empty unless it is sure. */
    OptionalInt valueCount() {
        return values instanceof Relation.Values rows
                        && ColumnCounts.mayBeLonger(rows.syntax().rows().get(0))
                ? OptionalInt.empty()
                : new UncertainColumns(statement).count(values.columns());
    }
}
