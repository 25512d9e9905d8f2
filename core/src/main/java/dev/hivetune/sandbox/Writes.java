package dev.hivetune.sandbox;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.TableName;
import dev.hivetune.hive.format.PartitionNames;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs a query, an INSERT or a CREATE TABLE AS with a scratch table in the place of each destination. */
record Writes(GuardedEngine engine, ScratchTables scratch, ResultShapes shapes) {

    /** One destination: where its rows went instead, and what it makes of the model. */
    private record Redirection(TableName table, Run.Output output, UnaryOperator<Overlay> effect) {}

    /** The statement's reads are redirected already. */
    Run run(Parsed parsed, State state, Duration limit) {
        if (parsed.statement() instanceof Statement.CreateTable create) {
            return createAs(parsed, create, state, limit);
        }
        List<Redirection> redirections = new ArrayList<>();
        List<Edit> edits = new ArrayList<>();
        if (parsed.statement() instanceof Statement.Insert insert) {
            for (Statement.Insert.Branch branch : insert.branches()) {
                Destination destination = branch.destination();
                Redirection redirection = destination instanceof Destination.IntoTable into
                        ? intoTable(into, state)
                        : intoResult(
                                queryOf(parsed, insert, branch),
                                Optional.of(Directory.of((Destination.IntoDirectory) destination)));
                redirections.add(redirection);
                edits.add(new Edit(destination.span(), clause(destination, redirection.table())));
            }
        } else {
            Redirection redirection = intoResult(parsed.text(), Optional.empty());

            redirections.add(redirection);
            edits.add(new Edit(Span.at(placeForInsert(ResultShapes.body(parsed))), overwriting(redirection.table())));
        }
        return outcome(
                state,
                redirections,
                engine.timed(parsed.edited(parsed.statement().span(), edits), limit));
    }

    private static Run outcome(State state, List<Redirection> redirections, Duration time) {
        Overlay tables = state.tables();
        for (Redirection redirection : redirections) {
            tables = redirection.effect().apply(tables);
        }
        return new Run(
                state.withTables(tables),
                redirections.stream().map(Redirection::output).toList(),
                time,
                List.of(),
                redirections.stream().map(Redirection::table).toList());
    }

    private Run createAs(Parsed parsed, Statement.CreateTable create, State state, Duration limit) {
        TableName table = scratch.reserve();
        String query = parsed.source().text(create.query().orElseThrow().span());
        Duration time = engine.timed(ScratchTables.creation(table, query), limit);
        List<String> keyNames = create.partitionNames().stream().map(Name::key).toList();
        List<TableShape.Field> all = state.tables().stored().shapeOf(table).columns();
        TableShape shape = new TableShape(
                all.stream().filter(column -> !keyNames.contains(column.name())).toList(),
                keyNames.stream()
                        .flatMap(key ->
                                all.stream().filter(column -> column.name().equals(key)))
                        .toList());
        TableName name = state.resolve(create.name());
        Layer layer = Layer.of(new Layer.Scratch(table), Partition.ALL);
        ModelledRelation content = new ModelledRelation.Rows(shape, List.of(layer));
        Redirection redirection = new Redirection(
                table, output(name, layer, shape), tables -> tables.creating(name, create.temporary(), content));
        return outcome(state, List.of(redirection), time);
    }

    private Redirection intoTable(Destination.IntoTable into, State state) {
        if (into.ifNotExists()) {
            throw new CannotRun("whether it writes depends on the partitions that exist");
        }
        TableName name = state.resolve(into.table());
        TableShape shape = state.tables().find(name).shape();
        Partition fixed = Partition.of(into.partition());
        shape.requireKeysOf(fixed);
        TableName table = scratch.create(shape.written(fixed));
        Layer layer = Layer.of(new Layer.Scratch(table), fixed);
        UnaryOperator<ModelledRelation.Rows> write =
                rows -> (into.overwrite() ? rows.without(replacedBy(layer, shape)) : rows).plus(layer);
        // What a whole table held before does not matter, so the statements that filled it need not run.
        boolean replacesAll = into.overwrite() && shape.keys().isEmpty();
        return new Redirection(
                table,
                output(name, layer, shape),
                tables -> tables.replacing(
                        name,
                        replacesAll
                                ? new ModelledRelation.Rows(shape, List.of(layer))
                                : tables.find(name).changed(write)));
    }

    /** A dynamic overwrite replaces just the partitions that it has rows for. */
    private Set<Partition> replacedBy(Layer layer, TableShape shape) {
        List<TableShape.Field> keys = shape.dynamicKeys(layer.fixed());
        if (keys.isEmpty()) {
            return Set.of(layer.fixed());
        }
        String values = keys.stream().map(TableShape.Field::quoted).collect(joining(", "));
        Set<Partition> partitions = new HashSet<>();
        for (List<@Nullable String> row : engine.query(
                        "SELECT DISTINCT %s FROM %s LIMIT %d".formatted(values, layer.table(), Layer.MOST_HIDDEN * 2))
                .rows()) {
            Map<String, String> partition = new TreeMap<>(layer.fixed().values());
            for (int i = 0; i < keys.size(); i++) {
                String value = row.get(i);
                partition.put(keys.get(i).name(), value == null || value.isEmpty() ? PartitionNames.DEFAULT : value);
            }
            partitions.add(new Partition(partition));
        }
        return partitions;
    }

    private Redirection intoResult(String query, Optional<Directory> directory) {
        ResultShapes.Labelled result = shapes.of(query);
        TableName table = scratch.create(result.shape().columns());
        Layer layer = Layer.of(new Layer.Scratch(table), Partition.ALL);
        ModelledRelation content = new ModelledRelation.Rows(result.shape(), List.of(layer));
        return new Redirection(
                table,
                new Run.Output(
                        directory.map(Directory::toString),
                        Optional.of(RowSet.of(layer, result.shape(), result.labels()))),
                tables -> directory
                        .map(path -> tables.withDirectory(path, content))
                        .orElse(tables));
    }

    private static Run.Output output(TableName name, Layer layer, TableShape shape) {
        return new Run.Output(Optional.of(name.toString()), Optional.of(RowSet.of(layer, shape, shape.names())));
    }

    /** Only INSERT INTO takes a list of columns. A new table is empty, so the two do the same. */
    private static String clause(Destination destination, TableName table) {
        return destination instanceof Destination.IntoTable into
                        && !into.columns().isEmpty()
                ? into.columns().stream()
                        .map(column -> Name.quoted(column.key()))
                        .collect(joining(", ", " INSERT INTO TABLE " + table.quoted() + " (", ") "))
                : overwriting(table);
    }

    private static String overwriting(TableName table) {
        return " INSERT OVERWRITE TABLE " + table.quoted() + " ";
    }

    /** After a FROM that comes first. */
    private static int placeForInsert(Query query) {

        return (query instanceof Select select ? select.projection().span() : query.span()).start();
    }

    /** What all branches share, and then what follows one branch's destination. */
    private static String queryOf(Parsed parsed, Statement.Insert insert, Statement.Insert.Branch branch) {
        int shared = insert.branches().get(0).destination().span().start();
        return parsed.source().text(new Span(insert.span().start(), shared))
                + parsed.source()
                        .text(new Span(
                                branch.destination().span().end(),
                                branch.query().span().end()));
    }
}
