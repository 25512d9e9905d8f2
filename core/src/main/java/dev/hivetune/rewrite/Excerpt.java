package dev.hivetune.rewrite;

import static java.util.stream.Collectors.joining;

import dev.hivetune.plan.Relation;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import java.util.List;
import java.util.stream.Stream;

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

    public static String of(ScriptStatement statement, Expression expression) {
        return of(statement.source(), expression.span());
    }

    public static String of(Source source, List<Expression> expressions) {
        return expressions.stream()
                .map(expression -> of(source, expression.span()))
                .collect(joining(", "));
    }

    /** The name of the first table or CTE that a relation reads. */
    public static String firstTableOf(Relation input) {
        return input.descendants().stream()
                .map(part -> part instanceof Relation.Scan scan
                        ? scan.syntax()
                        : part instanceof Relation.Nested nested ? nested.syntax() : null)
                .flatMap(syntax -> syntax instanceof FromItem.TableReference table
                        ? Stream.of(table.name().name().text())
                        : Stream.empty())
                .findFirst()
                .orElse("input");
    }
}
