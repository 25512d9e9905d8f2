package dev.hivetune.plan.properties;

import dev.hivetune.catalog.Table;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Columns;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A column of an INSERT's query, and the type that the INSERT casts it to. */
public record InsertedValue(Column column, RoughType storedAs) {
    /** {@code tables} finds those that the statement writes. */
    static List<InsertedValue> in(BoundStatement statement, Function<QualifiedName, Table> tables) {
        List<InsertedValue> inserted = new ArrayList<>();
        List<Statement.Insert.Branch> branches =
                statement.syntax() instanceof Statement.Insert insert ? insert.branches() : List.of();
        for (int i = 0; i < branches.size(); i++) {
            if (branches.get(i).destination() instanceof Destination.IntoTable into) {
                Columns values = statement.results().get(i).columns();
                Table table = values.isOpen() ? Table.UNKNOWN : tables.apply(into.table());
                for (int position = 0; position < values.known().size(); position++) {
                    inserted.add(new InsertedValue(values.known().get(position), typeAt(position, into, table)));
                }
            }
        }
        return List.copyOf(inserted);
    }

    private static RoughType typeAt(int position, Destination.IntoTable into, Table table) {
        Stream<Table.Attribute> columns = table.columnsFilledBy(into).stream();
        Stream<Table.Attribute> filled = position < into.columns().size()
                ? columns.filter(column ->
                        column.name().equals(into.columns().get(position).key()))
                : columns.skip(position);
        return filled.findFirst()
                .flatMap(Table.Attribute::type)
                .map(RoughType::parse)
                .orElse(RoughType.UNKNOWN);
    }
}
