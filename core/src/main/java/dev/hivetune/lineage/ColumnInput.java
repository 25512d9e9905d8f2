package dev.hivetune.lineage;

import dev.hivetune.catalog.TableName;

/**
 * A column that a value is made from.
 *
 * @param isCertain false where only missing DDL could tell whether this is the column meant
 */
record ColumnInput(LineageNode column, Derivation derivation, boolean isCertain) {
    static ColumnInput of(TableName table, String column) {
        return new ColumnInput(LineageNode.of(table, column), Derivation.STAR, true);
    }

    ColumnInput after(Derivation step) {
        return new ColumnInput(column, derivation.and(step), isCertain);
    }

    ColumnInput assumed() {
        return new ColumnInput(column, derivation, false);
    }

    /** One of the columns that a star took. */
    ColumnInput narrowedTo(String name) {
        return column.isAnyColumn() && derivation.compareTo(Derivation.COPY) <= 0
                ? new ColumnInput(LineageNode.of(column.table(), name), derivation, isCertain)
                : this;
    }
}
