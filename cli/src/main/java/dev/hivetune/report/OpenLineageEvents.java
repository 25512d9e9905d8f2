package dev.hivetune.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import com.google.gson.annotations.SerializedName;
import dev.hivetune.catalog.TableName;
import dev.hivetune.lineage.LineageEdge;
import dev.hivetune.lineage.LineageNode;
import dev.hivetune.report.secrets.Secrets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Lineage as an array of OpenLineage's job events, the kind for what is known without a run. A catalog takes every input of a job to
 * feed every output, so each table that a file writes has a job of its own.
 *
 * @param namespace that of the tables, such as {@code hive://metastore:9083}
 */
public record OpenLineageEvents(String namespace, Instant time) {
    private static final String PRODUCER = "urn:hivetune:lineage";
    private static final String JOB_NAMESPACE = "hivetune";
    private static final String EVENT_SCHEMA = "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/JobEvent";
    private static final String COLUMNS_SCHEMA =
            "https://openlineage.io/spec/facets/1-2-0/ColumnLineageDatasetFacet.json#/$defs/ColumnLineageDatasetFacet";

    private record JobEvent(
            String eventTime,
            String producer,
            String schemaURL,
            Named job,
            List<Named> inputs,
            List<OutputDataset> outputs) {}

    private record Named(String namespace, String name) {}

    private record OutputDataset(
            String namespace, String name, @Nullable Facets facets) {}

    private record Facets(ColumnLineage columnLineage) {}

    private record ColumnLineage(
            @SerializedName("_producer") String producer,
            @SerializedName("_schemaURL") String schemaUrl,
            Map<String, OutputField> fields) {}

    private record OutputField(List<InputField> inputFields) {}

    private record InputField(String namespace, String name, String field, List<Transformation> transformations) {}

    private record Transformation(
            String type, String subtype, @Nullable String description) {}

    private record Writer(String file, TableName table) {
        static Writer of(LineageEdge edge) {
            return new Writer(edge.place().file(), edge.to().table());
        }
    }

    /** Takes edges between tables and between columns alike. */
    public String of(List<LineageEdge> edges) {
        Map<Writer, List<LineageEdge>> jobs =
                edges.stream().collect(groupingBy(Writer::of, LinkedHashMap::new, toCollection(ArrayList::new)));
        return Json.of(jobs.entrySet().stream()
                .map(job -> event(job.getKey(), job.getValue()))
                .toList());
    }

    private JobEvent event(Writer writer, List<LineageEdge> edges) {
        Map<String, OutputField> fields = fields(edges);
        return new JobEvent(
                time.toString(),
                PRODUCER,
                EVENT_SCHEMA,
                new Named(JOB_NAMESPACE, writer.file + ":" + nameOf(writer.table)),
                edges.stream()
                        .map(edge -> new Named(namespace, nameOf(edge.from().table())))
                        .distinct()
                        .toList(),
                List.of(new OutputDataset(
                        namespace,
                        nameOf(writer.table),
                        fields.isEmpty() ? null : new Facets(new ColumnLineage(PRODUCER, COLUMNS_SCHEMA, fields)))));
    }

    /** The facet has no way to say "some columns", so a star is left to the inputs. */
    private Map<String, OutputField> fields(List<LineageEdge> edges) {
        Map<LineageNode, Map<LineageNode, Set<Transformation>>> ways = new TreeMap<>();
        for (LineageEdge edge : edges) {
            if (edge.to().column().isPresent()
                    && !edge.to().isAnyColumn()
                    && !edge.from().isAnyColumn()) {
                ways.computeIfAbsent(edge.to(), first -> new TreeMap<>())
                        .computeIfAbsent(edge.from(), first -> new LinkedHashSet<>())
                        .add(transformation(edge));
            }
        }
        Map<String, OutputField> fields = new LinkedHashMap<>();
        ways.forEach((to, inputs) -> fields.put(
                columnOf(to),
                new OutputField(inputs.entrySet().stream()
                        .map(input -> new InputField(
                                namespace,
                                nameOf(input.getKey().table()),
                                columnOf(input.getKey()),
                                List.copyOf(input.getValue())))
                        .toList())));
        return fields;
    }

    private static String nameOf(TableName table) {
        return Secrets.hiddenInNames(table.toString());
    }

    private static String columnOf(LineageNode node) {
        return Secrets.hiddenInNames(node.column().orElseThrow());
    }

    private static Transformation transformation(LineageEdge edge) {
        String subtype =
                switch (edge.derivation()) {
                    case STAR, COPY -> "IDENTITY";
                    case EXPRESSION -> "TRANSFORMATION";
                    case AGGREGATE -> "AGGREGATION";
                };
        return new Transformation("DIRECT", subtype, edge.isCertain() ? null : "assumed for lack of DDL");
    }
}
