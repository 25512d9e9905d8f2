package dev.hivetune.syntax;

import java.util.Locale;

/** How large a script may be. Past one of these it is refused before it can exhaust time or memory. */
public final class Limits {
    public static final int SCRIPT_BYTES = 64 << 20;

    /** Tokens, in all the statements that are parsed together. */
    public static final int TOKENS = 10_000_000;

    /** Of parentheses, brackets and CASE together. */
    public static final int NESTING = 500;

    /** In one chain such as {@code a + b + …}. AND and OR make lists, and do not count. */
    public static final int CHAINED_OPERATORS = 20_000;

    /** Tables, subqueries and lateral views in one FROM clause. */
    public static final int SOURCES = 1_000;

    public static final int STAR_COLUMNS = 100_000;

    /** In one file. Each holds on to its statement's plan until it is made, and makes the file longer. */
    public static final int REWRITES = 10_000;

    /** A tree takes 60 to 110 bytes for each token, and the rules need room beside it. */
    private static final int BYTES_FOR_A_TOKEN = 125;

    private Limits() {}

    /** In a heap that a tree nearly fills, Java collects garbage for minutes before it gives up. */
    public static int tokensThatFit() {
        return (int) Math.min(TOKENS, Runtime.getRuntime().maxMemory() / BYTES_FOR_A_TOKEN);
    }

    public static String exceeded(int limit, String counted) {
        return String.format(Locale.ROOT, "more than %,d %s", limit, counted);
    }
}
