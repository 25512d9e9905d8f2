package dev.hivetune.lineage;

import dev.hivetune.syntax.Position;

/**
 * A statement names a column, in any clause: directly, or under the same name through stars.
 *
 * @param statement where the statement starts
 * @param place of the name
 * @param isCertain false if the name may as well mean another table's column
 */
public record ColumnUse(LineageNode column, Position statement, Position place, boolean isCertain) {}
