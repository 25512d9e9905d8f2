package dev.hivetune.catalog.stored;

import dev.hivetune.catalog.TableName;
import java.util.Map;
import java.util.Optional;
import org.pcollections.TreePMap;

/** Everything defined in a warehouse at one moment. Tables, views and functions are keyed by {@code database.name}. */
public record Metastore(
        Map<String, StoredDatabase> databases,
        Map<String, StoredTable> tables,
        Map<String, StoredView> views,
        Map<String, StoredFunction> functions) {

    public static final Metastore EMPTY = new Metastore(Map.of(), Map.of(), Map.of(), Map.of())
            .with(new StoredDatabase(
                    TableName.DEFAULT_DATABASE, Location.WAREHOUSE, Optional.of("Default Hive database"), Map.of()));

    public Metastore {
        databases = sorted(databases);
        tables = sorted(tables);
        views = sorted(views);
        functions = sorted(functions);
    }

    public Optional<StoredDatabase> database(String name) {
        return Optional.ofNullable(databases.get(name));
    }

    public Optional<StoredTable> table(TableName name) {
        return Optional.ofNullable(tables.get(name.toString()));
    }

    public Optional<StoredView> view(TableName name) {
        return Optional.ofNullable(views.get(name.toString()));
    }

    public boolean has(TableName name) {
        return table(name).isPresent() || view(name).isPresent();
    }

    public Metastore with(StoredDatabase database) {
        return new Metastore(sorted(databases).plus(database.name(), database), tables, views, functions);
    }

    public Metastore with(StoredTable table) {
        return new Metastore(databases, sorted(tables).plus(table.name().toString(), table), views, functions);
    }

    public Metastore with(StoredView view) {
        return new Metastore(databases, tables, sorted(views).plus(view.name().toString(), view), functions);
    }

    public Metastore withFunction(String name, StoredFunction function) {
        return new Metastore(databases, tables, views, sorted(functions).plus(name, function));
    }

    /** Of a table or a view. */
    public Metastore without(TableName name) {
        return new Metastore(
                databases, sorted(tables).minus(name.toString()), sorted(views).minus(name.toString()), functions);
    }

    public Metastore withoutFunction(String name) {
        return new Metastore(databases, tables, views, sorted(functions).minus(name));
    }

    /** And all that is in it. */
    public Metastore withoutDatabase(String name) {
        return new Metastore(
                sorted(databases).minus(name), outside(name, tables), outside(name, views), outside(name, functions));
    }

    private static <T> Map<String, T> outside(String database, Map<String, T> entries) {
        return sorted(entries)
                .minusAll(entries.keySet().stream()
                        .filter(key -> key.startsWith(database + "."))
                        .toList());
    }

    /** Persistent, so that a statement does not copy all that the earlier ones defined. */
    private static <T> TreePMap<String, T> sorted(Map<String, T> entries) {
        return entries instanceof TreePMap<String, T> shared ? shared : TreePMap.from(entries);
    }
}
