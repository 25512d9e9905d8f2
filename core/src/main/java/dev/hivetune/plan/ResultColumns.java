package dev.hivetune.plan;

import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.dialect.Dialect;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The columns that each kind of relation yields, under the names that Hive gives them. */
public final class ResultColumns {
    private ResultColumns() {}

    /** The name of a select item that is not a star. */
    private static String nameOf(Select.Item item, int position, boolean anyAliasRenames) {
        Optional<Name> own = ownName(item.expression());
        // An alias that looks generated does not rename a column, unless that is a grouping key.
        Optional<Name> alias = item.alias()
                .filter(name -> anyAliasRenames || own.isEmpty() || !name.key().startsWith("_c"));
        return alias.or(() -> own).map(Name::key).orElse("_c" + position);
    }

    /** The name that a column or a struct's field keeps without an alias. */
    public static Optional<Name> ownName(Expression expression) {
        Expression bare = expression.withoutParentheses();
        if (bare instanceof Expression.Identifier identifier) {
            return Optional.of(identifier.name());
        }
        return bare instanceof Expression.Field field ? Optional.of(field.name()) : Optional.empty();
    }

    /** The names of the columns and fields in an expression, as written and outermost first. */
    public static Stream<Name> namesIn(Expression expression) {
        return expression.descendants().flatMap(part -> ownName(part).stream());
    }

    /** What Hive calls a column whose name an earlier one has. */
    static String internalName(int position) {
        return "_col" + position;
    }

    static Columns of(TableName name, Table table) {
        List<Column> columns = new ArrayList<>();
        table.columns()
                .forEach(column -> columns.add(
                        new Column(column.name(), new Origin.Stored(name, column.type(), false, column.notNull()))));
        table.partitionColumns()
                .forEach(key -> columns.add(new Column(key.name(), new Origin.Stored(name, key.type(), true, true))));
        return table.open()
                ? Columns.open(columns, other -> new Origin.Stored(name, Optional.empty(), false, false))
                : Columns.closed(columns);
    }

    /** {@code expansion} gives the columns of an item that is not simply one computed column. */
    static Columns of(Select select, Dialect dialect, Function<Select.Item, Optional<Columns>> expansion) {
        Optional<Select.Transform> transform = select.projection().transform();
        if (transform.isPresent()) {
            return generated(Name.keys(transform.get().columns()));
        }
        List<Column> columns = new ArrayList<>();
        List<Columns> open = new ArrayList<>();
        // Hive counts a hint as an item when it numbers the unnamed ones.
        int hints =
                dialect.numbersUnnamedColumns() && select.projection().hint().isPresent() ? 1 : 0;
        for (Select.Item item : select.items()) {
            Optional<Columns> several = expansion.apply(item);
            several.filter(Columns::isOpen).ifPresent(open::add);
            columns.addAll(several.map(Columns::known)
                    .orElseGet(() -> List.of(new Column(
                            nameOf(
                                    item,
                                    hints + columns.size(),
                                    !dialect.numbersUnnamedColumns()
                                            || select.groupBy().isPresent()),
                            new Origin.Computed(item.expression())))));
        }
        if (open.isEmpty()) {
            return Columns.closed(columns);
        }
        return Columns.open(
                columns, name -> open.size() == 1 ? open.get(0).assume(name).origin() : new Origin.Unknown());
    }

    /** A set operation takes its names from its first operand. */
    static Columns of(List<Relation.Result> operands) {
        Columns first = operands.get(0).columns();
        boolean aligned = operands.stream()
                .map(Relation.Result::columns)
                .allMatch(columns -> !columns.isOpen()
                        && columns.known().size() == first.known().size());
        List<Column> columns = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Column column : first.known()) {
            int position = columns.size();
            Origin origin = aligned
                    ? new Origin.Passed(operands.stream()
                            .map(operand -> operand.columns().known().get(position))
                            .toList())
                    : new Origin.Unknown();
            columns.add(new Column(taken.add(column.name()) ? column.name() : internalName(position), origin));
        }
        return first.isOpen() ? Columns.open(columns, name -> new Origin.Unknown()) : Columns.closed(columns);
    }

    static Columns of(Query.Values values) {
        List<Select.Item> first = values.rows().get(0);
        return Columns.closed(IntStream.range(0, first.size())
                .mapToObj(i ->
                        new Column(first.get(i).alias().map(Name::key).orElse("col" + (i + 1)), new Origin.Unknown()))
                .toList());
    }

    /** Of a table function or a script. With no names given it has its own, which are not known here. */
    static Columns generated(List<String> names) {
        return names.isEmpty()
                ? Columns.unknown()
                : Columns.closed(names.stream()
                        .map(name -> new Column(name, new Origin.Unknown()))
                        .toList());
    }
}
