package dev.hivetune.rewrite.print;

import dev.hivetune.plan.Relation;
import dev.hivetune.rewrite.build.JoinChange;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.tree.FromItem;
import java.util.List;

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
            return new BandEdits(band, textIn(band.block())).edits();
        } else if (change instanceof JoinChange.MoveJoins moves) {
            return new MovedJoinEdits(source(), moves).edits();
        } else if (change instanceof JoinChange.AddDistinct add) {
            return List.of(new DistinctEdits(source()).addDistinct(add.block()));
        } else if (change instanceof JoinChange.RemoveDistinct remove) {
            return List.of(
                    new DistinctEdits(source()).removeDistinct(remove.block().syntax()));
        }
        return new DistinctEdits(source()).toUnionAll(((JoinChange.ToUnionAll) change).union());
    }

    /** The comments on the join's own lines go with it, and those before it stay. */
    private Edit removal(JoinChange.RemoveJoin change) {
        if (Hints.of(change.block()).aboutInput().isPresent()) {
            throw new Unprintable("a hint may name the table that would be removed");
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
        ExpressionPrinter text = textIn(change.block());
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

    private ExpressionPrinter textIn(Relation.Block block) {
        return new ExpressionPrinter(source(), Style.of(source(), block), names);
    }

    private Source source() {
        return statement.source();
    }
}
