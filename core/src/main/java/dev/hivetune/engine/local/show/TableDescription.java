package dev.hivetune.engine.local.show;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.stored.Buckets;
import dev.hivetune.catalog.stored.FileLayout;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredPartition;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.catalog.stored.StoredView;
import dev.hivetune.engine.Result;
import dev.hivetune.engine.local.session.HiveText;
import dev.hivetune.engine.local.session.PartitionKeys;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.hive.HiveType;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Utility;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** DESCRIBE of a table, a view, a partition or a column. EXTENDED gives the same as FORMATTED. */
final class TableDescription {
    private static final String FROM_SERDE = "from deserializer";

    private final Session session;
    private final List<List<@Nullable String>> rows = new ArrayList<>();

    TableDescription(Session session) {
        this.session = session;
    }

    static Map<String, String> properties(StoredTable table) {
        Map<String, String> properties = new TreeMap<>(table.properties());
        if (table.external()) {
            properties.put("EXTERNAL", "TRUE");
        }
        return properties;
    }

    Result describe(Utility.DescribeTable describe) {
        Optional<StoredView> view = session.findView(session.resolve(describe.table()));
        if (describe.column().isPresent()) {
            column(
                    view.map(StoredView::columns)
                            .orElseGet(() -> session.table(describe.table()).allColumns()),
                    describe.column().get());
        } else if (view.isPresent()) {
            view(view.get(), describe.detailed());
        } else {
            table(session.table(describe.table()), describe);
        }
        return Result.ofText(List.of("col_name", "data_type", "comment"), rows);
    }

    private void column(List<StoredColumn> columns, Name name) {
        StoredColumn column = columns.stream()
                .filter(candidate -> candidate.name().equals(name.key()))
                .findFirst()
                .orElseThrow(() -> new Refusal(name.span(), "there is no column " + name.key()));
        HiveType type = HiveType.parse(column.type());
        if (type.names().isEmpty()) {
            row(column.name(), column.type(), FROM_SERDE);
        }
        for (int i = 0; i < type.names().size(); i++) {
            row(type.names().get(i), type.parts().get(i).toString(), FROM_SERDE);
        }
    }

    private void view(StoredView view, boolean detailed) {
        StoredTable outline = PartitionKeys.outline(view);
        columns(outline.columns());
        partitionColumns(outline, detailed);
        if (detailed) {
            heading("# Detailed Table Information");
            fact("Database:", view.name().database());
            fact("Table Type:", "VIRTUAL_VIEW");
            parameters("Table Parameters:", view.properties());
            heading("# View Information");
            fact("Original Query:", view.query());
        }
    }

    private void table(StoredTable table, Utility.DescribeTable describe) {
        Optional<StoredPartition> partition = describe.partition().map(new PartitionKeys(session, table)::existing);
        FileLayout layout = partition.map(table::layoutOf).orElse(table.layout());
        columns(layout.columns());
        partitionColumns(table, describe.detailed());
        if (describe.detailed()) {
            heading(partition.isPresent() ? "# Detailed Partition Information" : "# Detailed Table Information");
            partition.ifPresent(named -> fact("Partition Value:", named.values().toString()));
            fact("Database:", table.name().database());
            fact(
                    "Location:",
                    "file:"
                            + session.path(
                                    partition.map(StoredPartition::location).orElse(table.location())));
            fact("Table Type:", table.external() ? "EXTERNAL_TABLE" : "MANAGED_TABLE");
            parameters("Table Parameters:", properties(session.asSpelt(table)));
            storage(layout, table.buckets());
        }
    }

    private void partitionColumns(StoredTable table, boolean detailed) {
        if (table.isPartitioned()) {
            columns(detailed ? List.of() : table.partitionColumns());
            heading("# Partition Information");
            row("# col_name", "data_type", "comment");
            columns(table.partitionColumns());
        }
    }

    private void storage(FileLayout layout, Optional<Buckets> buckets) {
        heading("# Storage Information");
        fact("SerDe Library:", layout.serde());
        fact("InputFormat:", layout.inputFormat());
        fact("OutputFormat:", layout.outputFormat());
        fact("Num Buckets:", String.valueOf(buckets.map(Buckets::count).orElse(-1)));
        fact("Bucket Columns:", buckets.map(Buckets::columns).orElse(List.of()).toString());
        fact(
                "Sort Columns:",
                buckets.stream()
                        .flatMap(declared -> declared.sortedBy().stream())
                        .map(key -> "Order(col:" + key.column() + ", order:" + (key.descending() ? 0 : 1) + ")")
                        .collect(joining(", ", "[", "]")));
        parameters("Storage Desc Params:", session.spelling(layout.serde()).swapped(layout.serdeProperties()));
    }

    private void columns(List<StoredColumn> columns) {
        columns.forEach(
                column -> row(column.name(), column.type(), column.comment().orElse("")));
    }

    private void heading(String title) {
        row("", null, null);
        row(title, null, null);
    }

    private void fact(String label, String value) {
        row(padded(label), padded(value), null);
    }

    private void parameters(String title, Map<String, String> parameters) {
        row(title, null, null);
        parameters.forEach((key, value) -> row("", padded(key), padded(HiveText.escaped(value))));
    }

    private static String padded(String text) {
        return "%-20s".formatted(text);
    }

    private void row(String name, @Nullable String type, @Nullable String comment) {
        rows.add(Arrays.asList(name, type, comment));
    }
}
