package dev.hivetune.report.html;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.gson.Gson;
import dev.hivetune.lineage.LineageEdge;
import dev.hivetune.lineage.LineageGraph;
import dev.hivetune.lineage.LineageNode;
import dev.hivetune.lineage.WarehouseLineage;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.syntax.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tables and their edges as {@code lineage.js} takes them. An edge names its tables and files by their index. */
record LineageSection(List<TableEntry> tables, List<EdgeEntry> edges, List<FileEntry> files) {
    record TableEntry(String database, String name, boolean isUnread, boolean isInCycle, List<FileLine> writers) {}

    record EdgeEntry(int from, int to, List<FileLine> places) {}

    /** {@code anchor} is that of the file's row on the page, if it has one. */
    record FileEntry(String name, @Nullable String anchor) {}

    record FileLine(int file, int line) {}

    /** Empty if no table feeds another. */
    static Optional<LineageSection> of(WarehouseLineage lineage, Function<String, Optional<String>> anchors) {
        LineageGraph graph = lineage.ofTables();
        Map<String, Integer> files = new LinkedHashMap<>();
        Function<Position, FileLine> lineOf =
                place -> new FileLine(files.computeIfAbsent(place.file(), first -> files.size()), place.line());
        Set<LineageNode> unread = Set.copyOf(lineage.unreadTables());
        Set<LineageNode> inCycles =
                graph.cycles().stream().flatMap(List::stream).collect(toSet());
        Map<LineageNode, List<Position>> writers = lineage.writers();
        Map<LineageNode, Integer> indexes = new HashMap<>();
        List<TableEntry> tables = new ArrayList<>();
        for (LineageNode node : lineage.tables()) {
            indexes.put(node, tables.size());
            tables.add(new TableEntry(
                    Secrets.printable(Secrets.hiddenInNames(node.table().database())),
                    Secrets.printable(Secrets.hiddenInNames(node.table().name())),
                    unread.contains(node),
                    inCycles.contains(node),
                    writers.getOrDefault(node, List.of()).stream().map(lineOf).toList()));
        }
        Map<List<Integer>, EdgeEntry> edges = new LinkedHashMap<>();
        for (LineageEdge edge : graph.edges()) {
            int from = requireNonNull(indexes.get(edge.from()));
            int to = requireNonNull(indexes.get(edge.to()));
            edges.computeIfAbsent(List.of(from, to), first -> new EdgeEntry(from, to, new ArrayList<>()))
                    .places()
                    .add(lineOf.apply(edge.place()));
        }
        List<FileEntry> named = files.keySet().stream()
                .map(file -> new FileEntry(
                        Secrets.printable(file), anchors.apply(file).orElse(null)))
                .toList();
        return edges.isEmpty()
                ? Optional.empty()
                : Optional.of(new LineageSection(tables, List.copyOf(edges.values()), named));
    }

    String json() {
        return new Gson().toJson(this);
    }
}
