package dev.hivetune.plan.typed;

import dev.hivetune.hive.Term;

/** A query inside an expression, where a slot stands for it. It may read the slots of the rows around it. */
public sealed interface Subquery {
    QueryOutput query();

    record Scalar(QueryOutput query) implements Subquery {}

    record Exists(QueryOutput query) implements Subquery {}

    /** Whether the comparison holds for any row. The subject has the type of the query's one column. */
    record Any(Term subject, String comparison, QueryOutput query) implements Subquery {}
}
