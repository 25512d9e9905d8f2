package dev.hivetune.report;

import dev.hivetune.catalog.TableName;
import dev.hivetune.lineage.LineageEdge;
import dev.hivetune.report.secrets.Secrets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The edges as one array. A field that would say nothing is left out. */
public final class LineageJson {
    private record Entry(
            String from,
            String to,
            String file,
            int line,
            @Nullable String through,
            @Nullable Boolean assumed) {}

    private LineageJson() {}

    public static String of(List<LineageEdge> edges) {
        return Json.of(edges.stream()
                .map(edge -> new Entry(
                        Secrets.hiddenInNames(edge.from().toString()),
                        Secrets.hiddenInNames(edge.to().toString()),
                        edge.place().file(),
                        edge.place().line(),
                        edge.through()
                                .map(TableName::toString)
                                .map(Secrets::hiddenInNames)
                                .orElse(null),
                        edge.isCertain() ? null : Boolean.TRUE))
                .toList());
    }
}
