package dev.hivetune.rewrite.print;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.ColumnSpelling;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.rewrite.build.FusionChange;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewQuery;
import dev.hivetune.rewrite.build.NewSource;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints a {@link FusionChange.ReadThroughWindows}, while each of the block's results keeps its name and its label. */
final class WindowEdits {
    private final FusionEdits common;
    private final FusionChange.ReadThroughWindows change;
    private final Bindings bindings;
    private final Source source;
    private final ExpressionPrinter text;
    private final Style style;
    private final Select select;

    /** In the order written. */
    private final List<Relation> replaced;

    private final List<Relation.Join> removed;
    private final Set<Span> dropped;
    private final Name alias;
    private final KeptLabels labels;

    WindowEdits(FusionEdits common, FusionChange.ReadThroughWindows change) {
        this.common = common;
        this.change = change;
        this.bindings = common.statement().bindings();
        this.source = common.statement().source();
        this.text = common.text();
        this.style = text.style();
        this.select = change.block().syntax();
        this.replaced = Stream.concat(change.read().stream(), change.lookups().stream())
                .sorted(Comparator.comparingInt(
                        part -> GroupedSourceEdits.spanOf(part).start()))
                .toList();
        this.removed = FromClause.joins(change.block()).stream()
                .filter(this::isRemoved)
                .toList();
        this.dropped = change.dropped().stream()
                .map(condition -> condition.withoutParentheses().span())
                .collect(toSet());
        this.alias = FromClause.alias(change.read().get(0)).orElseThrow();
        this.labels = new KeptLabels(common, change.block(), source.text(alias.span()));
    }

    List<Edit> edits() {
        common.requireReplaceable(change.block(), replaced);
        labels.requireNamesApart();
        Sql query = query();
        List<Edit> edits = new ArrayList<>(common.withoutCtesOf(
                change.lookups().stream().filter(this::isLastReader).toList()));
        removed.forEach(join -> edits.add(common.deletion(FusionEdits.addedBy(join))));
        select.items().forEach(item -> edits.addAll(item(item)));
        List<Expression> others = new ArrayList<>(select.laterExpressions());
        others.addAll(select.groupingKeys());
        select.groupBy().ifPresent(groupBy -> groupBy.sets().forEach(others::addAll));
        others.forEach(expression -> edits.addAll(repointed(expression)));
        FromClause.joins(change.block()).stream()
                .filter(join -> !isRemoved(join))
                .flatMap(join -> join.syntax().on().stream())
                .forEach(on -> edits.addAll(withoutDropped(on)));
        edits.addAll(where());
        return common.withComments(
                edits.stream().distinct().toList(),
                query,
                commented -> style.replaceAtMargin(
                        source,
                        GroupedSourceEdits.spanOf(replaced.get(0)),
                        commented.inParentheses(
                                Sql.of("("), style.indent(), text.names().spelling(alias))));
    }

    private boolean isRemoved(Relation.Join join) {
        return replaced.stream().skip(1).anyMatch(part -> join.right() == part);
    }

    private boolean isLastReader(Relation.Nested lookup) {
        return change.read().stream()
                .flatMap(part -> part.inputs().stream())
                .noneMatch(query -> query == lookup.query());
    }

    private Sql query() {
        List<Sql> items =
                common.queries().items(NewQuery.Block.of(change.columns(), new NewSource.FromOf(change.block())));
        List<Sql> sources = change.read().stream()
                .map(part -> Sql.copy(source, GroupedSourceEdits.spanOf(part)))
                .toList();
        List<Sql> lines = new ArrayList<>(
                List.of(style.sql("select ?", style.list(items)), style.sql("from ?", style.list(sources))));
        if (!change.filters().isEmpty()) {
            lines.add(text.where(change.filters()));
        }
        return Sql.stack(lines);
    }

    private List<Edit> item(Select.Item item) {
        Expression value = item.expression().withoutParentheses();
        if (value instanceof Expression.Star star) {
            return spelledOut(star).stream().toList();
        } else if (item.aliases().isEmpty()
                && change.subqueries().containsKey(value.span())
                && common.showsNumberedNames()) {
            throw common.needsAlias(value);
        }
        Optional<NewColumn> column = bindings.column(value).map(change.values()::get);
        if (column.isEmpty() || !item.aliases().isEmpty()) {
            return repointed(value);
        }
        Optional<Name> table =
                value instanceof Expression.Field field ? ResultColumns.ownName(field.base()) : Optional.empty();
        Sql labelled = labels.labelled(
                use(value, column.get()),
                column.get(),
                table,
                ResultColumns.ownName(value).orElseThrow());
        return List.of(style.replace(source, item.span(), labelled));
    }

    /** Empty where the star shows none of the sources that change. The other tables get a star of their own. */
    private Optional<Edit> spelledOut(Expression.Star star) {
        Set<String> changed = replaced.stream()
                .flatMap(part -> FromClause.alias(part).stream())
                .map(Name::key)
                .collect(toSet());
        if (star.table().filter(table -> !changed.contains(table.key())).isPresent()) {
            return Optional.empty();
        }
        labels.requireStarCanBeSpelledOut();
        List<Sql> items = new ArrayList<>();
        for (Stars.Range range :
                Stars.ranges(star, change.block()).orElseThrow(() -> new Unprintable(Printer.UNKNOWN_STAR))) {
            if (!changed.contains(range.table().key())) {
                items.add(text.names().spelling(range.table()).then(".*"));
                continue;
            }
            for (Column old : range.columns()) {
                NewColumn column = requireNonNull(change.values().get(old));
                Name name = ColumnSpelling.of(old, common.statement());
                items.add(labels.labelled(
                        qualified(column, Optional.of(name)), column, Optional.of(range.table()), name));
            }
        }
        return Optional.of(style.replace(source, star.span(), style.filled(items)));
    }

    /** With what the joins that go had in ON, beside their keys. */
    private List<Edit> where() {
        List<Sql> moved = removed.stream()
                .flatMap(join -> Conditions.ofOn(join).stream())
                .filter(condition -> !dropped.contains(condition.span()))
                .map(condition -> Sql.copy(source, condition.span(), new Edits(repointed(condition)))
                        .asOperandOfAnd(condition))
                .toList();
        Optional<Expression> own = select.where().map(Select.Condition::expression);
        List<Edit> edits = new ArrayList<>();
        if (own.filter(this::keepsAnOperand).isEmpty()) {
            Span place = select.whereWithGap().orElse(Span.at(endOfInput()));
            return List.of(new Edit(place, onNewLines(moved, "where ?", select.span())));
        }
        Expression where = own.orElseThrow();
        if (!moved.isEmpty()
                && where instanceof Expression.Operation operation
                && operation.operator() == Operator.OR) {
            edits.add(new Edit(Span.at(where.span().start()), "("));
            edits.add(new Edit(Span.at(where.span().end()), ")"));
        }
        edits.addAll(withoutDropped(where));
        edits.add(new Edit(
                Span.at(where.span().end()),
                onNewLines(moved, "  and ?", select.where().orElseThrow().span())));
        return edits;
    }

    private int endOfInput() {
        return Math.max(
                select.from().orElseThrow().span().end(),
                select.projection().span().end());
    }

    /** Level with the line on which {@code model} starts. */
    private String onNewLines(List<Sql> conditions, String first, Span model) {
        String margin = source.text(source.indentation(model.start()));
        return IntStream.range(0, conditions.size())
                .mapToObj(i -> style.sql(i == 0 ? first : "  and ?", conditions.get(i)))
                .map(line -> style.lineEnd() + margin + line.render(margin, style.lineEnd()))
                .collect(joining());
    }

    private boolean keepsAnOperand(Expression clause) {
        return !Conditions.conjuncts(clause).stream().map(Expression::span).allMatch(dropped::contains);
    }

    private List<Edit> withoutDropped(Expression clause) {
        if (!keepsAnOperand(clause)) {
            throw new Unprintable("a join would be left without a condition");
        }
        List<Expression> operands = Conditions.operands(clause, Operator.AND).orElse(List.of());
        if (operands.isEmpty()) {
            return repointed(clause);
        }
        Set<Span> gone = operands.stream()
                .filter(operand -> !keepsAnOperand(operand))
                .map(Expression::span)
                .collect(toSet());
        List<Edit> edits = new ArrayList<>(new ConjunctRemoval(gone).from(clause));
        operands.stream().filter(this::keepsAnOperand).forEach(operand -> edits.addAll(withoutDropped(operand)));
        return edits;
    }

    private List<Edit> repointed(Expression expression) {
        return expression
                .descendants()
                .flatMap(part -> Optional.ofNullable(change.subqueries().get(part.span()))
                        .or(() ->
                                bindings.reference(part).map(Reference::column).map(change.values()::get))
                        .map(column -> style.replace(source, part.span(), use(part, column)))
                        .stream())
                .filter(edit -> !source.text(edit.span()).equals(edit.replacement()))
                .distinct()
                .toList();
    }

    /** A name stays as it is where it is still the column's. */
    private Sql use(Expression old, NewColumn column) {
        boolean isStillRight = ResultColumns.ownName(old)
                        .filter(name -> text.names().spells(column, name))
                        .isPresent()
                && (!(old instanceof Expression.Field field)
                        || ResultColumns.ownName(field.base()).map(Name::key).equals(Optional.of(alias.key())));
        return isStillRight ? Sql.copy(source, old.span()) : qualified(column, ResultColumns.ownName(old));
    }

    /** In the letter case of the old name, which Spark's labels show. */
    private Sql qualified(NewColumn column, Optional<Name> old) {
        NewExpression name = old.filter(own -> text.names().spells(column, own))
                .<NewExpression>map(NewExpression.KeptName::new)
                .orElse(column);
        return text.of(new NewExpression.Qualified(alias, name));
    }
}
