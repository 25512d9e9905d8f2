package dev.hivetune.verify.program;

import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Utility;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A script's MSCK REPAIR statements. What one finds is not known, so it can be followed in two places only: before a
 * table's first use, where the input stands for the repaired table, and after its last. The other script must agree.
 */
final class PartitionRepairs {
    private record Occurrence(boolean afterUse, boolean adds, boolean drops) {}

    private final Map<TableName, List<Occurrence>> occurrences = new LinkedHashMap<>();
    private final Map<TableName, Position> firstAt = new LinkedHashMap<>();
    private final Set<TableName> used = new HashSet<>();
    private final Set<TableName> unknown = new HashSet<>();

    void repair(TableName table, Utility.CheckPartitions check, Position position) {
        boolean afterUse = used.contains(table);
        occurrences
                .computeIfAbsent(table, first -> new ArrayList<>())
                .add(new Occurrence(afterUse, check.add(), check.drop()));
        firstAt.putIfAbsent(table, position);
        if (afterUse) {
            unknown.add(table);
        }
    }

    /** For each statement that reads a table's rows or decides them. */
    void use(TableName table, Span place) {
        if (unknown.contains(table)) {
            throw new Refusal(place, "MSCK may have changed the rows of " + table + " since the script last used it");
        }
        used.add(table);
    }

    void requireSameIn(PartitionRepairs other) {
        firstAt.forEach((table, position) -> {
            if (!occurrences.getOrDefault(table, List.of()).equals(other.occurrences.get(table))) {
                throw new Unverifiable(position, "the scripts do not repair " + table + " alike");
            }
        });
    }
}
