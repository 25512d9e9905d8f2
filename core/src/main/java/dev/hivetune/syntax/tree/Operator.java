package dev.hivetune.syntax.tree;

/** What an {@link Expression.Operation} does. {@code x NOT IN …} and its like are NOT around the plain form. */
public enum Operator {
    /** Two or more operands. */
    OR,
    /** Two or more operands. */
    AND,
    NOT,
    EQUAL,
    NOT_EQUAL,
    NULL_SAFE_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    IS_NULL,
    IS_TRUE,
    IS_FALSE,
    LIKE,
    /** The subject, then the patterns. */
    LIKE_ANY,
    /** The subject, then the patterns. */
    LIKE_ALL,
    RLIKE,
    /** The subject, the lower bound, the upper bound. */
    BETWEEN,
    /** The subject, then the list. */
    IN,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    INTEGER_DIVIDE,
    MODULO,
    CONCATENATE,
    BIT_AND,
    BIT_OR,
    BIT_XOR,
    BIT_NOT,
    NEGATIVE,
    POSITIVE,
    /** {@code array[index]} or {@code map[key]}. */
    INDEX,
    /** {@code (a, b)}. */
    ROW;

    /** Whether it compares its operands, and so gives them one type. */
    public boolean compares() {
        return switch (this) {
            case EQUAL, NOT_EQUAL, NULL_SAFE_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, BETWEEN, IN -> true;
            default -> false;
        };
    }
}
