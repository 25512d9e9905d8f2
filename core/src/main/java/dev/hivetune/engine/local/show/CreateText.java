package dev.hivetune.engine.local.show;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.stored.Buckets;
import dev.hivetune.catalog.stored.FileLayout;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.catalog.stored.StoredView;
import dev.hivetune.catalog.stored.WriteConstraints;
import dev.hivetune.engine.local.session.HiveText;
import dev.hivetune.engine.local.warehouse.Places;
import dev.hivetune.hive.HiveType;
import dev.hivetune.syntax.tree.Name;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;

/** SHOW CREATE TABLE: a statement that makes the table again, here or on Hive. */
final class CreateText {
    private CreateText() {}

    static String of(StoredView view) {
        return "CREATE VIEW " + Name.quoted(view.name().name()) + " ("
                + Name.quotedList(StoredColumn.names(view.columns()))
                + (view.partitionColumns().isEmpty()
                        ? ""
                        : ") PARTITIONED ON (" + Name.quotedList(view.partitionColumns()))
                + ") AS " + view.query();
    }

    static String of(StoredTable table, String location) {
        FileLayout layout = table.layout();
        Map<String, String> properties = new TreeMap<>(table.properties());
        Optional<String> comment = Optional.ofNullable(properties.remove("comment"));
        boolean temporary = Places.SESSION.contains(table.location());
        StringJoiner text = new StringJoiner("\n");
        text.add("CREATE " + (temporary ? "TEMPORARY " : "") + (table.external() ? "EXTERNAL " : "") + "TABLE "
                + Name.quoted(table.name().name()) + "(");
        text.add(list(Stream.concat(
                table.columns().stream().map(column -> column(column, table.rules())),
                table.rules().checks().stream().map(condition -> "CHECK (" + condition + ")"))));
        comment.ifPresent(said -> text.add("COMMENT " + HiveText.string(said)));
        if (table.isPartitioned()) {
            text.add("PARTITIONED BY ( ")
                    .add(list(table.partitionColumns().stream().map(column -> column(column, WriteConstraints.NONE))));
        }
        table.buckets().ifPresent(buckets -> text.add(buckets(buckets)));
        text.add("ROW FORMAT SERDE ").add("  " + HiveText.string(layout.serde()) + " ");
        Map<String, String> ofSerde = new TreeMap<>(layout.serdeProperties());
        ofSerde.remove("serialization.format", "1");
        if (!ofSerde.isEmpty()) {
            text.add("WITH SERDEPROPERTIES ( ").add(properties(ofSerde) + " ");
        }
        text.add("STORED AS INPUTFORMAT ").add("  " + HiveText.string(layout.inputFormat()) + " ");
        text.add("OUTPUTFORMAT ").add("  " + HiveText.string(layout.outputFormat()));
        if (!temporary) {
            text.add("LOCATION").add("  " + HiveText.string(location));
        }
        if (!properties.isEmpty()) {
            text.add("TBLPROPERTIES (").add(properties(properties));
        }
        return text.toString();
    }

    private static String column(StoredColumn column, WriteConstraints rules) {
        return Name.quoted(column.name()) + " " + HiveText.type(HiveType.parse(column.type()))
                + (rules.notNull().contains(column.name()) ? " NOT NULL" : "")
                + Optional.ofNullable(rules.defaults().get(column.name()))
                        .map(value -> " DEFAULT " + value)
                        .orElse("")
                + column.comment()
                        .map(comment -> " COMMENT " + HiveText.string(comment))
                        .orElse("");
    }

    private static String buckets(Buckets buckets) {
        String order = buckets.sortedBy().stream()
                .map(key -> Name.quoted(key.column()) + (key.descending() ? " DESC" : " ASC"))
                .collect(joining(", "));
        return "CLUSTERED BY (\n  " + Name.quotedList(buckets.columns()) + ")\n"
                + (order.isEmpty() ? "" : "SORTED BY ( \n  " + order + ") \n") + "INTO " + buckets.count() + " BUCKETS";
    }

    private static String properties(Map<String, String> properties) {
        return list(properties.entrySet().stream()
                .map(entry -> HiveText.string(entry.getKey()) + "=" + HiveText.string(entry.getValue())));
    }

    private static String list(Stream<String> items) {
        return items.collect(joining(", \n  ", "  ", ")"));
    }
}
