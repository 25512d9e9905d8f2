package dev.hivetune.rules.distinct.writing;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.rules.distinct.layout.Aggregation;
import dev.hivetune.rules.distinct.layout.AggregationTerm;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Points a block's keys at the columns that now hold them, while every result keeps its name and its label. */
final class KeyRewriter {
    private final Aggregation aggregation;
    private final Source source;
    private final Select select;
    private final Style style;
    private final ColumnNames names;

    /** Clients label {@code t.k} with its table's name, so the new subquery takes the first such name over. */
    private final Optional<Name> table;

    KeyRewriter(Aggregation aggregation, Style style, ColumnNames names) {
        this.aggregation = aggregation;
        this.source = aggregation.source();
        this.select = aggregation.select();
        this.style = style;
        this.names = names;
        this.table = select.items().stream()
                .filter(item -> item.aliases().isEmpty())
                .flatMap(item -> qualifier(item.expression()).stream())
                .findFirst();
    }

    Optional<String> tableAlias() {
        return table.map(name -> source.text(name.span()));
    }

    List<Edit> edits() {
        Stream<AggregationTerm> grouped = select.groupingKeys().stream()
                .filter(key -> Aggregation.position(key).isEmpty())
                .map(aggregation::term);
        List<Span> items = select.items().stream()
                .map(item -> item.expression().withoutParentheses().span())
                .toList();
        return Stream.concat(aggregation.uses().stream().filter(aggregation.keys()::contains), grouped)
                .filter(use -> !isStillRight(use))
                .map(use -> items.contains(use.syntax().span())
                        ? wholeItem(items.indexOf(use.syntax().span()), names.of(use))
                        : style.replace(source, use.syntax().span(), names.of(use)))
                .toList();
    }

    /** Adds a key to the GROUP BY clause. */
    Edit appending(Sql key) {
        List<Expression> written = select.groupingKeys();
        return style.replace(
                source,
                Span.at(written.get(written.size() - 1).span().end()),
                Sql.of(", ").then(key));
    }

    /** Whether {@code t.k} is, as it stands, the new subquery's column. */
    private boolean isStillRight(AggregationTerm use) {
        return table.isPresent()
                && qualifier(use.syntax()).map(Name::key).equals(table.map(Name::key))
                && ResultColumns.ownName(use.syntax())
                        .filter(name -> Names.spells(names.of(use), name))
                        .isPresent();
    }

    private Edit wholeItem(int position, Sql column) {
        Select.Item item = select.items().get(position);
        Optional<Name> name = item.alias().or(() -> ResultColumns.ownName(item.expression()));
        Optional<Name> labelledTable =
                item.alias().isEmpty() && labelsAreShown() ? labelPrefix(item.expression()) : Optional.empty();
        if (labelledTable.isPresent()) {
            return renamed(
                    item,
                    column,
                    Name.quoted(labelledTable.get().text() + "."
                            + name.orElseThrow().text()));
        }
        if (name.filter(old -> Names.spells(column, old)).isPresent()) {
            return style.replace(source, item.span(), column);
        }
        if (item.alias().isPresent() || (name.isEmpty() && namesAreUnused())) {
            return style.replace(source, item.expression().span(), column);
        }
        int number = position + (select.projection().hint().isPresent() ? 1 : 0);
        return renamed(item, column, name.map(old -> source.text(old.span())).orElse(Name.quoted("_c" + number)));
    }

    private Edit renamed(Select.Item item, Sql column, String name) {
        return style.replace(source, item.span(), style.aliased(column, Sql.of(name)));
    }

    /** Only the rows that go to the client have labels. */
    private boolean labelsAreShown() {
        BoundStatement statement = aggregation.statement();
        return statement.syntax() instanceof Statement.QueryStatement
                && statement.results().get(0) instanceof Relation.Block result
                && result.syntax().span().equals(select.span())
                && aggregation.settings().isOn("hive.resultset.use.unique.column.names", true);
    }

    /** An INSERT matches its columns by position. */
    private boolean namesAreUnused() {
        return aggregation.statement().syntax() instanceof Statement.Insert insert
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
                        && aggregation.bindings().column(field).isPresent()
                ? ResultColumns.ownName(field.base())
                : Optional.empty();
    }
}
