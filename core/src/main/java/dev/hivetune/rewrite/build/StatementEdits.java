package dev.hivetune.rewrite.build;

import static java.util.stream.Collectors.joining;

import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Adds whole statements next to one of the user's, on lines of their own and in the user's letter case. */
public record StatementEdits(Source source, Span statement) {
    private static final Pattern BLANKS = Pattern.compile("(?:\\s++|--[^\\r\\n]*+|/\\*(?s:.*?)\\*/)*+;");
    private static final Pattern COMMENT = Pattern.compile("[ \\t]*+(?:--[^\\r\\n]*+)?+(?=[\\r\\n]|\\z)");

    private static final Pattern MAY_END_A_STRING = Pattern.compile("[^'\"`]*+['\"`].*;");

    /** Whether an edit is one of these, and none of the statement's own text. */
    public static boolean addsStatements(Edit edit, Span statement) {
        return edit.span().start() == edit.span().end()
                && !statement.overlaps(edit.span())
                && edit.replacement().stripTrailing().endsWith(";");
    }

    public Style style() {
        return Style.at(source, statement.start());
    }

    /** Above the comments that stand right over the statement, which are about it and not about the new ones. */
    public Edit before(List<Sql> statements) {
        String margin = margin();
        int start = statement.start();
        if (startsLine()) {
            start = source.line(start).start();
            while (start > 1 && isComment(source.line(start - 1))) {
                start = source.line(start - 1).start();
            }
            // Comments at the very top are about the whole file, unless they suppress a finding.
            if (source.position(start).line() == 1
                    && !source.text(new Span(start, statement.start())).contains("hivetune:")) {
                start = source.line(statement.start()).start();
            }
        }
        String lineEnd = source.lineEnd(statement.start());
        return new Edit(
                Span.at(start),
                statements.stream()
                        .map(added -> margin + added.render(margin, lineEnd) + ";" + lineEnd)
                        .collect(joining()));
    }

    /** Past the semicolon, which is added if it is missing, and past a comment on the same line. */
    public Edit after(List<Sql> statements) {
        String margin = margin();
        String lineEnd = source.lineEnd(statement.end());
        String added = statements.stream()
                .map(next -> lineEnd + margin + next.render(margin, lineEnd) + ";")
                .collect(joining());
        Matcher semicolon = from(BLANKS, statement.end());
        if (!semicolon.lookingAt()) {
            return new Edit(Span.at(statement.end()), ";" + added);
        }
        Matcher rest = from(COMMENT, semicolon.end());
        return new Edit(Span.at(rest.lookingAt() ? rest.end() : semicolon.end()), added);
    }

    private Matcher from(Pattern pattern, int offset) {
        return pattern.matcher(source.text()).region(offset, source.text().length());
    }

    /** A line with a quote and then a semicolon may be the end of the previous statement's last string instead. */
    private boolean isComment(Span line) {
        String text = source.text(line);
        return text.stripLeading().startsWith("--")
                && !MAY_END_A_STRING.matcher(text).lookingAt();
    }

    private boolean startsLine() {
        return source.indentation(statement.start()).end() == statement.start();
    }

    private String margin() {
        return startsLine() ? source.text(source.indentation(statement.start())) : "";
    }
}
