package dev.hivetune.shell.client;

/** How a client comes to take a text otherwise than Hive's lexer does. */
enum Misreading {
    DROPPED_CODE("it drops the code that follows a --"),
    OTHER_END(
            "it would end the statement elsewhere, since it counts the quotes and ; in comments and strings its own way"),
    LONG_STRING("it may trim or drop the lines of a multi-line string"),
    COMMENT_FIRST("it refuses a comment that stands before SET, or alone"),
    UNFINISHED("on standard input, it runs only what ends with ; and a line end");

    private final String reason;

    Misreading(String reason) {
        this.reason = reason;
    }

    String reason() {
        return reason;
    }
}
