package dev.hivetune.verify.data;

import dev.hivetune.hive.HiveType;
import dev.hivetune.verify.table.InputTable;

/** Something that the generator chooses. Variables compare by identity. */
sealed interface Variable {
    /** One value of the row that one scan reads. */
    final class Cell implements Variable {
        final InputTable table;
        final int column;
        final QueryPart part;

        Cell(InputTable table, int column, QueryPart part) {
            this.table = table;
            this.column = column;
            this.part = part;
        }

        HiveType type() {
            return table.shape().type(column);
        }
    }

    /** Which operand of a union yields the row, or whether an outer join's other side or a subquery has one. */
    final class Switch implements Variable {
        static final int PRESENT = 0;
        static final int ABSENT = 1;

        final int positions;
        final boolean prefersFirst;

        Switch(int positions, boolean prefersFirst) {
            this.positions = positions;
            this.prefersFirst = prefersFirst;
        }
    }
}
