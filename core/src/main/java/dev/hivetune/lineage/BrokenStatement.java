package dev.hivetune.lineage;

import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A statement that no longer runs once a column has a new name. {@code place} is where it needs changing. */
public record BrokenStatement(Position place, String reason) {
    /** Each statement once, in the order of the files. */
    public static List<BrokenStatement> byRename(WarehouseLineage lineage, TableName table, String from, String to) {
        Map<Position, BrokenStatement> broken = new TreeMap<>(TableWrite.IN_FILE_ORDER);
        Map<TableName, List<TableWrite>> copies = copiesByStar(lineage, from);
        // CREATE TABLE AS with a star still runs, and hands the new name on to those who read its table.
        List<TableName> renamed = new ArrayList<>(List.of(table));
        Set<TableName> seen = new HashSet<>(renamed);
        for (int next = 0; next < renamed.size(); next++) {
            for (TableWrite copy : copies.getOrDefault(renamed.get(next), List.of())) {
                if (copy.kind() != TableWrite.Kind.ROWS) {
                    String reason = "the view " + copy.table() + " keeps the names that its * had when it was created";
                    broken.putIfAbsent(copy.place(), new BrokenStatement(copy.place(), reason));
                }
                if (seen.add(copy.table())) {
                    renamed.add(copy.table());
                }
            }
        }
        for (ColumnUse use : lineage.usesOf(column -> seen.contains(column.table())
                && column.column().filter(from::equals).isPresent())) {
            broken.put(use.statement(), new BrokenStatement(use.place(), reason(use, table)));
        }
        lineage.joinedNames()
                .filter(name -> name.name().equals(to) && name.tables().stream().anyMatch(seen::contains))
                .forEach(name -> broken.putIfAbsent(
                        name.statement(), new BrokenStatement(name.place(), to + " becomes ambiguous in this join")));
        return List.copyOf(broken.values());
    }

    /** By the table that they take the column from, name and all. */
    private static Map<TableName, List<TableWrite>> copiesByStar(WarehouseLineage lineage, String name) {
        Map<TableName, List<TableWrite>> copies = new HashMap<>();
        for (TableWrite write : lineage.writes()) {
            write.columns().stream()
                    .filter(column ->
                            column.name().equals(name) || column.name().equals(LineageNode.ANY_COLUMN))
                    .flatMap(column -> column.inputs().stream())
                    .filter(input -> input.derivation() == Derivation.STAR)
                    .forEach(input -> copies.computeIfAbsent(input.column().table(), first -> new ArrayList<>())
                            .add(write));
        }
        return copies;
    }

    private static String reason(ColumnUse use, TableName renamed) {
        return (use.isCertain() ? "names " : "may name ")
                + use.column()
                + (use.column().table().equals(renamed) ? "" : ", which got that name through a SELECT *");
    }
}
