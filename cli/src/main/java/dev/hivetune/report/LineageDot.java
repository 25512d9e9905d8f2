package dev.hivetune.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import dev.hivetune.lineage.LineageEdge;
import dev.hivetune.report.secrets.Secrets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The edges for Graphviz: one arrow for two nodes, with all its places in the tooltip. An assumed one is dashed. */
public final class LineageDot {
    private LineageDot() {}

    public static String of(List<LineageEdge> edges) {
        Map<String, List<LineageEdge>> arrows = edges.stream()
                .collect(groupingBy(
                        edge -> quoted(edge.from().toString()) + " -> "
                                + quoted(edge.to().toString()),
                        LinkedHashMap::new,
                        toCollection(ArrayList::new)));
        StringBuilder dot = new StringBuilder("digraph lineage {\n  rankdir=LR;\n  node [shape=box];\n");
        arrows.forEach((arrow, parallel) -> dot.append("  ")
                .append(arrow)
                .append(" [tooltip=")
                .append(quoted(
                        FileLines.of(parallel.stream().map(LineageEdge::place).toList())))
                .append(parallel.stream().anyMatch(LineageEdge::isCertain) ? "" : ", style=dashed")
                .append("];\n"));
        return dot.append("}\n").toString();
    }

    /** Graphviz reads backslash escapes and HTML's entities in a label. */
    private static String quoted(String text) {
        return '"'
                + Cells.printable(Secrets.hiddenInNames(text))
                        .replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("&", "&amp;")
                + '"';
    }
}
