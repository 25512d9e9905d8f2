package dev.hivetune.rewrite;

import static java.util.stream.Collectors.joining;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;

/** The user's own text, as it fits into a message of one line. */
public final class Excerpt {
    private static final int MAX_LENGTH = 80;

    private Excerpt() {}

    /** Without comments, and with one space wherever tokens stood apart. */
    public static String whole(Source source, Span span) {
        StringBuilder text = new StringBuilder();
        int end = span.start();
        for (Lexeme lexeme : Lexeme.in(source, span)) {
            if (lexeme.kind() != Lexeme.Kind.COMMENT) {
                text.append(lexeme.span().start() > end ? " " : "").append(source.text(lexeme.span()));
                end = lexeme.span().end();
            }
        }
        return text.toString();
    }

    public static String of(Source source, Span span) {
        String line = whole(source, span).replaceAll("\\p{Cc}+", " ");
        return line.codePointCount(0, line.length()) <= MAX_LENGTH
                ? line
                : line.substring(0, line.offsetByCodePoints(0, MAX_LENGTH)) + "…";
    }

    public static String of(Source source, List<Expression> expressions) {
        return expressions.stream()
                .map(expression -> of(source, expression.span()))
                .collect(joining(", "));
    }
}
