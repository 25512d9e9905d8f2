package dev.hivetune.lineage;

import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.Position;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A statement, or a branch of a multi-insert, that gives a table its rows. */
record TableWrite(TableName table, Kind kind, Position place, List<Input> inputs, List<WrittenColumn> columns) {
    static final Comparator<Position> IN_FILE_ORDER = Comparator.comparing(Position::file)
            .thenComparingInt(Position::line)
            .thenComparingInt(Position::column);

    enum Kind {
        ROWS,
        VIEW,
        /** The definition of a view as a statement that reads it finds it, perhaps in the schema. Its place is the reader's. */
        VIEW_IN_USE
    }

    /** A permanent table, and the temporary one {@code through} which it is read. */
    record Input(TableName table, Optional<TableName> through) {}

    record WrittenColumn(String name, Position place, Set<ColumnInput> inputs) {}

    Stream<LineageEdge> tableEdges() {
        return inputs.stream()
                .map(input -> new LineageEdge(
                        LineageNode.of(input.table),
                        LineageNode.of(table),
                        place,
                        Derivation.EXPRESSION,
                        true,
                        input.through));
    }

    Stream<LineageEdge> columnEdges() {
        return columns.stream()
                .flatMap(column -> column.inputs.stream()
                        .map(input -> new LineageEdge(
                                input.column(),
                                LineageNode.of(table, column.name),
                                column.place,
                                input.derivation(),
                                // An edge from a star to a star assumes no name.
                                input.isCertain()
                                        || (input.column().isAnyColumn() && column.name.equals(LineageNode.ANY_COLUMN)),
                                Optional.empty())));
    }
}
