package dev.hivetune.rewrite.print;

import static java.util.Objects.requireNonNull;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.shape.CommonTables;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.build.Comments;
import dev.hivetune.rewrite.build.FusionChange;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints a {@link FusionChange.MergeSources}, while each of the block's results keeps its name and its label. */
final class MergedSourceEdits {
    /** A longer alias says which of the subqueries it is, and would mislead as the name of them all. */
    private static final int LONGEST_KEPT_ALIAS = 3;

    private final FusionEdits common;
    private final FusionChange.MergeSources change;
    private final BoundStatement statement;
    private final Source source;
    private final ExpressionPrinter text;
    private final Style style;
    private final Select select;
    private final Relation.Nested first;
    private final CommonTables commonTables;
    private final boolean showsTables;
    private final boolean keepsAlias;
    private final String alias;
    private final KeptLabels labels;

    MergedSourceEdits(FusionEdits common, FusionChange.MergeSources change) {
        this.common = common;
        this.change = change;
        this.statement = common.statement();
        this.source = statement.source();
        this.text = common.text();
        this.style = text.style();
        this.select = change.block().syntax();
        this.first = change.sources().get(0);
        this.commonTables = CommonTables.of(statement);
        this.showsTables = common.showsTablesOf(change.block());
        Optional<Name> own = FromClause.alias(first).filter(name -> name.text().length() <= LONGEST_KEPT_ALIAS);
        this.keepsAlias = own.isPresent();
        this.alias = own.map(name -> source.text(name.span())).orElseGet(() -> common.freshAlias(change.alias()));
        this.labels = new KeptLabels(common, change.block(), alias);
    }

    List<Edit> edits() {
        common.requireReplaceable(change.block(), change.sources());
        labels.requireNamesApart();
        Relation.Block old = (Relation.Block) first.query();
        List<Sql> items = common.queries().items(change.query());
        List<Edit> edits = new ArrayList<>(renaming());
        List<Relation.Join> removed = FromClause.joins(change.block()).stream()
                .filter(join -> change.sources().stream().skip(1).anyMatch(merged -> join.right() == merged))
                .toList();
        removed.forEach(join -> edits.add(common.deletion(FusionEdits.addedBy(join))));
        Sql query = common.queries().inPlaceOf(old, change.query(), commented(items, removed));
        edits.addAll(common.withoutCtesOf(
                change.sources().subList(1, change.sources().size())));
        edits.addAll(references(removed));
        return common.withComments(
                edits, query, commented -> common.inPlaceOf(old.syntax().span(), commented));
    }

    /** The comments of each subquery that goes stand above its first column. */
    private List<Sql> commented(List<Sql> items, List<Relation.Join> removed) {
        List<NewColumn> columns = change.query().items().stream()
                .flatMap(item -> item.column().stream())
                .toList();
        String kept = String.join("\n", common.queries().of(change.query()).lines());
        List<Sql> commented = new ArrayList<>(items);
        for (Relation.Join join : removed) {
            Relation.Nested merged = (Relation.Nested) join.right();
            List<Sql> comments = Stream.concat(
                            commonTables.readBy(merged).map(Query.Cte::span).stream(),
                            Stream.of(FusionEdits.addedBy(join)))
                    .flatMap(span -> Comments.in(source, span).stream())
                    .map(source::text)
                    .filter(comment -> !kept.contains(comment))
                    .map(Sql::of)
                    .toList();
            merged.columns().known().stream()
                    .filter(change.values()::containsKey)
                    .mapToInt(column -> columns.indexOf(change.values().get(column)))
                    .filter(position -> position >= 0)
                    .min()
                    .ifPresent(position -> commented.set(
                            position,
                            Sql.stack(Stream.concat(comments.stream(), Stream.of(items.get(position)))
                                    .toList())));
        }
        return commented;
    }

    private List<Edit> renaming() {
        if (first.syntax() instanceof FromItem.TableReference reference) {
            String name = keepsAlias && reference.alias().isEmpty()
                    ? alias
                    : keepsAlias ? common.freshAlias(change.alias()) : alias;
            return List.of(
                    new Edit(commonTables.readBy(first).orElseThrow().name().span(), name),
                    new Edit(keepsAlias ? reference.name().span() : reference.span(), name));
        }
        return keepsAlias
                ? List.of()
                : List.of(FromClause.alias(first)
                        .map(own -> new Edit(own.span(), alias))
                        .orElseGet(() -> new Edit(Span.at(first.syntax().span().end()), " " + alias)));
    }

    private List<Edit> references(List<Relation.Join> removed) {
        List<Edit> edits = new ArrayList<>();
        List<Expression> others = new ArrayList<>(select.laterExpressions());
        for (Select.Item item : select.items()) {
            if (item.expression() instanceof Expression.Star star) {
                spelledOut(star).ifPresent(edits::add);
            } else if (item.aliases().isEmpty()
                    && statement
                            .bindings()
                            .column(item.expression())
                            .filter(change.values()::containsKey)
                            .isPresent()) {
                edits.add(wholeItem(item));
            } else {
                others.add(item.expression());
            }
        }
        select.where().ifPresent(where -> others.add(where.expression()));
        others.addAll(select.groupingKeys());
        select.groupBy().ifPresent(groupBy -> groupBy.sets().forEach(others::addAll));
        for (Relation part : FromClause.parts(change.block())) {
            if (part instanceof Relation.Join join && join.right() == first) {
                edits.addAll(repointed(join.expressions(), change.joinKeys()));
            } else if (removed.stream().noneMatch(join -> join == part)) {
                others.addAll(part.expressions());
            }
        }
        edits.addAll(repointed(others, change.values()));
        return edits.stream()
                .filter(edit -> !source.text(edit.span()).equals(edit.replacement()))
                .distinct()
                .toList();
    }

    private List<Edit> repointed(List<Expression> expressions, Map<Column, NewColumn> values) {
        return Expression.withDescendants(expressions).stream()
                .flatMap(part -> statement
                        .bindings()
                        .reference(part)
                        .map(Reference::column)
                        .map(values::get)
                        .map(column -> style.replace(source, part.span(), use(part, column)))
                        .stream())
                .toList();
    }

    /** A bare name stays bare where it is still the column's. */
    private Sql use(Expression old, NewColumn column) {
        return old instanceof Expression.Identifier bare && text.names().spells(column, bare.name())
                ? Sql.of(source.text(old.span()))
                : Sql.of(alias + ".").then(text.of(column));
    }

    private Edit wholeItem(Select.Item item) {
        Expression old = item.expression().withoutParentheses();
        NewColumn column = requireNonNull(
                change.values().get(statement.bindings().column(old).orElseThrow()));
        Optional<Name> table =
                old instanceof Expression.Field field ? ResultColumns.ownName(field.base()) : Optional.empty();
        return style.replace(
                source,
                item.span(),
                labels.labelled(
                        use(old, column),
                        column,
                        table,
                        ResultColumns.ownName(old).orElseThrow()));
    }

    /** Empty where the star still shows what it did. Other tables get a star of their own. */
    private Optional<Edit> spelledOut(Expression.Star star) {
        List<Relation> shown = FromClause.parts(change.block()).stream()
                .filter(part -> !(part instanceof Relation.Join) && !isOnlyAFilter(part))
                .filter(part -> star.table().isEmpty()
                        || FromClause.qualifier(part)
                                .map(Name::key)
                                .equals(star.table().map(Name::key)))
                .toList();
        if (shown.stream().noneMatch(this::isMerged) || (star.table().isEmpty() && staysAsItIs(shown))) {
            return Optional.empty();
        }
        labels.requireStarCanBeSpelledOut();
        List<Sql> items = new ArrayList<>();
        for (Relation part : shown) {
            if (!isMerged(part)) {
                items.add(text.names()
                        .spelling(FromClause.qualifier(part).orElseThrow(() -> new Unprintable(Printer.UNKNOWN_STAR)))
                        .then(".*"));
                continue;
            }
            List<Select.Item> own =
                    ((Relation.Block) ((Relation.Nested) part).query()).syntax().items();
            for (int i = 0; i < own.size(); i++) {
                Column old = FromClause.ownColumns(part).get(i);
                NewColumn column = Optional.ofNullable(change.values().get(old))
                        .orElseThrow(() -> new Unprintable(Printer.UNKNOWN_STAR));
                items.add(labels.labelled(
                        Sql.of(alias + ".").then(text.of(column)),
                        column,
                        FromClause.qualifier(part),
                        resultName(own.get(i))));
            }
        }
        return Optional.of(style.replace(source, star.span(), style.list(items)));
    }

    private Name resultName(Select.Item item) {
        return item.alias()
                .or(() -> ResultColumns.ownName(item.expression()))
                .orElseThrow(() -> new Unprintable("its * stands for " + Excerpt.of(source, item.span())
                        + ", whose name would change; give it an alias"));
    }

    private boolean staysAsItIs(List<Relation> shown) {
        List<Column> old = shown.stream()
                .flatMap(part -> FromClause.ownColumns(part).stream())
                .toList();
        List<NewColumn> fresh = change.query().items().stream()
                .flatMap(item -> item.column().stream())
                .toList();
        return !showsTables
                && shown.stream().allMatch(this::isMerged)
                && old.stream().map(change.values()::get).toList().equals(fresh)
                && IntStream.range(0, old.size())
                        .allMatch(i -> text.names()
                                .spells(fresh.get(i), Name.unwritten(old.get(i).name())));
    }

    private boolean isMerged(Relation part) {
        return change.sources().stream().anyMatch(merged -> merged == part);
    }

    private boolean isOnlyAFilter(Relation part) {
        return FromClause.joins(change.block()).stream()
                .filter(join -> join.syntax().kind() == FromItem.Join.Kind.LEFT_SEMI
                        || join.syntax().kind() == FromItem.Join.Kind.LEFT_ANTI)
                .anyMatch(join -> FromClause.parts(join.right()).stream().anyMatch(hidden -> hidden == part));
    }
}
