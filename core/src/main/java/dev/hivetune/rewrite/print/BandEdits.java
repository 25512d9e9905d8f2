package dev.hivetune.rewrite.print;

import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.build.JoinChange;
import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayList;
import java.util.List;

/** Prints a {@link JoinChange.AddBand}. */
record BandEdits(JoinChange.AddBand change, ExpressionPrinter text) {
    List<Edit> edits() {

        Style style = text.style();
        NewColumn band = NewColumn.invented("range", "band");
        Name alias = FromClause.alias(change.ranges()).orElseThrow();
        Span old = GroupedSourceEdits.spanOf(change.ranges());
        Sql first = bandOf(change.low());
        List<NewExpression> columns = new ArrayList<>();
        change.columns().forEach(column -> columns.add(NewExpression.kept(column)));
        columns.add(band);
        Sql copies = Sql.stack(List.of(
                Sql.of("-- No range touches more than two bands of " + change.width()
                        + (change.ofDates() ? " days." : ".")),
                style.sql("select ?", style.list(text.each(columns))),
                style.sql("from ?", Sql.copy(text.source(), old)),
                style.sql(
                        "lateral view explode(array(?, ? + 1)) ? as ?",
                        first,
                        first,
                        Sql.of(Names.absentFrom(text.source(), "range_bands")),
                        text.of(band))));
        Sql key = style.sql("? = ? and ", bandOf(change.subject()), text.of(new NewExpression.Qualified(alias, band)));
        return List.of(
                style.replaceAtMargin(
                        text.source(),
                        old,
                        copies.inParentheses(
                                Sql.of("("), style.indent(), text.names().spelling(alias))),
                style.replace(text.source(), Span.at(change.conjunct().span().start()), key));
    }

    /** DIV is exact, where {@code /} would round a large number to a double. */
    private Sql bandOf(Expression value) {
        NewExpression number = change.ofDates()
                ? NewExpression.call("datediff", NewExpression.kept(value), new NewExpression.Text("1970-01-01"))
                : NewExpression.kept(value);
        return text.style().sql("? div ?", text.asOperand(number), Sql.of(String.valueOf(change.width())));
    }
}
