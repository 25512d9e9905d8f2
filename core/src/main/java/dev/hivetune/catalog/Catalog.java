package dev.hivetune.catalog;

import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The tables, functions and settings in force, which follow a script statement by statement. */
public final class Catalog {
    private static final String DEFAULT_DATABASE = "default";

    private final Map<TableName, Table> lasting = new HashMap<>();
    private final Map<TableName, Table> temporary = new HashMap<>();
    private final Function<TableName, Table> elsewhere;
    private final String firstDatabase;
    private String database;
    private Functions functions;
    private Settings settings;

    public Catalog(Settings settings) {
        this(settings, DEFAULT_DATABASE, Functions.BUILT_IN, name -> Table.UNKNOWN);
    }

    /** In the middle of a session. {@code elsewhere} is asked for each table that no statement here has defined. */
    public Catalog(Settings settings, String database, Functions functions, Function<TableName, Table> elsewhere) {
        this.settings = settings;
        this.firstDatabase = database;
        this.database = database;
        this.functions = functions;
        this.elsewhere = elsewhere;
    }

    /** The same tables and functions as a new session finds them. Changes to it do not reach this one. */
    public Catalog newSession(Settings start) {
        return newSession(start, elsewhere);
    }

    /** A new session that asks {@code others} for the tables that no statement has defined. */
    public Catalog newSession(Settings start, Function<TableName, Table> others) {
        Catalog session = new Catalog(start, firstDatabase, functions, others);
        session.lasting.putAll(lasting);
        return session;
    }

    /** From now on the table has no DDL. */
    public void forget(TableName name) {
        lasting.remove(name);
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

    public TableName resolve(QualifiedName name, String currentDatabase) {
        String owner = name.database().map(this::key).orElse(currentDatabase);
        String table = key(name.name());
        // One variable often holds both parts.
        int dot = Placeholders.occurIn(table) ? -1 : table.indexOf('.');
        return dot < 0 ? new TableName(owner, table) : new TableName(table.substring(0, dot), table.substring(dot + 1));
    }

    /** A table without DDL is {@link Table#UNKNOWN}. */
    public Table find(TableName name) {
        Table table = home(name).get(name);
        return table != null ? table : elsewhere.apply(name);
    }

    /**
     * Follows one statement.
     *
     * @param result the columns of the statement's query, which CREATE TABLE AS takes over
     */
    public void apply(Statement statement, Supplier<Table> result) {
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
            define(
                    create.temporary() ? temporary : lasting,
                    create.name(),
                    create.ifNotExists(),
                    table(create, result));
        } else if (statement instanceof Statement.CreateView create) {
            define(lasting, create.name(), create.ifNotExists(), view(create));
        } else if (statement instanceof Statement.AlterTable alter) {
            alter(alter);
        } else if (statement instanceof Statement.DropTable drop) {
            TableName name = resolve(drop.name(), database);
            home(name).remove(name);
        } else if (statement instanceof Statement.DropDatabase drop && drop.cascade()) {
            lasting.keySet().removeIf(name -> name.database().equals(key(drop.name())));
        }
    }

    private void define(Map<TableName, Table> home, QualifiedName written, boolean ifNotExists, Table table) {
        TableName name = resolve(written, database);
        if (!(ifNotExists && home.containsKey(name))) {
            home.put(name, table);
        }
    }

    private Table table(Statement.CreateTable create, Supplier<Table> result) {
        if (create.query().isPresent()) {
            return result.get();
        }
        if (create.like().isPresent()) {
            Table model = find(resolve(create.like().get(), database));
            return model.view().isPresent() ? Table.UNKNOWN : model;
        }
        List<Table.Attribute> partitionColumns = Table.Attribute.of(create.partitionColumns());
        if (takesColumnsFromElsewhere(create)) {
            return new Table(List.of(), partitionColumns, true, Optional.empty());
        }
        List<Table.Attribute> columns = Table.Attribute.of(create.columns()).stream()
                .map(column -> column.under(create.constraints()))
                .toList();
        return new Table(columns, partitionColumns, false, Optional.empty());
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

    private void alter(Statement.AlterTable alter) {
        if (alter.partition().isPresent()) {
            return;
        }
        TableName name = resolve(alter.table(), database);
        Map<TableName, Table> home = home(name);
        Table table = find(name);
        home.remove(name);
        if (alter.alteration() instanceof Alteration.RenameTable rename) {
            home.put(resolve(rename.to(), database), table);
        } else {
            home.put(name, table.after(alter.alteration()));
        }
    }

    private Map<TableName, Table> home(TableName name) {
        return temporary.containsKey(name) ? temporary : lasting;
    }

    private String key(Name name) {
        return Placeholders.lowerCaseAround(settings.substitute(name.text()));
    }
}
