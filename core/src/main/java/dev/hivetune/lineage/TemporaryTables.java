package dev.hivetune.lineage;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.TableName;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one session's temporary tables hold, in terms of permanent ones. Another session's of the same name are others. */
final class TemporaryTables {
    private record Contents(Set<TableName> sources, Map<String, Set<ColumnInput>> columns) {}

    private final Map<TableName, Contents> tables = new HashMap<>();

    boolean has(TableName name) {
        return tables.containsKey(name);
    }

    /** Creates it, or takes out its rows. */
    void empty(TableName name) {
        tables.put(name, new Contents(new LinkedHashSet<>(), new LinkedHashMap<>()));
    }

    void add(TableWrite write) {
        Contents contents = contents(write.table());
        write.inputs().forEach(input -> contents.sources.add(input.table()));
        write.columns()
                .forEach(column -> contents.columns
                        .computeIfAbsent(column.name(), first -> new LinkedHashSet<>())
                        .addAll(column.inputs()));
    }

    void drop(TableName name) {
        tables.remove(name);
    }

    void rename(TableName from, TableName to) {
        tables.put(to, requireNonNull(tables.remove(from)));
    }

    List<TableName> sourcesOf(TableName name) {
        return List.copyOf(contents(name).sources);
    }

    List<ColumnInput> inputsOf(TableName name, String column) {
        Map<String, Set<ColumnInput>> columns = contents(name).columns;
        Set<ColumnInput> named = columns.get(column);
        return named != null
                ? List.copyOf(named)
                : columns.getOrDefault(LineageNode.ANY_COLUMN, Set.of()).stream()
                        .map(input -> input.narrowedTo(column))
                        .toList();
    }

    private Contents contents(TableName name) {
        return requireNonNull(tables.get(name));
    }
}
