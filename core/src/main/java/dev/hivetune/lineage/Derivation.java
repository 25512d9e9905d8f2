package dev.hivetune.lineage;

/** How a value comes from a column, from the least change to the most. A path has the greatest derivation of its steps. */
public enum Derivation {
    /** By stars alone, so it has that column's name too. */
    STAR,
    COPY,
    EXPRESSION,
    /** From several rows, by an aggregate or a window function. */
    AGGREGATE;

    Derivation and(Derivation other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
