package dev.hivetune.lineage;

import static java.util.stream.Collectors.toCollection;

import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.Position;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What feeds what in all the files of a run. */
public final class WarehouseLineage {
    private record EdgeKey(LineageNode from, LineageNode to, String file, int line) {}

    private final List<FileLineage> files;
    private final List<TableWrite> writes;

    WarehouseLineage(List<FileLineage> files) {
        this.files = files;
        List<TableWrite> all = each(FileLineage::writes).toList();
        Set<TableName> defined = all.stream()
                .filter(write -> write.kind() == TableWrite.Kind.VIEW)
                .map(TableWrite::table)
                .collect(toCollection(HashSet::new));
        // A view that none of the files defines is in the schema, and its first reader stands in for its definition.
        this.writes = all.stream()
                .filter(write -> write.kind() != TableWrite.Kind.VIEW_IN_USE || defined.add(write.table()))
                .toList();
    }

    public LineageGraph ofTables() {
        return graph(TableWrite::tableEdges);
    }

    public LineageGraph ofColumns() {
        return graph(TableWrite::columnEdges);
    }

    /** Every permanent table and view that is created, written or read. */
    public SortedSet<LineageNode> tables() {
        return Stream.of(
                        each(FileLineage::declared),
                        each(FileLineage::read),
                        writes.stream().map(TableWrite::table),
                        writes.stream()
                                .flatMap(write -> write.inputs().stream())
                                .map(TableWrite.Input::table))
                .flatMap(Function.identity())
                .map(LineageNode::of)
                .collect(toCollection(TreeSet::new));
    }

    /** Every column that is written, read or named. */
    public SortedSet<LineageNode> columns() {
        SortedSet<LineageNode> columns = new TreeSet<>();
        each(FileLineage::uses).forEach(use -> columns.add(use.column()));
        writes.forEach(write -> write.columns().forEach(column -> {
            columns.add(LineageNode.of(write.table(), column.name()));
            column.inputs().forEach(input -> columns.add(input.column()));
        }));
        return columns;
    }

    /** A table that is read only to write itself counts too. */
    public List<LineageNode> unreadTables() {
        Set<TableName> read = each(FileLineage::read).collect(toCollection(HashSet::new));
        writes.forEach(write -> write.inputs().stream()
                .map(TableWrite.Input::table)
                .filter(input -> !input.equals(write.table()))
                .forEach(read::add));
        return tables().stream().filter(node -> !read.contains(node.table())).toList();
    }

    /** For each table that is written, the first place in each file that writes it. */
    public SortedMap<LineageNode, List<Position>> writers() {
        SortedMap<LineageNode, List<Position>> writers = new TreeMap<>();
        for (TableWrite write : writes) {
            if (write.kind() != TableWrite.Kind.VIEW_IN_USE) {
                List<Position> places =
                        writers.computeIfAbsent(LineageNode.of(write.table()), first -> new ArrayList<>());
                if (places.isEmpty()
                        || !places.get(places.size() - 1)
                                .file()
                                .equals(write.place().file())) {
                    places.add(write.place());
                }
            }
        }
        return writers;
    }

    public List<ColumnUse> usesOf(Predicate<LineageNode> isWanted) {
        return each(FileLineage::uses)
                .filter(use -> isWanted.test(use.column()))
                .toList();
    }

    /** The statements that move rows in a way that is not followed, such as MERGE. */
    public List<Position> unfollowedStatements() {
        return each(FileLineage::unfollowedStatements).toList();
    }

    /** The names that the DDL does not have, or has twice. What they read is missing. */
    public List<Position> unknownNames() {
        return each(FileLineage::unknownNames).toList();
    }

    List<TableWrite> writes() {
        return writes;
    }

    Stream<JoinedName> joinedNames() {
        return each(FileLineage::joinedNames);
    }

    private LineageGraph graph(Function<TableWrite, Stream<LineageEdge>> edges) {
        Map<EdgeKey, LineageEdge> merged = new HashMap<>();
        writes.stream()
                .flatMap(edges)
                .forEach(edge -> merged.merge(
                        new EdgeKey(
                                edge.from(),
                                edge.to(),
                                edge.place().file(),
                                edge.place().line()),
                        edge,
                        LineageEdge::and));
        return new LineageGraph(
                merged.values().stream().sorted(LineageEdge.BY_TARGET).toList());
    }

    private <T> Stream<T> each(Function<FileLineage, Collection<T>> part) {
        return files.stream().map(part).flatMap(Collection::stream);
    }
}
