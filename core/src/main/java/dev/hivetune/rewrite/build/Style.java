package dev.hivetune.rewrite.build;

import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a script is written around one query block: letter case, indentation and line ends. */
public record Style(boolean upperKeywords, boolean upperFunctions, String indent, String lineEnd) {
    private static final Pattern TEMPLATE_PIECE = Pattern.compile("\\?|[a-z]+\\(|[^?]");
    private static final int LIST_WIDTH = 80;
    private static final int MOST_IN_A_COLUMN = 8;
    private static final int MAX_HANGING_MARGIN = 40;
    private static final int SAMPLE_LENGTH = 4000;

    /** One of the block's calls, if it has any, shows how the user writes functions. Many write grouping() in lower case only. */
    public static Style of(Source source, Relation.Block block) {
        Style plain = at(source, block.syntax().projection().span().start());
        return block.resultCalls().stream()
                .filter(call -> !call.name().equals("grouping"))
                .min(Comparator.comparing(call -> !call.distinct()))
                .map(call -> new Style(
                        plain.upperKeywords,
                        Character.isUpperCase(source.text().charAt(call.span().start())),
                        plain.indent,
                        plain.lineEnd))
                .orElse(plain);
    }

    /** For a place with no call at hand: functions are taken to be written as the keyword at the offset is. */
    public static Style at(Source source, int keyword) {
        boolean upper = Character.isUpperCase(source.text().charAt(keyword));
        return new Style(upper, upper, indentNear(source, keyword), source.lineEnd(keyword));
    }

    /** Fills each {@code ?} of a lower-case template, whose own words take the user's letter case. */
    public Sql sql(String template, Sql... arguments) {
        Sql result = Sql.of("");
        int next = 0;
        for (Matcher piece = TEMPLATE_PIECE.matcher(template); piece.find(); ) {
            String text = piece.group();
            // Hive 2 and 3 know grouping() in lower case only.
            boolean upper = text.length() > 1 ? upperFunctions && !text.equals("grouping(") : upperKeywords;
            result = text.equals("?")
                    ? result.then(arguments[next++])
                    : result.then(upper ? text.toUpperCase(Locale.ROOT) : text);
        }
        return result;
    }

    /** With commas: on one line if that is short, and otherwise one to a line. */
    public Sql list(List<Sql> items) {
        return Sql.list(items, LIST_WIDTH);
    }

    /** With commas: a few one to a line, and many side by side on as many lines as they need. */
    public Sql filled(List<Sql> items) {
        if (items.size() <= MOST_IN_A_COLUMN) {
            return list(items);
        }
        List<Sql> lines = new ArrayList<>();
        for (Sql item : items) {
            if (!lines.isEmpty()
                    && lines.get(lines.size() - 1).then(", ").then(item).fitsIn(LIST_WIDTH)) {
                lines.add(lines.remove(lines.size() - 1).then(", ").then(item));
            } else {
                lines.add(item);
            }
        }
        return Sql.column(lines);
    }

    /** A keyword, or a type's name. */
    public Sql word(String text) {
        return Sql.of(upperKeywords ? text.toUpperCase(Locale.ROOT) : text);
    }

    /** {@code expression AS name}, or the bare name where that is all the expression is. */
    public Sql aliased(Sql expression, Sql name) {
        return expression.equals(name) ? name : sql("? as ?", expression, name);
    }

    /** A FROM clause that reads a query. */
    public Sql from(Sql query, String alias) {
        return query.inParentheses(sql("from ("), indent, Sql.of(alias));
    }

    /** Puts SQL in a span's place, with its further lines under its first. */
    public Edit replace(Source source, Span span, Sql replacement) {
        return new Edit(span, replacement.render(Sql.blank(before(source, span.start())), lineEnd));
    }

    /** Puts SQL in a span's place, with its further lines level with the start of that line's text. */
    public Edit replaceAtMargin(Source source, Span span, Sql replacement) {
        return new Edit(span, replacement.render(marginOf(before(source, span.start())), lineEnd));
    }

    /** Puts a clause in a span's place, on lines of its own that are level with the block's start. */
    public Edit replaceClause(Source source, Span span, Sql clause, Select block) {
        String before = before(source, span.start());
        boolean startsLine = before.isBlank() || span.start() == block.span().start();
        String margin = startsLine
                ? Sql.blank(before)
                : marginFor(before(source, block.span().start()));
        int start = startsLine
                ? span.start()
                : span.start() - (before.length() - before.stripTrailing().length());
        int next = source.blanksFrom(span.end()).end();
        boolean sharesLine = next < source.line(span.end()).end()
                && span.end() < block.span().end();
        return new Edit(
                new Span(start, sharesLine ? next : span.end()),
                (startsLine ? "" : lineEnd + margin)
                        + clause.render(margin, lineEnd)
                        + (sharesLine ? lineEnd + margin : ""));
    }

    private String marginFor(String beforeBlock) {
        return beforeBlock.length() <= MAX_HANGING_MARGIN ? Sql.blank(beforeBlock) : marginOf(beforeBlock) + indent;
    }

    private static String before(Source source, int offset) {
        return source.text(source.leadIn(offset));
    }

    /** A tab or four spaces where the nearby lines use them, and otherwise two spaces. */
    private static String indentNear(Source source, int offset) {
        Span nearby = new Span(
                source.leadIn(Math.max(0, offset - SAMPLE_LENGTH)).start(),
                Math.min(source.text().length(), offset + SAMPLE_LENGTH));
        String smallest = source.text(nearby)
                .lines()
                .filter(line -> !line.isBlank())
                .map(Style::marginOf)
                .filter(margin -> margin.startsWith("\t") || margin.length() > 1)
                .min(Comparator.comparingInt(String::length))
                .orElse("");
        return smallest.startsWith("\t") ? "\t" : smallest.length() == 4 ? "    " : "  ";
    }

    private static String marginOf(String line) {
        return line.substring(0, line.length() - line.stripLeading().length());
    }
}
