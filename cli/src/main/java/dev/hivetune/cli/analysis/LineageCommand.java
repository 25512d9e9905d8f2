package dev.hivetune.cli.analysis;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.TableName;
import dev.hivetune.cli.Console;
import dev.hivetune.cli.ExitCode;
import dev.hivetune.cli.UserError;
import dev.hivetune.lineage.LineageCollector;
import dev.hivetune.lineage.LineageEdge;
import dev.hivetune.lineage.LineageGraph;
import dev.hivetune.lineage.LineageGraph.Direction;
import dev.hivetune.lineage.LineageNode;
import dev.hivetune.lineage.WarehouseLineage;
import dev.hivetune.report.LineageDot;
import dev.hivetune.report.LineageJson;
import dev.hivetune.report.LineageText;
import dev.hivetune.report.OpenLineageEvents;
import dev.hivetune.report.ReadingGaps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "lineage", description = "Shows which tables and columns feed which, across all the scripts.")
public final class LineageCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        JSON,
        DOT,
        OPENLINEAGE
    }

    @Option(
            names = "--of",
            paramLabel = "NAME",
            description = "Show only what feeds, and is fed by, this table or column: [DATABASE.]TABLE[.COLUMN].")
    private Optional<String> of = Optional.empty();

    @Option(names = "--upstream", description = "With --of: only what feeds it.")
    private boolean upstream;

    @Option(names = "--downstream", description = "With --of: only what it feeds.")
    private boolean downstream;

    @Option(
            names = "--columns",
            description =
                    "Show edges between columns, not tables. An edge that rests on missing DDL is marked (assumed).")
    private boolean columns;

    @Option(
            names = "--format",
            paramLabel = "text|json|dot|openlineage",
            description = "How to print the edges. Default: text.")
    private Format format = Format.TEXT;

    @Option(
            names = "--namespace",
            paramLabel = "URI",
            description = "OpenLineage's namespace of the tables, such as hive://metastore:9083. Default: hive.")
    private String namespace = "hive";

    @Mixin
    private final WarehouseOptions options = new WarehouseOptions();

    private final Console console;

    public LineageCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        if (of.isEmpty() && (upstream || downstream)) {
            throw new UserError((upstream ? "--upstream" : "--downstream") + " needs --of NAME");
        }
        LineageCollector collector = new LineageCollector();
        ReadingGaps gaps = options.files(console).collect(List.of(collector), console);
        WarehouseLineage lineage = collector.lineage();
        boolean ofColumns = columns;
        try {
            Optional<LineageNode> subject = of.map(name -> LineageSubject.find(name, lineage));
            ofColumns |= subject.flatMap(LineageNode::column).isPresent();
            console.out().print(render(lineage, subject, ofColumns));
        } finally {
            // What was not read may be why a name is not found.
            console.err().print(gaps.summary().statements() + gaps.omissions(lineage, ofColumns));
        }
        return gaps.hasFailures() ? ExitCode.ERROR : ExitCode.DONE;
    }

    private String render(WarehouseLineage lineage, Optional<LineageNode> subject, boolean ofColumns) {
        LineageGraph graph = ofColumns ? lineage.ofColumns() : lineage.ofTables();
        return switch (format) {
            case TEXT ->
                subject.map(node -> paths(node, graph, lineage, ofColumns))
                        .orElseGet(() -> LineageText.ofAll(graph, lineage));
            case JSON -> LineageJson.of(edges(graph, subject, ofColumns));
            case DOT -> LineageDot.of(edges(graph, subject, ofColumns));
            case OPENLINEAGE ->
                new OpenLineageEvents(namespace, Instant.now())
                        .of(withTables(edges(graph, subject, ofColumns), lineage));
        };
    }

    private String paths(LineageNode subject, LineageGraph graph, WarehouseLineage lineage, boolean ofColumns) {
        List<String> sections = new ArrayList<>();
        for (Direction direction : directions()) {
            sections.add(LineageText.ofPath(
                    subject.toString(), direction, graph.follow(start(subject, ofColumns), direction)));
        }
        if (subject.column().isPresent() && directions().contains(Direction.DOWNSTREAM)) {
            sections.add(LineageText.ofUses(subject.toString(), lineage.usesOf(subject::equals)));
        }
        return String.join("\n", sections);
    }

    private List<LineageEdge> edges(LineageGraph graph, Optional<LineageNode> subject, boolean ofColumns) {
        return subject.map(node -> directions().stream()
                        .flatMap(direction -> graph.follow(start(node, ofColumns), direction).stream())
                        .map(LineageGraph.Reached::edge)
                        .distinct()
                        .toList())
                .orElse(graph.edges());
    }

    /** An event replaces what a catalog knows of its job, so it has all the job's inputs, those that only filter too. */
    private List<LineageEdge> withTables(List<LineageEdge> shown, WarehouseLineage lineage) {
        Set<TableName> written = shown.stream().map(edge -> edge.to().table()).collect(toSet());
        return Stream.concat(
                        lineage.ofTables().edges().stream()
                                .filter(edge -> of.isEmpty()
                                        || written.contains(edge.to().table())),
                        shown.stream())
                .toList();
    }

    private static LineageNode start(LineageNode subject, boolean ofColumns) {
        return ofColumns && subject.column().isEmpty()
                ? LineageNode.of(subject.table(), LineageNode.ANY_COLUMN)
                : subject;
    }

    private List<Direction> directions() {
        return upstream == downstream
                ? List.of(Direction.values())
                : List.of(upstream ? Direction.UPSTREAM : Direction.DOWNSTREAM);
    }
}
