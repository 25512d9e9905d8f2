package dev.hivetune.lineage;

import dev.hivetune.catalog.TableName;
import java.util.Comparator;
import java.util.Optional;

/** A permanent table or view, or one of its columns. */
public record LineageNode(TableName table, Optional<String> column) implements Comparable<LineageNode> {
    /** Stands for the columns of a table without DDL that a star takes, whichever they are. */
    public static final String ANY_COLUMN = "*";

    private static final Comparator<LineageNode> BY_NAME = Comparator.comparing(
                    (LineageNode node) -> node.table.database())
            .thenComparing(node -> node.table.name())
            .thenComparing(node -> node.column.orElse(""));

    public static LineageNode of(TableName table) {
        return new LineageNode(table, Optional.empty());
    }

    public static LineageNode of(TableName table, String column) {
        return new LineageNode(table, Optional.of(column));
    }

    public boolean isAnyColumn() {
        return column.filter(ANY_COLUMN::equals).isPresent();
    }

    @Override
    public int compareTo(LineageNode other) {
        return BY_NAME.compare(this, other);
    }

    @Override
    public String toString() {
        return table + column.map(name -> "." + name).orElse("");
    }
}
