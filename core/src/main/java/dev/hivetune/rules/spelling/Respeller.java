package dev.hivetune.rules.spelling;

import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.Typography;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads text as its author meant it, with any quote as a quote, and lists the edits that make Hive read it so. What
 * stands inside a string, a comment, a quoted name or a placeholder is never changed.
 */
final class Respeller {
    private static final Pattern UNTOUCHED = Pattern.compile(
            "--[^\\r\\n]*+|/\\*(?s:.*?)\\*/|`[^`]*+`|\\$\\{[^{}\\r\\n]*+}|\\$\\[[^]\\r\\n]*+]|\\{\\{[^{}\\r\\n]*+}}|\\{[%#][^{}]*+}");

    /** Not {@code #if}, {@code #set} or {@code #!}, which belong to a template engine or a shell. */
    private static final Pattern HASH_COMMENT = Pattern.compile("(#++)(?![\\p{Graph}])[^\\r\\n]*+");

    private static final Pattern WIDE_COMMENT = Pattern.compile("(－－)[^\\r\\n]*+");

    /** Inside a statement it may be two minus signs, unless it starts a line and a word follows that HiveQL cannot have. */
    private static final Pattern WIDE_COMMENT_INSIDE =
            Pattern.compile("(－－)(?=[\\h\\w.]*?[\\p{L}&&\\P{ASCII}])[^\\r\\n]*+");

    private static final Pattern COMMAND =
            Pattern.compile("(?i)(?:set|reset|add|delete\\s+(?:jar|file)|list|dfs|source)(?![\\w])|!");
    private static final Pattern SET_KEY = Pattern.compile("(?i)set[^=＝;；\\r\\n]*+[=＝]?");
    private static final Pattern VARIABLE_KEY = Pattern.compile("(?i)set[\\s\\h]++hivevar[:：]([^\\s=＝]++)\\h*+[=＝]");
    private static final Pattern QUOTED_VALUE =
            Pattern.compile("[ \\t]*+([‘’“”])[^‘’“”'\";\\r\\n]*+([‘’“”′″])(?=[ \\t]*+(?:[;；]|\\z))");
    private static final Pattern WIDE_END = Pattern.compile("；(?=[ \\t]*+(?:--|#|[\\r\\n]|\\z))");

    private static final Pattern WIDE_THEN_PLAIN_END = Pattern.compile("；\\s*+;");

    /** As in it's or don't: a letter before, and one of these endings after. */
    private static final Pattern APOSTROPHE = Pattern.compile("(?i)(?<=\\p{L})['’](?:s|t|d|m|re|ve|ll)\\b");

    private final Source source;
    private final String text;
    private final IntPredicate isInBrokenStatement;
    private final List<Repair> repairs = new ArrayList<>();
    private List<Edit> edits = new ArrayList<>();
    private @Nullable Set<String> bareVariables;
    private boolean atStart = true;
    private int statementStart;
    private int offset;

    Respeller(Source source, IntPredicate isInBrokenStatement) {
        this.source = source;
        this.text = source.text();
        this.isInBrokenStatement = isInBrokenStatement;
    }

    /** One for each statement that needs any edits. */
    List<Repair> repairs() {
        while (offset < text.length()) {
            step();
        }
        endStatement();
        return repairs;
    }

    private void step() {
        char next = text.charAt(offset);
        if (!atStart && (next == ' ' || Character.isLetter(next))) {
            offset++;
        } else if ("-/`${".indexOf(next) >= 0 && skip(UNTOUCHED)) {
            atStart &= next == '-' || next == '/';
        } else if ((next == '#' && atStart && comment(HASH_COMMENT)) || (next == '－' && wideComment())) {
            return;
        } else if (atStart && at(COMMAND).lookingAt()) {
            command();
        } else if (Typography.quote(next).isPresent()) {
            atStart = false;
            string(Typography.quote(next).orElseThrow());
        } else {
            String plain = respell(offset++);
            atStart &= plain.isBlank() || next == '\uFEFF';
            if (plain.equals(";")) {
                endStatement();
            }
        }
    }

    private boolean wideComment() {
        return atStart
                ? comment(WIDE_COMMENT)
                : source.indentation(offset).end() == offset && comment(WIDE_COMMENT_INSIDE);
    }

    private boolean comment(Pattern pattern) {
        Matcher comment = at(pattern);
        if (!comment.lookingAt()) {
            return false;
        }
        edits.add(new Edit(new Span(comment.start(1), comment.end(1)), "--"));
        offset = comment.end();
        return true;
    }

    /** A setting's value and a command's arguments are free text, in which only the end can be mistyped. */
    private void command() {
        atStart = false;
        Matcher key = at(SET_KEY);
        if (key.lookingAt()) {
            IntStream.range(offset, key.end()).forEach(this::respell);
            offset = key.end();
            Matcher value = at(QUOTED_VALUE);
            if (value.lookingAt() && assignsSql(key.group())) {
                String quote = String.valueOf(
                        Typography.quote(value.group(1).charAt(0)).orElseThrow());
                replace(value.start(1), quote);
                replace(value.start(2), quote);
            }
        }
        boolean isShell = text.startsWith("!", offset);
        int lineEnd = source.line(offset).end();
        while (offset < text.length() && text.charAt(offset) != ';' && !(isShell && offset >= lineEnd)) {
            char next = text.charAt(offset);
            if (next == '；' && !isShell && at(WIDE_END).lookingAt() && !endsOnLaterLine()) {
                return;
            }
            int closing = next == '\'' || next == '"'
                    ? straightEnd(next, source.line(offset).end())
                    : -1;
            if (closing >= 0 || next != '-' || !skip(UNTOUCHED)) {
                offset = Math.max(offset, closing) + 1;
            }
        }
        atStart = isShell;
    }

    /** Curly quotes around a value that is used inside a string are the user's data. */
    private boolean assignsSql(String key) {
        Matcher variable = VARIABLE_KEY.matcher(key);
        if (!variable.matches()) {
            return false;
        }
        if (bareVariables == null) {
            bareVariables = BareVariables.in(text);
        }
        return bareVariables.contains(variable.group(1));
    }

    /** The value goes on if the next line holds nothing but its semicolon. */
    private boolean endsOnLaterLine() {
        return at(WIDE_THEN_PLAIN_END).lookingAt();
    }

    private void string(char quote) {
        int start = offset;
        int lineEnd = source.line(start).end();
        boolean isStraight = text.charAt(start) == quote;
        if (isStraight
                && (straightEnd(quote, lineEnd) >= 0
                        || !isInBrokenStatement.test(start)
                        || !closeOnLine(quote, lineEnd))) {
            int end = straightEnd(quote, text.length());
            offset = end < 0 ? text.length() : end + 1;
        } else if (!isStraight && !closeOnLine(quote, lineEnd)) {
            // Where this string ends is a guess, so the rest of its line is left for the parser to report.
            offset = IntStream.range(start, lineEnd)
                    .filter(i -> text.charAt(i) == ';')
                    .findFirst()
                    .orElse(lineEnd);
        }
    }

    /** Ends the string at the next quote of its kind, whichever way that curls, and moves past it. */
    private boolean closeOnLine(char quote, int lineEnd) {
        List<Edit> inner = new ArrayList<>();
        for (int i = offset + 1; i < lineEnd; i += text.charAt(i) == '\\' ? 2 : 1) {
            if (!Typography.quote(text.charAt(i)).equals(Optional.of(quote))) {
                continue;
            }
            if (!APOSTROPHE
                    .matcher(text)
                    .region(i, lineEnd)
                    .useTransparentBounds(true)
                    .lookingAt()) {
                replace(offset, String.valueOf(quote));
                edits.addAll(inner);
                replace(i, String.valueOf(quote));
                offset = i + 1;
                return true;
            }
            if (text.charAt(i) == quote) {
                inner.add(new Edit(new Span(i, i + 1), "\\" + quote));
            }
        }
        return false;
    }

    private int straightEnd(char quote, int limit) {
        for (int i = offset + 1; i < limit; i += text.charAt(i) == '\\' ? 2 : 1) {
            if (text.charAt(i) == quote) {
                return i;
            } else if (text.startsWith("{{", i) || text.startsWith("${", i)) {
                // A template's call may use the string's own quotes.
                Matcher call = UNTOUCHED.matcher(text).region(i, limit);
                i = call.lookingAt() ? call.end() - 1 : i;
            }
        }
        return -1;
    }

    private String respell(int at) {
        String plain = Typography.plain(text.charAt(at)).orElse(text.substring(at, at + 1));
        replace(at, plain);
        return plain;
    }

    private void replace(int at, String plain) {
        if (!plain.equals(text.substring(at, at + 1))) {
            edits.add(new Edit(new Span(at, at + 1), plain));
        }
    }

    private void endStatement() {
        if (!edits.isEmpty()) {
            repairs.add(
                    new Repair(source, new Span(statementStart, Math.min(offset, text.length())), new Edits(edits)));
            edits = new ArrayList<>();
        }
        statementStart = offset;
        atStart = true;
    }

    private boolean skip(Pattern pattern) {
        Matcher found = at(pattern);
        boolean matches = found.lookingAt();
        offset = matches ? found.end() : offset;
        return matches;
    }

    private Matcher at(Pattern pattern) {
        return pattern.matcher(text).region(offset, text.length());
    }
}
