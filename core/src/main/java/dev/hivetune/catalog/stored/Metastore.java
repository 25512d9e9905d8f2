package dev.hivetune.catalog.stored;

import dev.hivetune.catalog.TableName;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Everything defined in a warehouse at one moment. Tables, views and functions are keyed by {@code database.name}. */
public record Metastore(
        Map<String, StoredDatabase> databases,
        Map<String, StoredTable> tables,
        Map<String, StoredView> views,
        Map<String, StoredFunction> functions) {

    public static final String DEFAULT_DATABASE = "default";

    public static final Metastore EMPTY = new Metastore(Map.of(), Map.of(), Map.of(), Map.of())
            .with(new StoredDatabase(
                    DEFAULT_DATABASE, Location.WAREHOUSE, Optional.of("Default Hive database"), Map.of()));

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
        return new Metastore(put(databases, database.name(), database), tables, views, functions);
    }

    public Metastore with(StoredTable table) {
        return new Metastore(databases, put(tables, table.name().toString(), table), views, functions);
    }

    public Metastore with(StoredView view) {
        return new Metastore(databases, tables, put(views, view.name().toString(), view), functions);
    }

    public Metastore withFunction(String name, StoredFunction function) {
        return new Metastore(databases, tables, views, put(functions, name, function));
    }

    /** Of a table or a view. */
    public Metastore without(TableName name) {
        Predicate<String> named = name.toString()::equals;
        return new Metastore(databases, remove(tables, named), remove(views, named), functions);
    }

    public Metastore withoutFunction(String name) {
        return new Metastore(databases, tables, views, remove(functions, name::equals));
    }

    /** And all that is in it. */
    public Metastore withoutDatabase(String name) {
        Predicate<String> inside = key -> key.startsWith(name + ".");
        return new Metastore(
                remove(databases, name::equals),
                remove(tables, inside),
                remove(views, inside),
                remove(functions, inside));
    }

    private static <T> Map<String, T> sorted(Map<String, T> entries) {
        // Unlike the constructor, this copies a map that is sorted already in linear time.
        SortedMap<String, T> copy = new TreeMap<>();
        copy.putAll(entries);
        return Collections.unmodifiableSortedMap(copy);
    }

    private static <T> Map<String, T> put(Map<String, T> entries, String key, T value) {
        Map<String, T> changed = new TreeMap<>();
        changed.putAll(entries);
        changed.put(key, value);
        return changed;
    }

    private static <T> Map<String, T> remove(Map<String, T> entries, Predicate<String> keys) {
        Map<String, T> changed = new TreeMap<>();
        changed.putAll(entries);
        changed.keySet().removeIf(keys);
        return changed;
    }
}
