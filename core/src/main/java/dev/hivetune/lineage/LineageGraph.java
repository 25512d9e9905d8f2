package dev.hivetune.lineage;

import dev.hivetune.catalog.TableName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The edges between tables, or those between columns. Nothing here recurses, so a chain may have any length. */
public record LineageGraph(List<LineageEdge> edges) {
    public enum Direction {
        UPSTREAM,
        DOWNSTREAM;

        LineageNode near(LineageEdge edge) {
            return this == UPSTREAM ? edge.to() : edge.from();
        }

        LineageNode far(LineageEdge edge) {
            return this == UPSTREAM ? edge.from() : edge.to();
        }
    }

    /** An edge that was reached in {@code distance} steps, itself included. */
    public record Reached(int distance, LineageEdge edge) {}

    private record Visit(LineageNode node, int distance) {}

    /** Each edge on a path from the node, once, the nearest first. */
    public List<Reached> follow(LineageNode start, Direction direction) {
        Map<TableName, Map<LineageNode, List<LineageEdge>>> untaken = new HashMap<>();
        for (LineageEdge edge : edges) {
            LineageNode near = direction.near(edge);
            untaken.computeIfAbsent(near.table(), first -> new LinkedHashMap<>())
                    .computeIfAbsent(near, first -> new ArrayList<>())
                    .add(edge);
        }
        List<Reached> reached = new ArrayList<>();
        Deque<Visit> pending = new ArrayDeque<>(List.of(new Visit(start, 1)));
        while (!pending.isEmpty()) {
            Visit visit = pending.remove();
            for (LineageEdge edge : take(untaken.getOrDefault(visit.node.table(), new HashMap<>()), visit.node)) {
                reached.add(new Reached(visit.distance, edge));
                pending.add(new Visit(direction.far(edge), visit.distance + 1));
            }
        }
        return reached;
    }

    /** A star may hold any column of its table. */
    private static List<LineageEdge> take(Map<LineageNode, List<LineageEdge>> ofTable, LineageNode node) {
        List<LineageNode> meant = node.isAnyColumn()
                ? List.copyOf(ofTable.keySet())
                : List.of(node, LineageNode.of(node.table(), LineageNode.ANY_COLUMN));
        return meant.stream()
                .flatMap(key -> Stream.ofNullable(ofTable.remove(key)))
                .flatMap(List::stream)
                .toList();
    }

    /** The strongly connected components that hold a cycle, by Kosaraju's algorithm. A node that feeds itself is one. */
    public List<List<LineageNode>> cycles() {
        Map<LineageNode, List<LineageNode>> feeders = neighbours(Direction.UPSTREAM);
        Set<LineageNode> placed = new HashSet<>();
        List<List<LineageNode>> cycles = new ArrayList<>();
        for (LineageNode root : lastFinishedFirst(neighbours(Direction.DOWNSTREAM))) {
            List<LineageNode> members = new ArrayList<>();
            if (placed.add(root)) {
                members.add(root);
            }
            for (int next = 0; next < members.size(); next++) {
                feeders.getOrDefault(members.get(next), List.of()).stream()
                        .filter(placed::add)
                        .forEach(members::add);
            }
            if (members.size() > 1
                    || (members.size() == 1
                            && feeders.getOrDefault(root, List.of()).contains(root))) {
                cycles.add(members.stream().sorted().toList());
            }
        }
        cycles.sort(Comparator.comparing(members -> members.get(0)));
        return cycles;
    }

    private static Deque<LineageNode> lastFinishedFirst(Map<LineageNode, List<LineageNode>> fed) {
        record Open(LineageNode node, Iterator<LineageNode> rest) {}
        Set<LineageNode> seen = new HashSet<>();
        Deque<LineageNode> finished = new ArrayDeque<>();
        Deque<Open> path = new ArrayDeque<>();
        Consumer<LineageNode> enter = node -> {
            if (seen.add(node)) {
                path.push(new Open(node, fed.getOrDefault(node, List.of()).iterator()));
            }
        };
        for (LineageNode root : fed.keySet()) {
            enter.accept(root);
            while (!path.isEmpty()) {
                if (path.element().rest().hasNext()) {
                    enter.accept(path.element().rest().next());
                } else {
                    finished.push(path.pop().node());
                }
            }
        }
        return finished;
    }

    private Map<LineageNode, List<LineageNode>> neighbours(Direction direction) {
        Map<LineageNode, List<LineageNode>> neighbours = new HashMap<>();
        edges.forEach(edge -> neighbours
                .computeIfAbsent(direction.near(edge), first -> new ArrayList<>())
                .add(direction.far(edge)));
        return neighbours;
    }
}
