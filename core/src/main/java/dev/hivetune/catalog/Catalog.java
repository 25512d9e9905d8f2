package dev.hivetune.catalog;

import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.pcollections.HashTreePMap;
import org.pcollections.HashTreePSet;
import org.pcollections.PMap;
import org.pcollections.PSet;

/** The tables, functions and settings in force, which follow a script statement by statement. */
public final class Catalog {
    private final Function<TableName, Table> fallback;
    private final String firstDatabase;

    /** Persistent, since every script of a repository starts from all the schema's tables. */
    private PMap<TableName, Table> permanent = HashTreePMap.empty();

    private PMap<TableName, Table> temporary = HashTreePMap.empty();

    /** The script has dropped these, so {@code fallback} is no longer asked about them. */
    private PSet<TableName> droppedTables = HashTreePSet.empty();

    private PSet<String> droppedDatabases = HashTreePSet.empty();
    private String database;
    private Functions functions;
    private Settings settings;

    public Catalog(Settings settings) {
        this(settings, TableName.DEFAULT_DATABASE, Functions.BUILT_IN, name -> Table.UNKNOWN);
    }

    /** In the middle of a session. {@code fallback} is asked for each table that no statement here has defined. */
    public Catalog(Settings settings, String database, Functions functions, Function<TableName, Table> fallback) {
        this.settings = settings;
        this.firstDatabase = database;
        this.database = database;
        this.functions = functions.on(settings.target());
        this.fallback = fallback;
    }

    /** The same tables and functions as a new session finds them. Changes to it do not reach this one. */
    public Catalog newSession(Settings start) {
        return newSession(start, fallback);
    }

    /** A new session that asks {@code others} for the tables that no statement has defined. */
    public Catalog newSession(Settings start, Function<TableName, Table> others) {
        Catalog session = new Catalog(start, firstDatabase, functions, others);
        session.permanent = permanent;
        return session;
    }

    /** This session as it stands. Neither sees what the other is given later. It takes constant time. */
    public Catalog copy() {
        Catalog copy = newSession(settings);
        copy.database = database;
        copy.temporary = temporary;
        copy.droppedTables = droppedTables;
        copy.droppedDatabases = droppedDatabases;
        return copy;
    }

    /** A session with this one's settings, current database and functions, that knows only the given tables. */
    public Catalog withTables(Function<TableName, Table> tables) {
        return new Catalog(settings, database, functions, tables);
    }

    /** From now on the table has no DDL. */
    public void forget(TableName name) {
        permanent = permanent.minus(name);
    }

    public Settings settings() {
        return settings;
    }

    public Functions functions() {
        return functions;
    }

    public String database() {
        return database;
    }

    public TableName resolve(QualifiedName name) {
        return resolve(name, database);
    }

    public TableName resolve(QualifiedName name, String currentDatabase) {
        String owner = name.database().map(this::key).orElse(currentDatabase);
        String table = key(name.name());
        // One variable often holds both parts.
        int dot = Placeholders.occurIn(table) ? -1 : table.indexOf('.');
        return dot < 0 ? new TableName(owner, table) : new TableName(table.substring(0, dot), table.substring(dot + 1));
    }

    /** A table without DDL is {@link Table#UNKNOWN}. */
    public Table find(TableName name) {
        Table hiding = temporary.get(name);
        return hiding != null ? hiding : findPermanent(name);
    }

    private Table findPermanent(TableName name) {
        Table table = permanent.get(name);
        if (table != null) {
            return table;
        }
        boolean wasDropped = droppedTables.contains(name) || droppedDatabases.contains(name.database());
        return wasDropped ? Table.UNKNOWN : fallback.apply(name);
    }

    /** Follows one statement. A table that it makes from a query has unknown columns. */
    public Optional<SchemaChange> apply(Statement statement) {
        return apply(statement, () -> Table.UNKNOWN);
    }

    /**
     * Follows one statement.
     *
     * @param result the columns of the statement's query, which CREATE TABLE AS takes over
     */
    public Optional<SchemaChange> apply(Statement statement, Supplier<Table> result) {
        if (statement instanceof Statement.Use use) {
            database = key(use.database());
        } else if (statement instanceof Statement.SetVariable set) {
            settings = set.value().map(value -> settings.with(set.key(), value)).orElse(settings);
        } else if (statement instanceof Statement.Reset reset) {
            settings = settings.reset(reset.keys());
        } else if (statement instanceof Statement.CreateFunction create) {
            functions = functions.with(create.name().key());
        } else if (statement instanceof Statement.CreateMacro create) {
            functions = functions.with(create.name().key());
        } else if (statement instanceof Statement.DropFunction drop) {
            functions = functions.without(drop.name().key());
        } else if (statement instanceof Statement.CreateTable create) {
            Table plain = table(create, result);
            Table table = plain.withKeys(plain.keys().and(create));
            return define(
                    create.name(),
                    create.temporary(),
                    create.ifNotExists(),
                    create.format()
                            .file()
                            .map(StorageKind::of)
                            .map(table::storedAs)
                            .orElse(table));
        } else if (statement instanceof Statement.CreateView create) {
            return define(create.name(), create.temporary(), create.ifNotExists(), view(create));
        } else if (statement instanceof Statement.AlterTable alter) {
            return alter(alter);
        } else if (statement instanceof Statement.DropTable drop) {
            return drop(resolve(drop.name()));
        } else if (statement instanceof Statement.DropDatabase drop && drop.cascade()) {
            return Optional.of(dropDatabase(key(drop.name())));
        }
        return Optional.empty();
    }

    private Optional<SchemaChange> define(
            QualifiedName written, boolean isTemporary, boolean ifNotExists, Table table) {
        TableName name = resolve(written);
        boolean existed = ifNotExists && (isTemporary ? temporary.containsKey(name) : existsAsPermanent(name));
        if (!existed) {
            put(name, isTemporary, table);
        }
        return isTemporary
                ? Optional.empty()
                : Optional.of(new SchemaChange.Created(name, findPermanent(name), existed));
    }

    /** A live table has often been altered since the CREATE TABLE IF NOT EXISTS that its job still starts with. */
    private boolean existsAsPermanent(TableName name) {
        return permanent.containsKey(name) || !findPermanent(name).equals(Table.UNKNOWN);
    }

    private void put(TableName name, boolean isTemporary, Table table) {
        if (isTemporary) {
            temporary = temporary.plus(name, table);
        } else {
            permanent = permanent.plus(name, table);
        }
    }

    private Optional<SchemaChange> drop(TableName name) {
        if (temporary.containsKey(name)) {
            temporary = temporary.minus(name);
            return Optional.empty();
        }
        permanent = permanent.minus(name);
        droppedTables = droppedTables.plus(name);
        return Optional.of(new SchemaChange.Dropped(name));
    }

    private SchemaChange dropDatabase(String dropped) {
        permanent = permanent.minusAll(permanent.keySet().stream()
                .filter(name -> name.database().equals(dropped))
                .toList());
        droppedDatabases = droppedDatabases.plus(dropped);
        return new SchemaChange.DatabaseDropped(dropped);
    }

    private Table table(Statement.CreateTable create, Supplier<Table> result) {
        if (create.query().isPresent()) {
            return result.get();
        }
        if (create.like().isPresent()) {
            Table model = find(resolve(create.like().get()));
            return model.view().isPresent() ? Table.UNKNOWN : model;
        }
        List<Table.Attribute> partitionColumns = Table.Attribute.of(create.partitionColumns());
        if (takesColumnsFromElsewhere(create)) {
            return new Table(List.of(), partitionColumns, true, Optional.empty());
        }
        List<Table.Attribute> columns = Table.Attribute.of(create.columns()).stream()
                .map(column -> column.under(create.constraints()))
                .toList();
        // Spark's PARTITIONED BY (day) names some of the columns, which then come last.
        List<String> named = Name.keys(create.partitionNames());
        Stream<Table.Attribute> moved = named.stream()
                .flatMap(key -> columns.stream().filter(column -> column.name().equals(key)));
        return new Table(
                columns.stream()
                        .filter(column -> !named.contains(column.name()))
                        .toList(),
                Stream.concat(partitionColumns.stream(), moved).toList(),
                false,
                Optional.empty());
    }

    /** An Avro schema overrides the declared columns. */
    private static boolean takesColumnsFromElsewhere(Statement.CreateTable create) {
        return create.columns().isEmpty()
                || Stream.of(create.properties(), create.format().serdeProperties())
                        .flatMap(properties -> properties.keySet().stream())
                        .anyMatch(key -> key.startsWith("avro.schema."));
    }

    private Table view(Statement.CreateView create) {
        List<Table.Attribute> names = create.columns().stream()
                .map(name -> new Table.Attribute(name.key(), Optional.empty()))
                .toList();
        return new Table(names, List.of(), false, Optional.of(new Table.View(create.query(), database)));
    }

    private Optional<SchemaChange> alter(Statement.AlterTable alter) {
        TableName before = resolve(alter.table());
        TableName after = before;
        boolean isTemporary = temporary.containsKey(before);
        Table table = find(before);
        if (alter.alteration() instanceof Alteration.RenameTable rename) {
            after = resolve(rename.to());
            drop(before);
            put(after, isTemporary, table);
        } else if (alter.partition().isEmpty()) {
            table = table.withKeys(table.keys().after(alter.alteration())).after(alter.alteration());
            put(before, isTemporary, table);
        }
        return isTemporary ? Optional.empty() : Optional.of(new SchemaChange.Altered(before, after, table));
    }

    private String key(Name name) {
        return Placeholders.lowerCaseAround(settings.substitute(name.text()));
    }
}
