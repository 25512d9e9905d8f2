package dev.hivetune.catalog.statistics;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.Target;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Statistics as versioned JSON. docs/reference/statistics.md describes the fields. */
public final class StatisticsFile {
    private static final int VERSION = 1;

    private StatisticsFile() {}

    /** Text that is not such a file is an {@link IllegalArgumentException} with a message for the user. */
    public static StatisticsSnapshot parse(String text) {
        JsonField root = JsonField.parse(text);
        long version = root.get("version").count();
        if (version != VERSION) {
            throw new IllegalArgumentException(
                    "it has version " + version + ", and this hivetune reads only version " + VERSION);
        }
        return new StatisticsSnapshot(
                root.find("server").map(StatisticsFile::server),
                root.get("tables").list(StatisticsFile::table));
    }

    public static String format(StatisticsSnapshot snapshot) {
        JsonObject root = new JsonObject();
        root.addProperty("version", VERSION);
        snapshot.server().ifPresent(server -> root.add("server", json(server)));
        root.add("tables", array(snapshot.tables(), StatisticsFile::json));
        return TabularJson.format(root);
    }

    private static ServerProfile server(JsonField server) {
        return new ServerProfile(
                server.find("target")
                        .map(target ->
                                Target.named(target.text()).orElseThrow(() -> target.invalid("hive4, hive3 or hive2")))
                        .orElse(Target.ANY_HIVE),
                server.get("database").name(),
                server.find("settings").map(JsonField::texts).orElse(Map.of()));
    }

    private static TableStatistics table(JsonField table) {
        List<TableStatistics.Attribute> keys = table.listOrNone("partitionColumns", StatisticsFile::attribute);
        return new TableStatistics(
                new TableName(table.get("database").name(), table.get("name").name()),
                table.get("format").name(),
                size(table),
                table.get("columns").list(StatisticsFile::attribute),
                keys,
                table.listOrNone("partitions", partition -> partition(partition, keys.size())));
    }

    private static TableStatistics.Partition partition(JsonField partition, int keys) {
        List<String> values = partition.get("values").list(JsonField::text);
        if (values.size() != keys) {
            throw partition.get("values").invalid("one value for each partition column");
        }
        return new TableStatistics.Partition(values, size(partition));
    }

    private static TableStatistics.Size size(JsonField owner) {
        return new TableStatistics.Size(
                owner.countOrNone("files"), owner.countOrNone("bytes"), owner.countOrNone("rows"));
    }

    private static TableStatistics.Attribute attribute(JsonField column) {
        return new TableStatistics.Attribute(
                column.get("name").name(),
                column.get("type").text(),
                column.find("distinct")
                        .map(distinct -> new ColumnValues(
                                distinct.count(),
                                column.get("nullShare").share(),
                                column.get("averageBytes").amount(),
                                column.listOrNone("heaviest", StatisticsFile::heavyKey).stream()
                                        .sorted(Comparator.comparingDouble(ColumnValues.HeavyKey::share)
                                                .reversed())
                                        .toList(),
                                column.find("estimated")
                                        .filter(JsonField::isTrue)
                                        .isEmpty())));
    }

    private static ColumnValues.HeavyKey heavyKey(JsonField key) {
        return new ColumnValues.HeavyKey(
                key.get("share").share(), key.find("value").map(JsonField::text));
    }

    private static JsonObject json(ServerProfile server) {
        JsonObject settings = new JsonObject();
        new TreeMap<>(server.configuration()).forEach(settings::addProperty);
        JsonObject json = new JsonObject();
        if (server.target() != Target.ANY_HIVE) {
            json.addProperty("target", server.target().name().toLowerCase(Locale.ROOT));
        }
        json.addProperty("database", server.database());
        json.add("settings", settings);
        return json;
    }

    private static JsonObject json(TableStatistics table) {
        JsonObject json = new JsonObject();
        json.addProperty("database", table.name().database());
        json.addProperty("name", table.name().name());
        json.addProperty("format", table.format());
        addSize(json, table.size());
        json.add("columns", array(table.columns(), StatisticsFile::json));
        if (!table.partitionColumns().isEmpty()) {
            json.add("partitionColumns", array(table.partitionColumns(), StatisticsFile::json));
            json.add("partitions", array(table.partitions(), StatisticsFile::json));
        }
        return json;
    }

    private static JsonObject json(TableStatistics.Partition partition) {
        JsonObject json = new JsonObject();
        json.add("values", array(partition.values(), JsonPrimitive::new));
        addSize(json, partition.size());
        return json;
    }

    private static JsonObject json(TableStatistics.Attribute column) {
        JsonObject json = new JsonObject();
        json.addProperty("name", column.name());
        json.addProperty("type", column.type());
        column.values().ifPresent(values -> {
            json.addProperty("distinct", values.distinct());
            json.addProperty("nullShare", values.nullShare());
            json.addProperty("averageBytes", values.averageBytes());
            if (!values.scanned()) {
                json.addProperty("estimated", true);
            }
            if (!values.heaviest().isEmpty()) {
                json.add("heaviest", array(values.heaviest(), StatisticsFile::json));
            }
        });
        return json;
    }

    private static JsonObject json(ColumnValues.HeavyKey key) {
        JsonObject json = new JsonObject();
        json.addProperty("share", key.share());
        key.value().ifPresent(value -> json.addProperty("value", value));
        return json;
    }

    private static void addSize(JsonObject json, TableStatistics.Size size) {
        size.files().ifPresent(files -> json.addProperty("files", files));
        size.bytes().ifPresent(bytes -> json.addProperty("bytes", bytes));
        size.rows().ifPresent(rows -> json.addProperty("rows", rows));
    }

    private static <T> JsonArray array(List<T> items, Function<T, JsonElement> json) {
        JsonArray array = new JsonArray();
        items.forEach(item -> array.add(json.apply(item)));
        return array;
    }
}
