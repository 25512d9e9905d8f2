package dev.hivetune.rewrite.print;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.build.JoinChange;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayList;
import java.util.List;

/** Puts grouped subqueries in the places of a block's sources. Each keeps its alias inside too, so its filters move unchanged. */
record GroupedSourceEdits(JoinChange.GroupSources change, ExpressionPrinter text) {
    static Span spanOf(Relation source) {
        return source instanceof Relation.Scan scan
                ? scan.syntax().span()
                : ((Relation.Nested) source).syntax().span();
    }

    List<Edit> edits() {
        ConjunctRemoval removal = new ConjunctRemoval(change.sources().stream()
                .flatMap(grouped -> grouped.filters().stream())
                .map(Expression::span)
                .collect(toSet()));
        List<Edit> edits = new ArrayList<>();
        change.sources().forEach(grouped -> edits.add(subquery(grouped)));
        for (Relation.Join join : FromClause.joins(change.block())) {
            join.syntax().on().ifPresent(on -> edits.addAll(removal.from(on)));
        }
        edits.addAll(removal.fromWhere(change.block().syntax()));
        return edits;
    }

    private Edit subquery(JoinChange.GroupedSource grouped) {
        Style style = text.style();
        List<Sql> keys =
                text.each(grouped.keys().stream().map(NewExpression::kept).toList());
        List<Sql> items = new ArrayList<>(keys);
        for (Expression.Call call : grouped.folded()) {
            Name name = ResultColumns.ownName(call.arguments().get(0)).orElseThrow();
            items.add(style.aliased(
                    text.of(NewExpression.kept(call)), text.names().spelling(name)));
        }
        grouped.weight().ifPresent(weight -> items.add(style.aliased(style.sql("count(*)"), text.of(weight))));
        boolean aggregates = items.size() > keys.size();
        Span old = spanOf(grouped.source());
        List<Sql> lines = new ArrayList<>(List.of(
                style.sql(aggregates ? "select ?" : "select distinct ?", style.list(items)),
                style.sql("from ?", Sql.copy(text.source(), old))));
        if (!grouped.filters().isEmpty()) {
            lines.add(text.where(
                    grouped.filters().stream().map(NewExpression::kept).toList()));
        }
        if (aggregates) {
            lines.add(style.sql("group by ?", style.list(keys)));
        }
        Sql alias = text.names().spelling(FromClause.alias(grouped.source()).orElseThrow());
        return style.replaceAtMargin(
                text.source(), old, Sql.stack(lines).inParentheses(Sql.of("("), style.indent(), alias));
    }
}
