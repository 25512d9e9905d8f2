package dev.hivetune.rewrite.print;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.build.JoinChange;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Puts grouped subqueries in the places of a block's sources. Each keeps its alias inside too, so its filters move unchanged. */
record GroupedSourceEdits(JoinChange.GroupSources change, ExpressionText text) {
    static Span spanOf(Relation source) {
        return source instanceof Relation.Scan scan
                ? scan.syntax().span()
                : ((Relation.Nested) source).syntax().span();
    }

    List<Edit> edits() {
        Set<Span> moved = change.sources().stream()
                .flatMap(grouped -> grouped.filters().stream())
                .map(Expression::span)
                .collect(toSet());
        List<Edit> edits = new ArrayList<>();
        change.sources().forEach(grouped -> edits.add(subquery(grouped)));
        for (Relation.Join join : FromClause.joins(change.block())) {
            join.syntax().on().ifPresent(on -> edits.addAll(without(moved, on)));
        }
        Select select = change.block().syntax();
        select.where()
                .map(Select.Condition::expression)
                .ifPresent(where -> edits.addAll(
                        operandsOf(where).stream().allMatch(moved::contains)
                                ? List.of(new Edit(select.whereWithGap().orElseThrow(), ""))
                                : without(moved, where)));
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

    /** Each operand goes with the AND before it, or while it is the first with the one after it. */
    private static List<Edit> without(Set<Span> moved, Expression clause) {
        List<Span> operands = operandsOf(clause);
        List<Edit> edits = new ArrayList<>();
        boolean leading = true;
        for (int i = 0; i < operands.size(); i++) {
            Span operand = operands.get(i);
            leading &= moved.contains(operand);
            if (leading) {
                edits.add(new Edit(new Span(operand.start(), operands.get(i + 1).start()), ""));
            } else if (moved.contains(operand)) {
                edits.add(new Edit(new Span(operands.get(i - 1).end(), operand.end()), ""));
            }
        }
        return edits;
    }

    private static List<Span> operandsOf(Expression clause) {
        return Conditions.operands(clause, Operator.AND).orElse(List.of(clause)).stream()
                .map(Expression::span)
                .toList();
    }
}
