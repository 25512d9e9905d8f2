package dev.hivetune.sandbox;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.ColumnDefinition;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What DDL does to the model. None of it is ever sent to the engine. */
final class ModelDdl {

    private ModelDdl() {}

    /** Empty for a statement that is no DDL, or whose effect on rows cannot be known without running it. */
    static Optional<Overlay> after(Parsed parsed, State state) {
        Statement statement = parsed.statement();
        Overlay tables = state.tables();
        if (statement instanceof Statement.CreateTable create) {
            return Optional.of(created(create, state));
        } else if (statement instanceof Statement.CreateView create) {
            return Optional.of(created(parsed, create, state));
        } else if (statement instanceof Statement.DropTable drop) {
            return Optional.of(tables.dropping(state.resolve(drop.name())));
        } else if (statement instanceof Statement.Truncate truncate
                && truncate.columns().isEmpty()) {
            return Optional.of(without(truncate.table(), Set.of(Partition.of(truncate.partition())), state));
        } else if (statement instanceof Statement.AlterTable alter) {
            return altered(alter, state);
        }
        return statement instanceof Statement.CreateDatabase ? Optional.of(tables) : Optional.empty();
    }

    /** Whether IF NOT EXISTS makes the statement do nothing. */
    static boolean findsItsTable(Statement.CreateTable create, State state) {
        TableName name = state.resolve(create.name());
        return create.ifNotExists()
                && (create.temporary() ? state.tables().temporary().containsKey(name) : exists(name, state));
    }

    private static boolean exists(TableName name, State state) {
        return !(state.tables().findLasting(name) instanceof ModelledRelation.Missing);
    }

    private static Overlay created(Statement.CreateTable create, State state) {
        if (findsItsTable(create, state)) {
            return state.tables();
        }
        TableName name = state.resolve(create.name());
        TableShape shape = create.like().isPresent()
                ? state.tables().find(state.resolve(create.like().get())).shape()
                : new TableShape(fields(create.columns()), fields(create.partitionColumns()));
        if (shape.columns().isEmpty()) {
            throw new CannotRun("the table takes its columns from its SerDe");
        }
        // A partitioned table starts with no partitions, whatever lies in its folder.
        boolean findsFiles = create.format().handler().isPresent()
                || (shape.keys().isEmpty()
                        && (create.external() || create.location().isPresent()));
        Layer files = Layer.unknown("the script creates " + name + " over files that may hold rows");
        return state.tables()
                .creating(
                        name,
                        create.temporary(),
                        new ModelledRelation.Rows(shape, findsFiles ? List.of(files) : List.of()));
    }

    private static Overlay created(Parsed parsed, Statement.CreateView create, State state) {
        TableName name = state.resolve(create.name());
        if (create.ifNotExists() && exists(name, state)) {
            return state.tables();
        }
        if (!create.columns().isEmpty()) {
            throw new CannotRun("a view that renames its columns cannot be written in place");
        }
        return state.tables()
                .creating(name, false, new ModelledRelation.View(parsed, create.query(), state.database()));
    }

    private static Optional<Overlay> altered(Statement.AlterTable alter, State state) {
        if (alter.alteration() instanceof Alteration.RenameTable rename) {
            TableName name = state.resolve(alter.table());
            Overlay tables = state.tables();
            return Optional.of(tables.dropping(name)
                    .creating(state.resolve(rename.to()), tables.temporary().containsKey(name), tables.find(name)));
        }
        if (alter.alteration() instanceof Alteration.DropPartitions drop) {
            Set<Partition> partitions = drop.partitions().stream()
                    .map(partition -> Partition.of(Optional.of(partition)))
                    .collect(toSet());
            return Optional.of(without(alter.table(), partitions, state));
        }
        return alter.alteration() instanceof Alteration.AddPartitions add
                ? Optional.of(withPartitions(state.resolve(alter.table()), add, state.tables()))
                : Optional.empty();
    }

    /** A job that has run before finds its partitions there, and can go on to read them. */
    private static Overlay withPartitions(TableName name, Alteration.AddPartitions add, Overlay before) {
        Overlay tables = before;
        for (Alteration.NewPartition added : add.partitions()) {
            Partition partition = Partition.of(Optional.of(added.spec()));
            tables.find(name).shape().requireKeysOf(partition);
            if (before.hasChanged(name) || !before.stored().hasPartition(name, partition)) {
                Layer files = Layer.of(
                        new Layer.Unknown("the script adds a partition to " + name + " over files that may hold rows"),
                        partition);
                tables = tables.replacing(name, tables.find(name).changed(rows -> rows.plus(files)));
            }
        }
        return tables;
    }

    private static Overlay without(QualifiedName table, Set<Partition> partitions, State state) {
        TableName name = state.resolve(table);
        ModelledRelation content = state.tables().find(name);
        partitions.forEach(partition -> content.shape().requireKeysOf(partition));
        return state.tables().replacing(name, content.changed(rows -> rows.without(partitions)));
    }

    private static List<TableShape.Field> fields(List<ColumnDefinition> columns) {
        return columns.stream()
                .map(column ->
                        TableShape.Field.of(column.name().key(), column.type().text()))
                .toList();
    }
}
