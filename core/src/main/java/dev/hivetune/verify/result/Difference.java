package dev.hivetune.verify.result;

import dev.hivetune.hive.HiveType;
import java.util.Optional;

/**
 * The first thing on which two scripts disagree. A side is empty where that script has no such result or table.
 *
 * @param subject such as "result 2" or "table dw.users"
 */
public record Difference(String subject, Kind kind, Optional<Output> first, Optional<Output> second) {
    public enum Kind {
        ROWS,
        ORDER,
        /** The number of columns or their types, with the same rows. */
        COLUMNS,
        EXISTENCE
    }

    public boolean isOnlyInPrecision() {
        return kind == Kind.COLUMNS
                && Outcome.haveTypes(
                        first.orElseThrow().shape(), second.orElseThrow().shape(), Difference::areAlikeButForPrecision);
    }

    private static boolean areAlikeButForPrecision(HiveType one, HiveType other) {
        return one.equals(other)
                || (one.is(HiveType.Kind.DECIMAL) && other.is(HiveType.Kind.DECIMAL) && one.scale() == other.scale());
    }

    public boolean inRows() {
        return kind == Kind.ROWS || kind == Kind.ORDER;
    }
}
