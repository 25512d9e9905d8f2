package dev.hivetune.verify.program;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import dev.hivetune.plan.Refusal;
import dev.hivetune.plan.typed.Environment;
import dev.hivetune.plan.typed.QueryOutput;
import dev.hivetune.plan.typed.Step;
import dev.hivetune.plan.typed.TypedQuery;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.PartitionSpec;
import dev.hivetune.verify.table.RowType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which of a table's columns an INSERT selects, which it gives in its PARTITION clause, and which it leaves NULL. */
record Insertion(Destination.IntoTable into, RowType shape, Catalog catalog, Environment environment) {
    Insertion {
        if (into.ifNotExists()) {
            throw new Refusal(
                    into.span(), "INSERT … IF NOT EXISTS cannot run on the made-up tables, which are in memory");
        }
        for (Name name : Stream.concat(into.columns().stream(), entries(into).map(PartitionSpec.Entry::column))
                .toList()) {
            if (!shape.names().contains(name.key())) {
                throw new Refusal(
                        name.span(),
                        into.table().key() + " has no column " + name.key() + "; if it has no DDL here, give --schema");
            }
        }
    }

    /** A table without DDL is taken to fit the first INSERT into it. */
    static RowType shapeOfUnknownTable(Destination.IntoTable into, TypedQuery query) {
        List<String> keys = entries(into).map(entry -> entry.column().key()).toList();
        int stored = Math.max(
                0,
                query.names().size()
                        - (int) entries(into)
                                .filter(entry -> entry.value().isEmpty())
                                .count());
        List<String> names = IntStream.range(0, stored)
                .mapToObj(i -> i < into.columns().size() ? into.columns().get(i).key() : "column" + (i + 1))
                .toList();
        Stream<HiveType> types = query.result().types().stream()
                .limit(stored)
                .map(type -> type.is(HiveType.Kind.VOID) ? HiveType.STRING : type);
        return new RowType(
                Stream.concat(names.stream(), keys.stream()).toList(),
                Stream.concat(types, keys.stream().map(key -> HiveType.STRING)).toList(),
                keys.size());
    }

    RowType selectedShape() {
        return new RowType(selected().stream().map(shape::name).toList(), selectedTypes(), 0);
    }

    List<HiveType> selectedTypes() {
        return selected().stream().map(shape::type).toList();
    }

    List<@Nullable Object> fixedKeys() {
        List<@Nullable Object> values = new ArrayList<>();
        for (int column = shape.storedColumns();
                column < shape.size() && given(column).isPresent();
                column++) {
            values.add(valueOf(column));
        }
        return values;
    }

    /** The query, widened to all the table's columns in their order. */
    TypedQuery wholeRows(TypedQuery query) {
        List<Integer> selected = selected();
        Map<Term.Slot, Term> constants = new LinkedHashMap<>();
        List<Term.Slot> columns = new ArrayList<>();
        for (int column = 0; column < shape.size(); column++) {
            if (selected.contains(column)) {
                columns.add(query.result().columns().get(selected.indexOf(column)));
            } else {
                // From 1: the first spare slot is the probes'.
                columns.add(Steps.spareSlot(1 + column, shape.type(column)));
                constants.put(columns.get(column), new Term.Constant(shape.type(column), valueOf(column)));
            }
        }
        return query.yielding(
                new QueryOutput(new Step.Extend(query.result().step(), constants), columns), shape.names());
    }

    private List<Integer> selected() {
        Stream<Integer> listed =
                into.columns().stream().map(name -> shape.names().indexOf(name.key()));
        Stream<Integer> rest = IntStream.range(into.columns().isEmpty() ? 0 : shape.storedColumns(), shape.size())
                .filter(column -> given(column).isEmpty())
                .boxed();
        return Stream.concat(listed, rest).distinct().toList();
    }

    private @Nullable Object valueOf(int column) {
        return given(column)
                .map(value -> TypedQuery.constant(value, shape.type(column), catalog, environment))
                .orElse(null);
    }

    private Optional<Expression> given(int column) {
        return entries(into)
                .filter(entry -> entry.column().key().equals(shape.name(column)))
                .flatMap(entry -> entry.value().stream())
                .findFirst();
    }

    private static Stream<PartitionSpec.Entry> entries(Destination.IntoTable into) {
        return into.partition().stream().flatMap(spec -> spec.entries().stream());
    }
}
