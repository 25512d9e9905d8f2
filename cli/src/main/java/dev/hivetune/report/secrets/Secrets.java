package dev.hivetune.report.secrets;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.Settings;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The only way from a file's text into a message or a page. Every line end stays, so lines keep their numbers. */
public final class Secrets {
    /** A part of a line, as it may be shown: what stands before a place, and from there on. */
    public record Quotation(String before, String after) {
        public String text() {
            return before + after;
        }
    }

    private static final String MASK = "•••";
    private static final int NAME_DIGEST_BYTES = 2;
    private static final Pattern LINE = Pattern.compile("[^\\r\\n]++");

    /** They cannot be seen, or they reorder the text around them, so that a diff would not show what Hive reads. */
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\u202A-\\u202E\\u2066-\\u2069&&[^\\t\\r\\n]]");

    public static final Secrets NONE = in(new Source("", ""));

    private final Source source;
    private final Lazy<ClassifiedFile> classified;

    /** Of this file, and of those whose text may turn up in what is said about it. */
    private final List<Lazy<ClassifiedFile>> related;

    private Secrets(Source source, List<Source> others) {
        this.source = source;
        this.classified = new Lazy<>(() -> ClassifiedFile.of(source));
        this.related = Stream.concat(
                        Stream.of(classified), others.stream().map(other -> new Lazy<>(() -> ClassifiedFile.of(other))))
                .toList();
    }

    public static Secrets in(Source file) {
        return new Secrets(file, List.of());
    }

    /** For a script that is run: what is said of it may quote the other scripts, and the values that its session starts with. */
    public static Secrets in(Source file, List<Source> others, Settings session) {
        Source values =
                new Source("", assignments("", session.configuration()) + assignments("hivevar:", session.variables()));
        return new Secrets(
                file, Stream.concat(others.stream(), Stream.of(values)).toList());
    }

    /** Reads each file once, however often it is asked for. */
    public static Function<Source, Secrets> byFile() {
        Map<Source, Secrets> read = new HashMap<>();
        return file -> read.computeIfAbsent(file, Secrets::in);
    }

    public Source source() {
        return source;
    }

    /**
     * The statement around an offset, as far as it is on that line and within {@code reach} characters. Empty where the
     * offset is in a shell's own text.
     */
    public Optional<Quotation> quote(int offset, int reach) {
        ClassifiedFile file = classified.get();
        Span line = source.line(offset);
        int at = Math.max(line.start(), Math.min(offset, line.end()));
        int start = at;
        while (start > line.start() && !startsQuotation(start, at) && start > at - reach) {
            start--;
        }
        int end = at;
        while (end < line.end() && !endsQuotation(end, at) && end < at + reach) {
            end++;
        }
        if (start == end
                && file.shell().get(Math.min(at, Math.max(0, source.text().length() - 1)))) {
            return Optional.empty();
        }
        String lead = start == source.indentation(at).end() && start - line.start() <= reach
                ? source.text(source.indentation(at))
                : start > line.start() && !startsQuotation(start, at) ? "…" : "";
        // A place inside hidden text is shown at the start of its mask.
        int caret = at;
        while (caret > start && file.hidden().get(caret) && file.hidden().get(caret - 1)) {
            caret--;
        }
        return Optional.of(new Quotation(
                lead + shown(new Span(start, caret)),
                shown(new Span(caret, end)) + (end < line.end() && !endsQuotation(end, at) ? "…" : "")));
    }

    /** A text that was made from the script: a message, or a side of a diff. */
    public String hiddenIn(String text) {
        return masked(text, found(text, SecretMarks.Level.DOUBTFUL));
    }

    /** For a text that is of no use without the script's paths and values. It loses only what is known to be secret. */
    public String surelyHiddenIn(String text) {
        return masked(text, found(text, SecretMarks.Level.SECRET));
    }

    /**
     * For the names of tables, where only the arguments of a template can be a secret, as in <code>{{ db(key='…') }}.orders</code>.
     * A few digits of a digest follow the mask, so that two such tables stay two.
     */
    public static String hiddenInNames(String text) {
        if (!Placeholders.occurIn(text)) {
            return text;
        }
        Source source = new Source("", text);
        SecretMarks marks = new SecretMarks(source);
        Placeholders.spansIn(source, new Span(0, text.length())).forEach(new SqlScanner(source, marks)::template);
        return new Edits(marks.marks().stream()
                        .filter(mark -> mark.level() == SecretMarks.Level.SECRET)
                        .map(mark -> new Edit(
                                mark.span(),
                                MASK
                                        + HexFormat.of()
                                                .formatHex(Sha256.of(source.text(mark.span())), 0, NAME_DIGEST_BYTES)))
                        .toList())
                .applyTo(source);
    }

    /** Whether all of a line is known to be harmless. */
    public boolean isHarmless(Span line) {
        return classified.get().hidden().get(line.start(), line.end()).isEmpty() && !holdsSecret(line);
    }

    /** Whether a line has a secret in its SQL, or a word of the shell's that may be one. */
    public boolean holdsSecret(Span line) {
        ClassifiedFile file = classified.get();
        BitSet shell = file.shell().get(line.start(), line.end());
        for (int start = shell.nextSetBit(0); start >= 0; start = shell.nextSetBit(shell.nextClearBit(start))) {
            if (!ShellWords.areHarmless(
                    source, new Span(line.start() + start, line.start() + shell.nextClearBit(start)))) {
                return true;
            }
        }
        return !file.secret().get(line.start(), line.end()).isEmpty();
    }

    public static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll("\uFFFD");
    }

    private boolean startsQuotation(int offset, int place) {
        ClassifiedFile file = classified.get();
        return file.starts().get(offset)
                || file.shell().get(offset - 1)
                || (offset < place && file.ends().get(offset));
    }

    private boolean endsQuotation(int offset, int place) {
        ClassifiedFile file = classified.get();
        return file.shell().get(offset)
                || (offset > place && file.starts().get(offset))
                || (file.ends().get(offset) && !file.starts().get(offset));
    }

    /** A value that is secret in one place is so in all. */
    private String shown(Span span) {
        String text = source.text(span);
        BitSet hidden = classified.get().hidden().get(span.start(), span.end());
        hidden.or(classified.get().values().in(text, SecretMarks.Level.SECRET));
        return masked(text, hidden);
    }

    private BitSet found(String text, SecretMarks.Level least) {
        BitSet hidden = new BitSet();
        SecretPattern.secretsIn(text).forEach(span -> hidden.set(span.start(), span.end()));
        related.forEach(file -> hidden.or(file.get().values().in(text, least)));
        return hidden;
    }

    private static String masked(String text, BitSet hidden) {
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(copied)) {
            masked.append(text, copied, start);
            copied = hidden.nextClearBit(start);
            masked.append(LINE.matcher(text.substring(start, copied)).replaceAll(MASK));
        }
        return printable(masked.append(text, copied, text.length()).toString());
    }

    private static String assignments(String namespace, Map<String, String> values) {
        return values.entrySet().stream()
                .map(entry -> "set " + namespace + entry.getKey() + "=" + entry.getValue() + "\n;\n")
                .collect(joining());
    }
}
