package dev.hivetune.rewrite.print;

import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.build.JoinChange;
import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Prints a {@link JoinChange}. */
record JoinEdits(ScriptStatement statement, ColumnNames names) {
    List<Edit> of(JoinChange change) {
        if (change instanceof JoinChange.RemoveJoin removal) {
            return List.of(removal(removal));
        } else if (change instanceof JoinChange.GroupSources grouping) {
            return new GroupedSourceEdits(grouping, textIn(grouping.block())).edits();
        } else if (change instanceof JoinChange.SumProduct sum) {
            return List.of(sumOfProduct(sum));
        } else if (change instanceof JoinChange.SplitOr split) {
            return new SplitOrEdits(statement.bound(), split, names).edits();
        } else if (change instanceof JoinChange.AddBand band) {
            return band(band);
        } else if (change instanceof JoinChange.MoveJoins moves) {
            return new MovedJoinEdits(source(), moves).edits();
        } else if (change instanceof JoinChange.AddDistinct add) {
            Span first = add.block().syntax().items().get(0).span();
            return List.of(distinctBefore(first, add.block()));
        } else if (change instanceof JoinChange.RemoveDistinct remove) {
            return List.of(withoutDistinct(remove.block().syntax()));
        }
        return uniteAll(((JoinChange.UniteAll) change).union());
    }

    /** The comments on the join's own lines go with it, and those before it stay. */
    private Edit removal(JoinChange.RemoveJoin change) {
        if (Hints.of(change.block()).aboutInput().isPresent()) {
            throw new Unprintable("a hint may name the table that would go");
        }
        FromItem.Join join = change.join().syntax();
        Span gap = join.left().span().gapTo(join.right().span());
        List<Lexeme> between = Lexeme.in(source(), gap);
        if (join.span().start() != join.left().span().start()) {
            throw new Unprintable("the join stands in parentheses");
        }
        List<Lexeme> comments = between.stream()
                .takeWhile(lexeme -> lexeme.kind() == Lexeme.Kind.COMMENT)
                .toList();
        int end = join.span().end();
        if (comments.isEmpty()) {
            return new Edit(new Span(gap.start(), end), "");
        }
        // The line break after a comment must stay, so the one after the join goes.
        while (end < statement.syntax().span().end()
                && Character.isWhitespace(source().text().charAt(end))) {
            end++;
        }
        return new Edit(new Span(between.get(comments.size()).span().start(), end), "");
    }

    private Edit sumOfProduct(JoinChange.SumProduct change) {
        ExpressionText text = textIn(change.block());
        Style style = text.style();
        Sql sum = style.sql(
                "sum(?)",
                Sql.join(" * ", change.factors().stream().map(text::asOperand).toList()));
        Sql value = change.zeroIfNone() ? style.sql("coalesce(?, 0)", sum) : sum;
        return style.replace(
                source(),
                change.aggregate().span(),
                change.type()
                        .map(type -> style.sql("cast(? as ?)", value, style.word(type)))
                        .orElse(value));
    }

    private List<Edit> band(JoinChange.AddBand change) {
        ExpressionText text = textIn(change.block());
        Style style = text.style();
        NewColumn band = NewColumn.invented("range", "band");
        Name alias = FromClause.alias(change.ranges()).orElseThrow();
        Span old = GroupedSourceEdits.spanOf(change.ranges());
        Sql first = bandOf(change.low(), change, text);
        List<NewExpression> columns = new ArrayList<>();
        change.columns().forEach(column -> columns.add(NewExpression.kept(column)));
        columns.add(band);
        Sql copies = Sql.stack(List.of(
                Sql.of("-- No range touches more than two bands of " + change.width()
                        + (change.ofDates() ? " days." : ".")),
                style.sql("select ?", style.list(text.each(columns))),
                style.sql("from ?", Sql.copy(source(), old)),
                style.sql(
                        "lateral view explode(array(?, ? + 1)) ? as ?",
                        first,
                        first,
                        Sql.of(Names.absentFrom(source(), "range_bands")),
                        text.of(band))));
        Sql key = style.sql(
                "? = ? and ",
                bandOf(change.subject(), change, text),
                text.of(new NewExpression.Qualified(alias, band)));
        return List.of(
                style.replaceAtMargin(
                        source(), old, copies.inParentheses(Sql.of("("), style.indent(), names.spelling(alias))),
                style.replace(source(), Span.at(change.conjunct().span().start()), key));
    }

    /** DIV is exact, where {@code /} would round a large number to a double. */
    private static Sql bandOf(Expression value, JoinChange.AddBand change, ExpressionText text) {
        NewExpression number = change.ofDates()
                ? NewExpression.call("datediff", NewExpression.kept(value), new NewExpression.Text("1970-01-01"))
                : NewExpression.kept(value);
        return text.style().sql("? div ?", text.asOperand(number), Sql.of(String.valueOf(change.width())));
    }

    /** After the hint, if there is one, and on the line of SELECT. */
    private Edit distinctBefore(Span firstItem, Relation.Block block) {
        Select.Projection projection = block.syntax().projection();
        List<Lexeme> opening = Lexeme.in(source(), new Span(projection.span().start(), firstItem.start()));
        if (opening.stream()
                        .filter(lexeme -> lexeme.kind() == Lexeme.Kind.KEYWORD)
                        .count()
                != 1) {
            throw new Unprintable("one of its sides says SELECT ALL");
        }
        int end = projection
                .hint()
                .map(Select.Hint::span)
                .orElse(opening.get(0).span())
                .end();
        return textIn(block)
                .style()
                .replace(source(), Span.at(end), textIn(block).style().sql(" distinct"));
    }

    private Edit withoutDistinct(Select select) {
        Span opening = new Span(
                select.projection().span().start(), select.items().get(0).span().start());
        Span word = wordIn(opening, "distinct").orElseThrow();
        Span blanks = source().blanksFrom(word.end());
        boolean endsLine = blanks.end() == source().line(word.end()).end();
        return new Edit(endsLine ? withBlanksBefore(word).through(blanks) : word.through(blanks), "");
    }

    private List<Edit> uniteAll(Query.SetOperation union) {
        List<Edit> edits = new ArrayList<>();
        Query before = union.first();
        for (Query.SetOperation.Step step : union.steps()) {
            Span gap = before.span().gapTo(step.operand().span());
            if (!step.all()) {
                Span word = wordIn(gap, "union").orElseThrow();
                String all =
                        Style.at(source(), word.start()).word("all").lines().get(0);
                edits.add(wordIn(gap, "distinct")
                        .map(distinct -> new Edit(distinct, all))
                        .orElse(new Edit(Span.at(word.end()), " " + all)));
            }
            before = step.operand();
        }
        return edits;
    }

    private Optional<Span> wordIn(Span span, String word) {
        return Lexeme.stream(source(), span)
                .map(Lexeme::span)
                .filter(place -> source().text(place).equalsIgnoreCase(word))
                .findFirst();
    }

    private Span withBlanksBefore(Span span) {
        String before = source().text(source().leadIn(span.start()));
        return new Span(span.start() - (before.length() - before.stripTrailing().length()), span.end());
    }

    private ExpressionText textIn(Relation.Block block) {
        return new ExpressionText(source(), Style.of(source(), block), names);
    }

    private Source source() {
        return statement.source();
    }
}
