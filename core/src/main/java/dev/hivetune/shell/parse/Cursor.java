package dev.hivetune.shell.parse;

import dev.hivetune.syntax.Span;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place in shell code: in the file itself, or in what is left between two backticks once their escapes are gone. */
final class Cursor {
    private static final int MAX_DEPTH = 200;

    /** Each takes some 115 bytes until its outermost command has been followed, and they must fit in a gigabyte. */
    private static final int MAX_PARTS = 6_000_000;

    private final String file;
    private final String text;
    private final IntUnaryOperator inFile;
    private final int backticks;
    private int position;
    private int limit;
    private int depth;
    private int parts;

    private Cursor(String file, String text, IntUnaryOperator inFile, int backticks, int depth) {
        this.file = file;
        this.text = text;
        this.inFile = inFile;
        this.backticks = backticks;
        this.depth = depth;
        this.limit = text.length();
    }

    static Cursor over(String file) {
        Cursor cursor = new Cursor(file, file, IntUnaryOperator.identity(), 0, 0);
        if (file.indexOf('\n') < 0 && file.indexOf('\r') >= 0) {
            throw cursor.error(0, "its lines end with CR alone");
        }
        cursor.accept("\uFEFF");
        return cursor;
    }

    /** {@code starts} has a position here for each character of {@code code}, and one for its end. */
    Cursor inBackticks(String code, int[] starts) {
        return new Cursor(file, code, index -> inFile.applyAsInt(starts[index]), backticks + 1, depth);
    }

    String file() {
        return file;
    }

    int backticks() {
        return backticks;
    }

    int position() {
        return position;
    }

    boolean atEnd() {
        return position >= limit;
    }

    /** A Windows checkout ends lines with CRLF, which counts as one line feed. Past the end comes NUL. */
    char peek() {
        return at("\r\n") ? '\n' : peek(0);
    }

    char peek(int ahead) {
        return position + ahead < limit ? text.charAt(position + ahead) : '\0';
    }

    char next() {
        char character = peek();
        position = Math.min(limit, position + (at("\r\n") ? 2 : 1));
        return character;
    }

    boolean at(String expected) {
        return text.startsWith(expected, position) && position + expected.length() <= limit;
    }

    boolean at(Pattern pattern) {
        return pattern.matcher(text).region(position, limit).lookingAt();
    }

    boolean accept(String expected) {
        boolean found = at(expected);
        position += found ? expected.length() : 0;
        return found;
    }

    Optional<Matcher> accept(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(position, limit);
        if (!matcher.lookingAt()) {
            return Optional.empty();
        }
        position = matcher.end();
        return Optional.of(matcher);
    }

    void expect(String token) {
        if (!accept(token)) {
            throw error(position, "'" + token + "' is missing");
        }
    }

    /** A backslash at the end of a line joins it to the next. */
    boolean acceptContinuation() {
        return accept("\\\n") || accept("\\\r\n");
    }

    String textFrom(int start) {
        return text.substring(start, position);
    }

    Span spanFrom(int start) {
        return new Span(inFile.applyAsInt(start), inFile.applyAsInt(position));
    }

    /** Reads an earlier stretch as if the text ended with it, and comes back. */
    <T> T reread(int start, int end, Supplier<T> reading) {
        int oldPosition = position;
        int oldLimit = limit;
        position = start;
        limit = end;
        T result = reading.get();
        position = oldPosition;
        limit = oldLimit;
        return result;
    }

    <T> T nested(Supplier<T> reading) {
        if (++depth > MAX_DEPTH) {
            throw pastLimit(MAX_DEPTH, "levels of nesting in a shell script");
        }
        T result = reading.get();
        depth--;
        return result;
    }

    void countPart() {
        if (++parts > MAX_PARTS) {
            throw pastLimit(MAX_PARTS, "words, variables and escapes in one shell command; split it");
        }
    }

    void startCountingParts() {
        parts = 0;
    }

    UnreadableException pastLimit(int limit, String counted) {
        return UnreadableException.pastLimit(inFile.applyAsInt(position), limit, counted);
    }

    UnreadableException error(int at, String message) {
        return new UnreadableException(inFile.applyAsInt(at), message);
    }
}
