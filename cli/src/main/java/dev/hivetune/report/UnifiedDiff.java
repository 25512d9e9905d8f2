package dev.hivetune.report;

import static java.util.stream.Collectors.joining;

import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.Patch;
import java.util.List;
import java.util.regex.Pattern;

/** A change as a patch for {@code git apply} or {@code patch -p1}. */
public final class UnifiedDiff {
    private static final int CONTEXT_LINES = 3;
    private static final int HEADER_LINES = 2;

    private UnifiedDiff() {}

    /** The two lines that name the file. Git reads a name in quotes with C's escapes, and any other up to a tab. */
    public static String header(String path) {
        return "--- " + quoted("a/" + path) + "\n+++ " + quoted("b/" + path) + "\n";
    }

    public static String hunks(String before, String after) {
        List<String> old = lines(before);
        List<String> changed = lines(after);
        Patch<String> patch = Patch.generate(old, changed, LineDiff.between(old, changed));
        return UnifiedDiffUtils.generateUnifiedDiff("a", "b", old, patch, CONTEXT_LINES).stream()
                .skip(HEADER_LINES)
                .map(UnifiedDiff::terminated)
                .collect(joining());
    }

    /** Each with its own line end, so that CRLF and a missing last one are part of what is compared. */
    private static List<String> lines(String text) {
        return Pattern.compile("(?<=\n)").splitAsStream(text).toList();
    }

    private static String terminated(String line) {
        if (line.startsWith("@@")) {
            return line + "\n";
        }
        return line.endsWith("\n") ? line : line + "\n\\ No newline at end of file\n";
    }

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
