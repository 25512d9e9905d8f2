package dev.hivetune.report;

import static java.util.stream.Collectors.joining;

import com.github.difflib.algorithm.Change;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A change as a patch for {@code git apply} or {@code patch -p1}. Its context has only lines that are known to be harmless. */
public final class UnifiedDiff {
    private static final int CONTEXT_LINES = 3;
    private static final String NO_LINE_END = "\n\\ No newline at end of file\n";

    private final List<String> old;
    private final List<String> changed;
    private final List<Change> changes;
    private final Secrets secrets;

    /** Where each old line starts, and then where the last ends. */
    private final int[] starts;

    public UnifiedDiff(Source before, String after) {
        this.old = lines(before.text());
        this.changed = lines(after);
        this.changes = LineDiff.between(old, changed);
        this.secrets = Secrets.in(before);
        this.starts = new int[old.size() + 1];
        for (int i = 0; i < old.size(); i++) {
            starts[i + 1] = starts[i] + old.get(i).length();
        }
    }

    /** The header is UTF-8, and {@code encoder} gives the hunks in the file's encoding. */
    public byte[] patch(String path, Function<String, byte[]> encoder) {
        ByteArrayOutputStream patch = new ByteArrayOutputStream();
        patch.writeBytes(("--- " + quoted("a/" + path) + "\n+++ " + quoted("b/" + path) + "\n")
                .getBytes(StandardCharsets.UTF_8));
        patch.writeBytes(encoder.apply(hunks()));
        return patch.toByteArray();
    }

    /** The first line that changes and holds a secret. No patch can do without it. */
    public Optional<Position> secretInChangedLine() {
        return changes.stream()
                .flatMapToInt(change -> IntStream.range(change.startOriginal, change.endOriginal))
                .filter(line -> secrets.holdsSecret(span(line)))
                .mapToObj(line -> secrets.source().position(starts[line]))
                .findFirst();
    }

    public String hunks() {
        StringBuilder text = new StringBuilder();
        int first = 0;
        for (int next = 1; next <= changes.size(); next++) {
            if (next == changes.size() || !areNear(changes.get(next - 1), changes.get(next))) {
                text.append(hunk(changes.subList(first, next)));
                first = next;
            }
        }
        return text.toString();
    }

    private boolean areNear(Change one, Change next) {
        int gap = next.startOriginal - one.endOriginal;
        return gap <= 2 * CONTEXT_LINES && harmlessLines(one.endOriginal, 1, gap) == gap;
    }

    /**
     * Both tools take a hunk for the end of the file if it has less context after it than before, and git also if it has
     * none. So where the next line cannot be shown, an empty one without a line end stands in. Git reads that as nothing,
     * and patch passes over it as fuzz.
     */
    private String hunk(List<Change> near) {
        Change first = near.get(0);
        int end = near.get(near.size() - 1).endOriginal;
        int after = harmlessLines(end, 1, CONTEXT_LINES);
        boolean reachesEnd = end + after == old.size();
        int before = harmlessLines(first.startOriginal - 1, -1, reachesEnd ? CONTEXT_LINES : after);
        boolean needsStandIn = after == 0 && !reachesEnd;
        StringBuilder body = new StringBuilder();
        int copied = first.startOriginal - before;
        int growth = 0;
        for (Change change : near) {
            body.append(marked(" ", old.subList(copied, change.startOriginal)))
                    .append(marked("-", old.subList(change.startOriginal, change.endOriginal)))
                    .append(marked("+", changed.subList(change.startRevised, change.endRevised)));
            growth += (change.endRevised - change.startRevised) - (change.endOriginal - change.startOriginal);
            copied = change.endOriginal;
        }
        body.append(needsStandIn ? NO_LINE_END : marked(" ", old.subList(end, end + after)));
        int count = before + (end - first.startOriginal) + (needsStandIn ? 1 : after);
        return "@@ -" + range(first.startOriginal - before, count) + " +"
                + range(first.startRevised - before, count + growth) + " @@\n" + body;
    }

    /** How many there are in a row from a line on, upward or downward. */
    private int harmlessLines(int from, int step, int most) {
        return (int) IntStream.iterate(
                        from,
                        line -> line >= 0 && line < old.size() && secrets.isHarmless(span(line)),
                        line -> line + step)
                .limit(most)
                .count();
    }

    private Span span(int line) {
        return new Span(starts[line], starts[line + 1]);
    }

    /** An empty range is named by the line before it. */
    private static String range(int start, int count) {
        return (count == 0 ? start : start + 1) + "," + count;
    }

    /** Each with its own line end, so that CRLF and a missing last one are part of what is compared. */
    private static List<String> lines(String text) {
        return Pattern.compile("(?<=\n)").splitAsStream(text).toList();
    }

    private static String marked(String sign, List<String> lines) {
        return lines.stream()
                .map(line -> sign + line + (line.endsWith("\n") ? "" : NO_LINE_END))
                .collect(joining());
    }

    /** Git reads a name in quotes with C's escapes, and any other up to a tab. */
    private static String quoted(String path) {
        String escaped = path.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\t", "\\t")
                .replace("\n", "\\n")
                .replace("\r", "\\r");
        if (!escaped.equals(path)) {
            return '"' + escaped + '"';
        }
        return path.contains(" ") ? path + "\t" : path;
    }
}
