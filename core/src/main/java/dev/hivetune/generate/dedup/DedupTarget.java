package dev.hivetune.generate.dedup;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.Table;
import dev.hivetune.generate.GenerationException;
import dev.hivetune.generate.KnownTables;
import dev.hivetune.generate.NewPartition;
import dev.hivetune.generate.TableArgument;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The table that a deduplication overwrites. INSERT goes by position, so its columns must be known. */
final class DedupTarget {
    private final TableArgument table;
    private final List<String> columns;
    private final List<NewPartition.Value> partition;

    DedupTarget(KnownTables tables, DedupRequest request, DedupRequest.Output output) {
        this.table = output.table();
        Table known = tables.find(table)
                .filter(found -> !found.open() && found.view().isEmpty())
                .orElseThrow(() -> tables.needsDdl(table));
        this.columns = known.columns().stream().map(Table.Attribute::name).toList();
        this.partition = partition(known, output.partition());
        if (request.input() instanceof DedupRequest.FromTable input
                && tables.resolve(input.table()).equals(tables.resolve(table))
                && (request.where().isPresent() || !partition.isEmpty())) {
            throw new GenerationException(
                    "overwriting " + table + " from itself with --where or --partition would drop or move rows that are"
                            + " no duplicates; write to another table, or spell the input out with --query");
        }
    }

    String clause() {
        return "INSERT OVERWRITE TABLE " + table.quoted()
                + (partition.isEmpty() ? "" : " " + new NewPartition(partition, Optional.empty()).clause());
    }

    /** The result's columns in the table's order. One that the table does not name takes the next place left. */
    List<String> order(List<String> result) {
        List<String> others =
                result.stream().filter(column -> !columns.contains(column)).toList();
        if (result.size() != columns.size()) {
            throw new GenerationException("the result has the columns " + result + ", but " + table + " has " + columns
                    + "; choose them with --columns");
        }
        Iterator<String> next = others.iterator();
        List<String> order = new ArrayList<>();
        for (String column : columns) {
            order.add(result.contains(column) ? column : next.next());
        }
        if (others.size() > 1 && !order.equals(result)) {
            throw new GenerationException(
                    table + " has no columns named " + others + ", and the others are in another order,"
                            + " so it is not clear where they go; list the columns in the order " + columns
                            + " with --columns");
        }
        return order;
    }

    private List<NewPartition.Value> partition(Table known, Map<String, String> given) {
        Map<String, String> values = new HashMap<>();
        given.forEach((column, value) -> values.put(column.toLowerCase(Locale.ROOT), value));
        List<String> names =
                known.partitionColumns().stream().map(Table.Attribute::name).toList();
        if (!values.keySet().equals(Set.copyOf(names)) || values.containsValue("")) {
            throw new GenerationException(
                    names.isEmpty()
                            ? table + " is not partitioned"
                            : "give --partition NAME=VALUE for each partition column of " + table + ": "
                                    + String.join(", ", names));
        }
        return names.stream()
                .map(name -> new NewPartition.Value(name, requireNonNull(values.get(name))))
                .toList();
    }
}
