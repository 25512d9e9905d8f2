package dev.hivetune.rewrite.print;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.plan.shape.JoinGraph;
import dev.hivetune.rewrite.build.ColumnAlignment;
import dev.hivetune.rewrite.build.Comments;
import dev.hivetune.rewrite.build.JoinChange;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewQuery;
import dev.hivetune.rewrite.build.NewSource;
import dev.hivetune.rewrite.build.QueryChange;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.Lexeme;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Puts a UNION ALL in the place of a block's FROM and WHERE clauses, with a copy of them for each operand of an OR. */
final class SplitOrEdits {
    private static final String ALIAS = "matches";

    private final BoundStatement statement;
    private final JoinChange.SplitOr change;
    private final Source source;
    private final Select select;
    private final Style style;
    private final ExpressionPrinter text;

    /** For columns that stand beside the user's own. */
    private final ExpressionPrinter beside;

    SplitOrEdits(BoundStatement statement, JoinChange.SplitOr change, ColumnNames names) {
        this.statement = statement;
        this.change = change;
        this.source = statement.source();
        this.select = change.block().syntax();
        this.style = Style.of(source, change.block());
        this.text = new ExpressionPrinter(source, style, new ColumnNames(source, this::isHiddenByAlias));
        this.beside = new ExpressionPrinter(source, style, names);
    }

    List<Edit> edits() {
        Span input = inputSpan();
        NewQuery.Block copy = NewQuery.Block.of(change.columns(), new NewSource.InputOf(change.block()));
        List<Sql> lines = new ArrayList<>();
        for (int i = 0; i < change.alternatives().operands().size(); i++) {
            Sql clauses = clauses(input, i);
            if (i > 0) {
                lines.add(style.sql("union all"));
            }
            lines.add(new QueryPrinter(text, statement.bindings(), block -> clauses).of(copy));
        }
        ResultEdits results = new ResultEdits(
                statement, new QueryChange.ReplaceInput(change.block(), copy, ALIAS, change.values()), text);
        List<Edit> edits = new ArrayList<>(results.edits());
        edits.addAll(ColumnAlignment.after(edits, source, select.projection().span()));
        edits.add(style.replaceClause(source, input, style.from(Sql.stack(lines), results.alias()), select));
        return edits;
    }

    private Sql clauses(Span input, int position) {
        List<Edit> edits = new ArrayList<>(List.of(alternative(position)));
        change.kept()
                .ifPresent(kept -> edits.addAll(
                        position < kept.keys().size() - 1
                                ? List.of(asInner(kept.join()))
                                : withoutMatchedRows(kept, input)));
        return Sql.copy(source, input, new Edits(edits));
    }

    private Edit asInner(Relation.Join join) {
        List<Span> words = Lexeme.stream(source, JoinSide.LEFT.spanIn(join).gapTo(JoinSide.RIGHT.spanIn(join)))
                .filter(lexeme -> lexeme.kind() == Lexeme.Kind.KEYWORD)
                .map(Lexeme::span)
                .toList();
        return new Edit(
                new Span(words.get(0).start(), words.get(words.size() - 1).start()), "");
    }

    /** The OR in the new condition also keeps Hive 4 from making an anti join of it, which would lose NULL keys. */
    private List<Edit> withoutMatchedRows(JoinChange.KeptRows kept, Span input) {
        List<Sql> lookups = new ArrayList<>(List.of(Sql.of("")));
        List<NewExpression> unmatched = new ArrayList<>();
        for (JoinGraph.Equality key : kept.keys().subList(0, kept.keys().size() - 1)) {
            NewColumn found = new NewColumn(Optional.empty(), ResultColumns.ownName(key.right()), "key", "found");
            Sql alias = beside.of(new NewColumn(Optional.empty(), ResultColumns.ownName(key.right()), "key", "keys"));
            List<Sql> lines = new ArrayList<>(List.of(
                    style.sql(
                            "select distinct ?",
                            style.aliased(beside.of(NewExpression.kept(key.right())), beside.of(found))),
                    style.sql("from ?", Sql.copy(source, JoinSide.RIGHT.spanIn(kept.join())))));
            if (!kept.filters().isEmpty()) {
                lines.add(beside.where(
                        kept.filters().stream().map(NewExpression::kept).toList()));
            }
            Sql on = style.sql("? on ? = ?", alias, beside.asOperand(NewExpression.kept(key.left())), beside.of(found));
            lookups.add(Sql.stack(lines).inParentheses(style.sql("left join ("), style.indent(), on));
            unmatched.add(found.apply(NewExpression.NewOperator.IS_NULL));
        }
        NewExpression isWanted = NewExpression.anyOf(List.of(
                NewExpression.kept(kept.keys().get(kept.keys().size() - 1).right())
                        .apply(NewExpression.NewOperator.IS_NOT_NULL),
                NewExpression.allOf(unmatched)));
        Optional<Expression> where = select.where().map(Select.Condition::expression);
        Span end = Span.at(kept.join().syntax().span().end());
        if (where.isEmpty()) {
            return List.of(
                    atMargin(end, Sql.stack(lookups), input),
                    atMargin(
                            Span.at(input.end()),
                            Sql.stack(List.of(Sql.of(""), beside.where(List.of(isWanted)))),
                            input));
        }
        Sql both = Sql.stack(List.of(
                beside.asOperandOfAnd(NewExpression.kept(where.get())),
                style.sql("  and ?", beside.asOperandOfAnd(isWanted))));
        return List.of(
                atMargin(end, Sql.stack(lookups), input), atMargin(where.get().span(), both, input));
    }

    /** With its further lines level with FROM. */
    private Edit atMargin(Span place, Sql replacement, Span input) {
        return new Edit(place, style.replace(source, input, replacement).replacement());
    }

    private Span inputSpan() {
        Select.From from = select.from().orElseThrow();
        if (from.span().start() < select.projection().span().start()
                || !from.span().contains(from.item().span())) {
            throw new Unprintable("its FROM clause stands before its select list");
        } else if (Hints.of(change.block()).aboutInput().isPresent()) {
            throw new Unprintable("it has a join hint, which would not fit the new joins");
        } else if (!Comments.in(source, change.alternatives().span()).isEmpty()) {
            throw new Unprintable("a comment stands between the operands of its OR");
        } else if (change.block().hasUnnamedItem() && InputEdits.hasCustomLabels(statement.settings())) {
            throw new Unprintable(InputEdits.CUSTOM_LABELS);
        }
        return Comments.withTrailing(
                source,
                from.span().through(select.where().map(Select.Condition::span).orElse(from.span())));
    }

    /** A comparison with NULL has found no row, so only a true one keeps a pair out of the later copies. */
    private Edit alternative(int position) {
        List<Expression> operands = change.alternatives().operands();
        List<Sql> conditions =
                new ArrayList<>(List.of(text.asOperandOfAnd(NewExpression.kept(operands.get(position)))));
        for (Expression earlier : operands.subList(0, position)) {
            conditions.add(style.sql(
                    "and not coalesce(?, false)",
                    Sql.copy(source, earlier.withoutParentheses().span())));
        }
        // Where LEFT goes from the same line, nothing could be lined up under the OR.
        boolean losesLeft = change.kept().isPresent() && position < operands.size() - 1;
        return style.replace(
                source, change.alternatives().span(), losesLeft ? Sql.join(" ", conditions) : Sql.stack(conditions));
    }

    /** In HAVING and ORDER BY, an alias of the select list hides a column of the same name, unless it is that column's. */
    private boolean isHiddenByAlias(String name, NewColumn column) {
        return !select.laterExpressions().isEmpty()
                && ResultEdits.aliasesAnotherValue(select, name, column, change.values(), statement.bindings());
    }
}
