package dev.hivetune.syntax.parse;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.syntax.tree.Utility;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;

/** Reads the statements that Hive hands to a command processor instead of its parser: SET, ADD JAR, dfs and so on. */
final class Commands {
    private static final Pattern SET = Pattern.compile("(?is)set\\s+([^=]*?)\\s*(?:=(.*))?");
    private static final Pattern RESET = Pattern.compile("(?is)reset(\\s.*)?");

    private static final Pattern ADD = Pattern.compile("(?is)add\\s+(jar|file|archive)s?\\s+(.+)");
    private static final Pattern PATH = Pattern.compile("'([^']*)'|\"([^\"]*)\"|(\\S+)");

    private Commands() {}

    static Optional<Utility> utility(String command) {
        Matcher add = ADD.matcher(command);
        if (!add.matches()) {
            return Optional.empty();
        }
        List<String> paths = PATH.matcher(add.group(2))
                .results()
                .map(path -> Objects.requireNonNullElse(
                        path.group(1), Objects.requireNonNullElse(path.group(2), path.group())))
                .toList();
        return Optional.of(new Utility.AddResources(add.group(1).equalsIgnoreCase("jar"), paths));
    }

    /** Reads it to its end, if the statement that the lexer stands at is one. */
    static Optional<Statement> at(Token first, Source source, StatementLexer lexer) {
        if (!StatementKinds.startsCommand(first)) {
            return Optional.empty();
        }
        Statement command = read(source, first.getStartIndex());
        lexer.skipTo(command.span().end());
        return Optional.of(command);
    }

    /** The command that starts at an offset. It ends at a semicolon; a shell escape also at the end of its line. */
    private static Statement read(Source source, int start) {
        String text = source.text();
        boolean shell = text.charAt(start) == '!';
        StringBuilder content = new StringBuilder();
        int end = start;
        int offset = start;
        while (offset < text.length() && text.charAt(offset) != ';' && !(shell && isLineEnd(text.charAt(offset)))) {
            if (!shell && text.startsWith("--", offset)) {
                offset = source.line(offset).end();
                continue;
            }
            int next = endOfPiece(source, offset);
            content.append(text, offset, next);
            end = Character.isWhitespace(text.charAt(offset)) ? end : next;
            offset = next;
        }
        return classify(new Span(start, end), content.toString().strip());
    }

    /** A quoted piece is kept whole, with any semicolon in it. A quote that its line does not close is a letter. */
    private static int endOfPiece(Source source, int start) {
        String text = source.text();
        char first = text.charAt(start);
        if (first == '\\') {
            return Math.min(start + 2, text.length());
        }
        if (first == '\'' || first == '"') {
            int lineEnd = source.line(start).end();
            for (int offset = start + 1; offset < lineEnd; offset += text.charAt(offset) == '\\' ? 2 : 1) {
                if (text.charAt(offset) == first) {
                    return offset + 1;
                }
            }
        }
        return start + 1;
    }

    private static Statement classify(Span span, String content) {
        Matcher set = SET.matcher(content);
        if (set.matches()) {
            return new Statement.SetVariable(
                    span, set.group(1), Optional.ofNullable(set.group(2)).map(String::strip));
        }
        if (RESET.matcher(content).matches()) {
            return new Statement.Reset(
                    span, Pattern.compile("\\s+").splitAsStream(content).skip(1).toList());
        }
        return new Statement.Opaque(span);
    }

    private static boolean isLineEnd(char character) {
        return character == '\n' || character == '\r';
    }
}
