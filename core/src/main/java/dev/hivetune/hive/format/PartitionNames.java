package dev.hivetune.hive.format;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.HiveValues;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.jspecify.annotations.Nullable;

/** A partition's values as the text that the metastore keeps, and as the names of its folders. */
public record PartitionNames(String defaultName) {
    /** The default partition's name, unless a session gives it another. */
    public static final String DEFAULT = of(Settings.defaults()).defaultName();

    public static PartitionNames of(Settings settings) {
        return new PartitionNames(settings.value(HiveSetting.DEFAULT_PARTITION_NAME));
    }

    /** As in {@code day=2020-01-01/city=a%2Fb}. */
    public static String path(List<StoredColumn> columns, List<String> values) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> escape(columns.get(i).name()) + "=" + escape(values.get(i)))
                .collect(joining("/"));
    }

    public static String escape(String text) {
        return isPlain(text) ? text : FileUtils.escapePathName(text);
    }

    public static String unescape(String name) {
        return name.indexOf('%') < 0 ? name : FileUtils.unescapePathName(name);
    }

    /** Most names are, and loading Hive's class for them would take longer than a small query. */
    private static boolean isPlain(String text) {
        return text.chars()
                .allMatch(character -> Character.isLetterOrDigit(character) || character == '_' || character == '-');
    }

    /** NULL and the empty string go to the default partition. */
    public String text(HiveType type, @Nullable Object value) {
        if (value == null || value.equals("")) {
            return defaultName;
        }
        if (type.is(HiveType.Kind.STRING)) {
            return (String) value;
        }
        return ((PrimitiveObjectInspector) HiveValues.inspector(type))
                .getPrimitiveJavaObject(HiveValues.toHive(type, value))
                .toString();
    }

    /** What a query sees. To a string column the default partition is its name, and to others NULL. */
    public @Nullable Object value(HiveType type, String text) {
        return text.equals(defaultName) && !type.isText() ? null : parse(type, text);
    }

    /** Hive's conversion of text to a primitive type. Null if it is not a value of that type. */
    public static @Nullable Object parse(HiveType type, String text) {
        if (type.is(HiveType.Kind.STRING)) {
            return text;
        }
        Object converted = ObjectInspectorConverters.getConverter(
                        HiveValues.inspector(HiveType.STRING), HiveValues.inspector(type))
                .convert(HiveValues.toHive(HiveType.STRING, text));
        return HiveValues.fromHive(type, HiveValues.inspector(type), converted);
    }
}
