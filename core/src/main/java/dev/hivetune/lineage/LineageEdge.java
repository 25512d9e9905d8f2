package dev.hivetune.lineage;

import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.Position;
import java.util.Comparator;
import java.util.Optional;

/**
 * One table or column feeds another.
 *
 * @param place of the clause that writes the table, or of the select item that gives the column
 * @param isCertain false where a name had to be assumed for lack of DDL
 * @param through the temporary table that the statement reads in place of {@code from}
 */
public record LineageEdge(
        LineageNode from,
        LineageNode to,
        Position place,
        Derivation derivation,
        boolean isCertain,
        Optional<TableName> through) {
    static final Comparator<LineageEdge> BY_TARGET = Comparator.comparing(LineageEdge::to)
            .thenComparing(LineageEdge::from)
            .thenComparing(LineageEdge::place, TableWrite.IN_FILE_ORDER);

    /** Merges two edges that have the same ends and the same place. */
    LineageEdge and(LineageEdge other) {
        return new LineageEdge(
                from, to, place, derivation.and(other.derivation), isCertain || other.isCertain, through);
    }
}
