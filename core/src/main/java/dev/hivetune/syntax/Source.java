package dev.hivetune.syntax;

import dev.hivetune.api.PublicApi;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The text of one script, exactly as it was read, with the name that messages give it. */
@PublicApi(onlyMarkedMembers = true)
public final class Source {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final int MAX_LEAD_IN = 200;

    private final String name;
    private final String text;
    private final int[] lineStarts;

    /** The offsets of low surrogates, which do not count as columns. */
    private final int[] secondHalves;

    private final @Nullable Source host;
    private final IntUnaryOperator offsetInHost;

    @PublicApi
    public Source(String name, String text) {
        this(name, text, null, IntUnaryOperator.identity());
    }

    private Source(String name, String text, @Nullable Source host, IntUnaryOperator offsetInHost) {
        this.host = host;
        this.offsetInHost = offsetInHost;
        this.name = name;
        this.text = text;
        IntStream.Builder starts = IntStream.builder().add(text.startsWith(BYTE_ORDER_MARK) ? 1 : 0);
        IntStream.Builder halves = IntStream.builder();
        for (int offset = 0; offset < text.length(); offset++) {
            char character = text.charAt(offset);
            if (character == '\n' || (character == '\r' && !text.startsWith("\n", offset + 1))) {
                starts.add(offset + 1);
            } else if (Character.isLowSurrogate(character)) {
                halves.add(offset);
            }
        }
        this.lineStarts = starts.build().toArray();
        this.secondHalves = halves.build().toArray();
    }

    /** A script that is written somewhere in this file, as in a shell script. Its positions are the file's. */
    public Source embed(String script, IntUnaryOperator offsetHere) {
        return new Source(name, script, this, offsetHere);
    }

    /** The file that the user sees: this one, unless it is embedded in another. */
    public Source file() {
        return host == null ? this : host;
    }

    public int offsetInFile(int offset) {
        return offsetInHost.applyAsInt(offset);
    }

    /** A script may be pieced together in another order than the file's. Then only the span's start is given. */
    public Span spanInFile(Span span) {
        int start = offsetInFile(span.start());
        return span.end() == span.start()
                ? Span.at(start)
                : new Span(start, Math.max(start, offsetInFile(span.end() - 1) + 1));
    }

    @PublicApi
    public String name() {
        return name;
    }

    @PublicApi
    public String text() {
        return text;
    }

    @PublicApi
    public String text(Span span) {
        return text.substring(span.start(), span.end());
    }

    @PublicApi
    public Position position(int offset) {
        if (host != null) {
            return host.position(offsetInFile(offset));
        }
        int line = lineIndex(offset);
        int start = Math.min(lineStarts[line], offset);
        return new Position(name, line + 1, offset - start - (halvesBefore(offset) - halvesBefore(start)) + 1);
    }

    /** The line that holds an offset, without its line end. */
    public Span line(int offset) {
        int line = lineIndex(offset);
        int start = lineStarts[line];
        int end = line + 1 < lineStarts.length ? lineStarts[line + 1] : text.length();
        while (end > start && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
            end--;
        }
        return new Span(start, end);
    }

    /** What stands before an offset on its line, to lay out new text by. Of a very long line, only the last of it. */
    public Span leadIn(int offset) {
        return new Span(Math.min(offset, Math.max(line(offset).start(), offset - MAX_LEAD_IN)), offset);
    }

    /** The spaces and tabs that an offset's line starts with. */
    public Span indentation(int offset) {
        return blanksFrom(line(offset).start());
    }

    public Span blanksFrom(int start) {
        int end = start;
        while (text.startsWith(" ", end) || text.startsWith("\t", end)) {
            end++;
        }
        return new Span(start, end);
    }

    /** The line end in use at an offset: that of its line, or on the last line that of the one before. */
    public String lineEnd(int offset) {
        int next = Math.min(lineIndex(offset) + 1, lineStarts.length - 1);
        if (next == 0) {
            return "\n";
        }
        return text.substring(line(lineStarts[next - 1]).end(), lineStarts[next]);
    }

    private int lineIndex(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found >= 0 ? found : Math.max(0, -found - 2);
    }

    private int halvesBefore(int offset) {
        int found = Arrays.binarySearch(secondHalves, offset);
        return found >= 0 ? found : -found - 1;
    }
}
