package dev.hivetune.report;

import static java.util.stream.Collectors.joining;

import dev.hivetune.lineage.ColumnUse;
import dev.hivetune.lineage.LineageEdge;
import dev.hivetune.lineage.LineageGraph;
import dev.hivetune.lineage.LineageNode;
import dev.hivetune.lineage.WarehouseLineage;
import dev.hivetune.report.secrets.Secrets;
import java.util.ArrayList;
import java.util.List;

/** Lineage for the terminal. Each edge is one whole line, so that {@code grep} can pick it. */
public final class LineageText {
    private LineageText() {}

    /** Every edge, and then what deserves a look. */
    public static String ofAll(LineageGraph shown, WarehouseLineage lineage) {
        List<String> writers = new ArrayList<>();
        lineage.writers().forEach((table, places) -> {
            if (places.size() > 1) {
                writers.add(name(table) + "  " + FileLines.of(places));
            }
        });
        return String.join(
                "\n",
                section(
                        "What feeds what",
                        shown.edges().stream().map(LineageText::line).toList()),
                section(
                        "Tables that nothing reads",
                        lineage.unreadTables().stream().map(LineageText::name).toList()),
                section("Tables with several writers", writers),
                section(
                        "Cycles",
                        lineage.ofTables().cycles().stream()
                                .map(LineageText::cycle)
                                .toList()));
    }

    /** Each line starts with its distance from the subject. */
    public static String ofPath(String subject, LineageGraph.Direction direction, List<LineageGraph.Reached> edges) {
        return section(
                (direction == LineageGraph.Direction.UPSTREAM ? "Upstream of " : "Downstream of ") + name(subject),
                edges.stream()
                        .map(reached -> reached.distance() + "  " + line(reached.edge()))
                        .toList());
    }

    /** A filter or a join reads a column without handing it on, so no edge shows those. */
    public static String ofUses(String subject, List<ColumnUse> uses) {
        return section(
                "Statements that name " + name(subject),
                uses.stream()
                        .map(use -> FileLines.of(use.place()) + (use.isCertain() ? "" : "  (assumed)"))
                        .toList());
    }

    private static String cycle(List<LineageNode> members) {
        return members.size() == 1
                ? name(members.get(0)) + " feeds itself"
                : members.stream().map(LineageText::name).collect(joining(", ")) + " feed one another";
    }

    private static String line(LineageEdge edge) {
        return name(edge.from()) + " -> " + name(edge.to()) + "  " + FileLines.of(edge.place())
                + edge.through()
                        .map(table -> "  (through the temporary " + name(table.name()) + ")")
                        .orElse("")
                + (edge.isCertain() ? "" : "  (assumed)");
    }

    private static String section(String title, List<String> lines) {
        return title + ": " + (lines.isEmpty() ? "none" : Words.number(lines.size())) + "\n"
                + lines.stream().map(line -> "  " + line + "\n").collect(joining());
    }

    private static String name(LineageNode node) {
        return name(node.toString());
    }

    private static String name(String written) {
        return Cells.printable(Secrets.hiddenInNames(written));
    }
}
