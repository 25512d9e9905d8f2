package dev.hivetune.plan;

/** The column that a name means, and how far away it was found. */
public record Reference(Column column, Reach reach) {
    public enum Reach {
        /** In the FROM clause of the name's own block. */
        INPUT,
        /** In its own block's select list. */
        RESULT,
        /** In an enclosing query: a correlation. */
        OUTER,
        /** Taken for an input, but only DDL could rule out a correlation. */
        INPUT_OR_OUTER
    }
}
