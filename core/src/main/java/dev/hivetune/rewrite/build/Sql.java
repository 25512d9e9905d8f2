package dev.hivetune.rewrite.build;

import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A piece of SQL as lines, indented relative to its own start. A line break inside a string literal belongs to the
 * value, so it stays inside its line and is never indented.
 */
public record Sql(List<String> lines) {
    public static Sql of(String line) {
        return new Sql(List.of(line));
    }

    /** The user's text of a span that starts and ends between tokens. */
    public static Sql copy(Source source, Span span) {
        List<String> lines = new ArrayList<>();
        int lineStart = span.start();
        int gapStart = span.start();
        for (Lexeme lexeme : Lexeme.in(source, span)) {
            for (int offset = gapStart;
                    source.line(offset).end() < lexeme.span().start();
                    offset = lineStart) {
                int lineEnd = source.line(offset).end();
                lines.add(source.text().substring(lineStart, lineEnd));
                lineStart = lineEnd + source.lineEnd(offset).length();
            }
            gapStart = lexeme.span().end();
        }
        lines.add(source.text().substring(lineStart, span.end()));
        int margin = lines.stream()
                .skip(1)
                .filter(line -> !line.isBlank())
                .mapToInt(line -> line.length() - line.stripLeading().length())
                .reduce(span.start() - source.line(span.start()).start(), Math::min);
        return new Sql(IntStream.range(0, lines.size())
                .mapToObj(i -> i == 0
                        ? lines.get(i)
                        : lines.get(i).isBlank() ? "" : lines.get(i).substring(margin))
                .toList());
    }

    /** The same, with edits inside the span. */
    public static Sql copy(Source source, Span span, Edits edits) {
        // Padded to its old column, so that its further lines keep their place under it.
        String margin = " ".repeat(span.start() - source.leadIn(span.start()).start());
        Source edited = new Source(source.name(), margin + edits.applyTo(source, span));
        return copy(edited, new Span(margin.length(), edited.text().length()));
    }

    /** One to a line, with commas. */
    public static Sql column(List<Sql> items) {
        return stack(IntStream.range(0, items.size())
                .mapToObj(i -> items.get(i).then(i + 1 < items.size() ? "," : ""))
                .toList());
    }

    /** With commas: on one line if that is no wider than {@code width}, and otherwise one to a line. */
    public static Sql list(List<Sql> items, int width) {
        Sql line = join(", ", items);
        return line.fitsIn(width) ? line : column(items);
    }

    /** One below the other. */
    public static Sql stack(List<Sql> pieces) {
        return new Sql(pieces.stream().flatMap(piece -> piece.lines.stream()).toList());
    }

    /** One after the other. */
    public static Sql join(String separator, List<Sql> pieces) {
        if (pieces.stream().allMatch(piece -> piece.lines.size() == 1)) {
            return of(String.join(separator, stack(pieces).lines));
        }
        return pieces.stream()
                .reduce((left, right) -> left.then(separator).then(right))
                .orElseThrow();
    }

    public Sql then(String text) {
        return then(of(text));
    }

    /** Continues the last line. The further lines of {@code next} stay under its first. */
    public Sql then(Sql next) {
        List<String> joined = new ArrayList<>(lines);
        String last = joined.remove(joined.size() - 1);
        joined.add(last + next.lines.get(0));
        if (next.lines.size() > 1) {
            joined.addAll(new Sql(next.lines.subList(1, next.lines.size())).indent(blank(last)).lines);
        }
        return new Sql(List.copyOf(joined));
    }

    /** As a subquery: on lines of its own between {@code opening}, which ends in a parenthesis, and its alias. */
    public Sql inParentheses(Sql opening, String indent, Sql alias) {
        return stack(List.of(opening, indent(indent), of(") ").then(alias)));
    }

    /** This text of a condition, in parentheses if it is an OR that has none. */
    public Sql asOperandOfAnd(Expression condition) {
        return condition instanceof Expression.Operation operation && operation.operator() == Operator.OR
                ? of("(").then(this).then(")")
                : this;
    }

    public Sql indent(String margin) {
        return new Sql(lines.stream()
                .map(line -> line.isEmpty() ? line : margin + line)
                .toList());
    }

    public boolean fitsIn(int width) {
        return lines.size() == 1 && lines.get(0).length() <= width;
    }

    /** The text to put where a line has reached {@code margin}. */
    public String render(String margin, String lineEnd) {
        String text = String.join(lineEnd, indent(margin).lines);
        return lines.get(0).isEmpty() ? text : text.substring(margin.length());
    }

    /** White space as wide as the text, with its tabs. */
    static String blank(String text) {
        return text.replaceAll("[^\t]", " ");
    }
}
