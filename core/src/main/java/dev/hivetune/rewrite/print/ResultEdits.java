package dev.hivetune.rewrite.print;

import dev.hivetune.dialect.Dialect;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.GroupByPositions;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.QueryChange;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Points a block's expressions at the subquery that it now reads, while every result keeps its name and its label. */
final class ResultEdits {
    private final BoundStatement statement;
    private final QueryChange.ReplaceInput change;
    private final ExpressionPrinter text;
    private final Source source;
    private final Select select;
    private final Style style;
    private final Map<Span, Integer> itemPositions = new HashMap<>();
    private final Map<Span, Edit> edits = new LinkedHashMap<>();

    /** Clients label {@code t.k} with its table's name, so the new subquery takes the first such name over. */
    private final Optional<Name> table;

    ResultEdits(BoundStatement statement, QueryChange.ReplaceInput change, ExpressionPrinter text) {
        this.statement = statement;
        this.change = change;
        this.text = text;
        this.source = statement.source();
        this.select = change.block().syntax();
        this.style = text.style();
        this.table = select.items().stream()
                .filter(item -> item.aliases().isEmpty())
                .flatMap(item -> tableOf(item).stream())
                .findFirst()
                .or(this::qualifierOfKeys);
        for (int i = 0; i < select.items().size(); i++) {
            itemPositions.put(
                    select.items().get(i).expression().withoutParentheses().span(), i);
        }
    }

    /** Where no label is made of it, the subquery's name can spare the keys an edit. */
    private Optional<Name> qualifierOfKeys() {
        return dialect().labelsColumnsWithTheirTable()
                ? Optional.empty()
                : select.groupingKeys().stream()
                        .flatMap(key -> qualifier(key).stream())
                        .findFirst();
    }

    private Dialect dialect() {
        return statement.settings().target().dialect();
    }

    String alias() {
        return table.map(name -> source.text(name.span())).orElse(change.alias());
    }

    /** Of the clauses that follow grouping, and of GROUP BY unless that is written anew. */
    List<Edit> edits() {
        select.resultExpressions().forEach(this::visit);
        if (!change.dropsSets()) {
            select.groupingKeys().forEach(this::visitKey);
            select.groupBy().ifPresent(groupBy -> groupBy.sets().forEach(set -> set.forEach(this::visitKey)));
        }
        return List.copyOf(edits.values());
    }

    /** A constant is a value of its own everywhere but in GROUP BY. */
    private void visitKey(Expression key) {
        if (GroupByPositions.position(key).isEmpty()) {
            valueOf(key).ifPresentOrElse(value -> replace(key.withoutParentheses(), value), () -> visit(key));
        }
    }

    private void visit(Expression written) {
        Expression expression = written.withoutParentheses();
        if (expression instanceof Expression.Star star && itemPositions.containsKey(star.span())) {
            edits.put(star.span(), style.replace(source, star.span(), style.list(spelledOut(star))));
        } else if (!(expression instanceof Expression.Literal)) {
            valueOf(expression)
                    .ifPresentOrElse(
                            value -> replace(expression, value),
                            () -> expression.writtenChildren().forEach(this::visit));
        }
    }

    private Optional<NewExpression> valueOf(Expression expression) {
        return Optional.ofNullable(change.values().get(statement.bindings().canonical(expression)));
    }

    private void replace(Expression old, NewExpression value) {
        Integer position = itemPositions.get(old.span());
        if (value instanceof NewColumn column && isStillRight(old, column)) {
            return;
        }
        edits.put(
                old.span(),
                position != null && value instanceof NewColumn column
                        ? wholeItem(position, column)
                        : style.replace(source, old.span(), position != null ? text.of(value) : text.asOperand(value)));
    }

    /** Whether {@code t.k} is, as it stands, the new subquery's column. */
    private boolean isStillRight(Expression use, NewColumn column) {
        return qualifier(use).filter(this::isAlias).isPresent()
                && ResultColumns.ownName(use)
                        .filter(name -> text.names().spells(column, name))
                        .isPresent();
    }

    private boolean isAlias(Name name) {
        return table.map(Name::text).orElse(change.alias().replace("`", "")).equalsIgnoreCase(name.text());
    }

    private Edit wholeItem(int position, NewColumn column) {
        Select.Item item = select.items().get(position);
        Optional<Name> name = item.alias().or(() -> ResultColumns.ownName(item.expression()));
        if (item.alias().isEmpty() && name.isPresent()) {
            return style.replace(source, item.span(), labelled(column, labelPrefix(item.expression()), name.get()));
        }
        if (name.filter(alias -> text.names().spells(column, alias)).isPresent()) {
            return style.replace(source, item.span(), text.of(column));
        }
        if (name.isPresent() || namesAreUnused() || !dialect().numbersUnnamedColumns()) {
            return style.replace(source, item.expression().span(), text.of(column));
        }
        return style.replace(
                source, item.span(), style.aliased(text.of(column), Sql.of(Name.quoted(generatedName(item)))));
    }

    private Sql labelled(NewColumn column, Optional<Name> prefix, Name name) {
        Sql value = text.of(column);
        if (prefix.isPresent() && labelsAreShown()) {
            return isAlias(prefix.get()) && text.names().spells(column, name)
                    ? text.of(new NewExpression.Qualified(prefix.get(), column))
                    : style.aliased(value, Sql.of(Name.quoted(prefix.get().text() + "." + name.text())));
        }
        return text.names().spells(column, name)
                ? value
                : style.aliased(value, text.names().spelling(name));
    }

    private String generatedName(Select.Item item) {
        return change.block().columns().known().stream()
                .filter(column -> column.origin() instanceof Origin.Computed computed
                        && computed.expression().span().equals(item.expression().span()))
                .findFirst()
                .orElseThrow()
                .name();
    }

    private List<Sql> spelledOut(Expression.Star star) {
        List<Sql> items = new ArrayList<>();
        for (Stars.Range range : ranges(star)) {
            for (Column stored : range.columns()) {
                if (!(change.values().get(CanonicalExpression.of(stored)) instanceof NewColumn column)) {
                    throw new Unprintable("its * stands for " + stored.name() + ", which the subquery lacks");
                }
                items.add(labelled(column, Optional.of(range.table()), Name.unwritten(stored.name())));
            }
        }
        return items;
    }

    private List<Stars.Range> ranges(Expression.Star star) {
        return Stars.ranges(star, change.block()).orElseThrow(() -> new Unprintable(Printer.UNKNOWN_STAR));
    }

    private Optional<Name> tableOf(Select.Item item) {
        return item.expression() instanceof Expression.Star star
                ? ranges(star).stream().findFirst().map(Stars.Range::table)
                : qualifier(item.expression());
    }

    /** Only the rows that go to the client have labels. */
    private boolean labelsAreShown() {
        return dialect().labelsColumnsWithTheirTable()
                && statement.syntax() instanceof Statement.QueryStatement
                && statement.results().get(0) == change.block()
                && statement.settings().isOn(HiveSetting.UNIQUE_COLUMN_NAMES);
    }

    /** An INSERT matches its columns by position. */
    private boolean namesAreUnused() {
        return statement.syntax() instanceof Statement.Insert insert
                && insert.branches().get(0).query().span().equals(select.span())
                && select.laterExpressions().isEmpty();
    }

    /** Clients label a key that is written {@code a.b} with both names, whether {@code a} is a table or a struct. */
    private static Optional<Name> labelPrefix(Expression key) {
        return key.withoutParentheses() instanceof Expression.Field field
                        && field.base().withoutParentheses() instanceof Expression.Identifier prefix
                ? Optional.of(prefix.name())
                : Optional.empty();
    }

    /** The {@code t} of a column written {@code t.k}. */
    private Optional<Name> qualifier(Expression expression) {
        return expression.withoutParentheses() instanceof Expression.Field field
                        && statement.bindings().column(field).isPresent()
                ? ResultColumns.ownName(field.base())
                : Optional.empty();
    }

    /** Whether the select list gives a name to something other than a column, once its expressions have their new values. */
    static boolean aliasesAnotherValue(
            Select select,
            String name,
            NewColumn column,
            Map<CanonicalExpression, NewExpression> values,
            Bindings bindings) {
        return select.items().stream()
                .filter(item -> Name.keys(item.aliases()).contains(name))
                .anyMatch(item -> !column.equals(values.get(bindings.canonical(item.expression()))));
    }
}
