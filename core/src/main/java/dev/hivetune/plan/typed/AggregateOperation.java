package dev.hivetune.plan.typed;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import java.util.List;

/** One of the few operations over several rows, to which all of Hive's aggregate and window functions are reduced. */
public record AggregateOperation(Kind kind, List<Term> arguments, boolean distinct, HiveType type) {
    public enum Kind {
        /** Of the rows, or of those where the argument is not NULL. */
        COUNT,
        /** Wraps around for integers, and is NULL for a decimal that the type cannot hold. */
        SUM,
        MIN,
        MAX,
        VAR_POP,
        VAR_SAMP,
        /** The values that are not NULL; never NULL itself. With {@code distinct}, the first of each. */
        LIST,
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        PERCENT_RANK,
        CUME_DIST,
        NTILE,
        LEAD,
        LAG,
        FIRST_VALUE,
        LAST_VALUE,
        FIRST_NOT_NULL,
        LAST_NOT_NULL
    }

    static AggregateOperation of(Kind kind, HiveType type, Term... arguments) {
        return new AggregateOperation(kind, List.of(arguments), false, type);
    }
}
