package dev.hivetune.rewrite.print;

import dev.hivetune.dialect.Dialect;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.rewrite.build.FusionChange;
import dev.hivetune.rewrite.build.JoinChange;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.QueryChange;
import dev.hivetune.rewrite.build.ScopedSettings;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Turns a candidate's changes into edits. What is kept prints as the user's own bytes, and what is new in the user's style. */
public final class Printer {
    static final String UNKNOWN_STAR =
            "its * would have to become a list of columns, which needs the DDL of its tables and a join without USING";

    private final ScriptStatement statement;
    private final Source source;

    /** The columns that changes add beside the user's own. Several changes may name one. */
    private final ColumnNames names;

    private Printer(ScriptStatement statement) {
        this.statement = statement;
        this.source = statement.source();
        this.names = ColumnNames.absentFrom(source);
    }

    /** Throws {@link Unprintable} rather than lose a name, a label or a placeholder's meaning. */
    public static Edits print(ScriptStatement statement, List<QueryChange> changes) {
        Printer printer = new Printer(statement);
        List<Edit> edits = changes.stream()
                .flatMap(change -> printer.edits(change).stream())
                .map(printer::keepingWordsApart)
                .toList();
        return new Edits(
                printer.dialect().numbersUnnamedColumns()
                        ? edits
                        : new SparkLabels(statement.bound()).keptThrough(edits));
    }

    private Dialect dialect() {
        return statement.settings().target().dialect();
    }

    /** In {@code CUBE(a, b)HAVING}, nothing but the replaced text separates two words. */
    private Edit keepingWordsApart(Edit edit) {
        Span span = edit.span();
        String before = edit.replacement().isEmpty()
                ? source.text(new Span(Math.max(0, span.start() - 1), span.start()))
                : edit.replacement();
        boolean fuses = !before.isEmpty()
                && isWordCharacter(before.charAt(before.length() - 1))
                && span.end() < source.text().length()
                && isWordCharacter(source.text().charAt(span.end()))
                && !(span.start() == span.end() && edit.replacement().isEmpty());
        return fuses ? new Edit(span, edit.replacement() + " ") : edit;
    }

    private static boolean isWordCharacter(char character) {
        return Character.isLetterOrDigit(character) || character == '_';
    }

    private List<Edit> edits(QueryChange change) {
        if (change instanceof QueryChange.ReplaceInput replace) {
            requireNoBarePlaceholder(replace.block());
            return new InputEdits(statement.bound(), replace).edits();
        } else if (change instanceof QueryChange.ReplaceSets replace) {
            requireNoBarePlaceholder(replace.block());
            Span groupBy = replace.block().syntax().groupBy().orElseThrow().span();
            return List.of(new GroupingSetEdits(replace, queries(textAt(groupBy)), dialect()).edit());
        } else if (change instanceof QueryChange.ReplaceSource replace) {
            return source(replace);
        } else if (change instanceof QueryChange.ReplaceExpression replace) {
            ExpressionPrinter text = textAt(replace.old().span());
            return List.of(text.style().replace(source, replace.old().span(), text.asOperand(replace.replacement())));
        } else if (change instanceof QueryChange.AddCondition add) {
            ExpressionPrinter text = textAt(add.conjunct().span());
            Sql added = text.style().sql(" and ?", text.asOperandOfAnd(add.condition()));
            return List.of(
                    text.style().replace(source, Span.at(add.conjunct().span().end()), added));
        } else if (change instanceof FusionChange fusion) {
            return FusionEdits.of(statement.bound(), fusion);
        } else if (change instanceof JoinChange join) {
            return new JoinEdits(statement, names).of(join);
        } else if (change instanceof QueryChange.StageCte stage) {
            return new StagedCteEdits(statement, stage).edits();
        } else if (change instanceof QueryChange.StageTable stage) {
            return new StagingEdits(stage)
                    .edits(queries(new ExpressionPrinter(
                            source, Style.at(source, statement.syntax().span().start()), names)));
        }
        List<ScopedSettings.Setting> settings = ((QueryChange.SetForStatement) change).settings();
        if (!ScopedSettings.canBeScoped(statement, settings)) {
            throw new Unprintable(
                    "the rewrite needs " + ScopedSettings.asText(settings) + " but that setting comes from a variable");
        }
        return ScopedSettings.around(statement, settings).list();
    }

    /** FROM and WHERE move whole, so they may hold one. The other clauses are taken apart. */
    private void requireNoBarePlaceholder(Relation.Block block) {
        Unprintable.refuseBarePlaceholder(
                source,
                Stream.concat(block.syntax().resultExpressions().stream(), block.syntax().groupingKeys().stream()),
                "and is in a clause that the rewrite would have to edit");
    }

    private List<Edit> source(QueryChange.ReplaceSource change) {
        Name alias = FromClause.alias(change.source()).orElseThrow();
        Span old = GroupedSourceEdits.spanOf(change.source());
        ExpressionPrinter text = textAt(old);
        Style style = text.style();
        Sql subquery =
                queries(text).of(change.query()).inParentheses(Sql.of("("), style.indent(), names.spelling(alias));
        List<Edit> edits = new ArrayList<>(List.of(style.replaceAtMargin(source, old, subquery)));
        for (Select.Item item : change.block().syntax().items()) {
            if (item.expression() instanceof Expression.Star star
                    && star.table().map(Name::key).orElse(alias.key()).equals(alias.key())) {
                edits.add(style.replace(
                        source, star.span(), style.list(text.each(spelledOut(star, change.block(), alias)))));
            }
        }
        return edits;
    }

    /** The other tables keep a star of their own. */
    private static List<NewExpression> spelledOut(Expression.Star star, Relation.Block block, Name replaced) {
        return Stars.ranges(star, block).orElseThrow(() -> new Unprintable(UNKNOWN_STAR)).stream()
                .flatMap(range -> (range.table().key().equals(replaced.key())
                                ? range.columns().stream()
                                        .<NewExpression>map(column -> new NewExpression.StoredName(column.name()))
                                : Stream.of(NewExpression.Keyword.STAR))
                        .<NewExpression>map(column -> new NewExpression.Qualified(range.table(), column)))
                .toList();
    }

    /** In the style of the innermost block around a place. */
    private ExpressionPrinter textAt(Span place) {
        Style style = statement.blocks().stream()
                .filter(block -> block.syntax().span().contains(place)
                        && !block.syntax().span().equals(place))
                .findFirst()
                .map(block -> Style.of(source, block))
                .orElseGet(() -> Style.at(source, statement.syntax().span().start()));
        return new ExpressionPrinter(source, style, names);
    }

    private QueryPrinter queries(ExpressionPrinter text) {
        return new QueryPrinter(text, statement.bindings(), block -> {
            throw new IllegalArgumentException("only a block's own new input can read its FROM clause");
        });
    }
}
