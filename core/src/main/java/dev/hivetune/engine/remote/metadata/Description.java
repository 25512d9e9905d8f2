package dev.hivetune.engine.remote.metadata;

import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.hive.format.TableFormat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What DESCRIBE FORMATTED says of a table or a partition.
 *
 * @param details such as {@code Table Type:}
 * @param parameters its TBLPROPERTIES, among which the metastore keeps its statistics
 */
record Description(
        List<TableStatistics.Attribute> columns,
        List<TableStatistics.Attribute> partitionColumns,
        Facts details,
        Facts parameters) {

    private static final List<String> FORMATS = List.of("orc", "parquet", "avro", "sequencefile", "rcfile", "text");

    /** Rows have three cells. One with no second cell starts a section, and one with no first is a parameter. */
    static Description of(List<List<@Nullable String>> rows) {
        List<TableStatistics.Attribute> columns = new ArrayList<>();
        List<TableStatistics.Attribute> keys = new ArrayList<>();
        Map<String, String> details = new HashMap<>();
        Map<String, String> parameters = new HashMap<>();
        String section = "";
        for (List<@Nullable String> row : rows) {
            String first = Facts.cell(row, 0);
            String second = Facts.cell(row, 1);
            if (second.isEmpty()) {
                section = first.startsWith("# ") || first.endsWith("Parameters:") ? first : section;
            } else if (first.isEmpty()) {
                if (section.endsWith("Parameters:")) {
                    parameters.put(second, Facts.cell(row, 2));
                }
            } else if (!section.isEmpty() && !section.equals("# Partition Information")) {
                details.putIfAbsent(first, second);
            } else if (!first.equals("# col_name")) {
                (section.isEmpty() ? columns : keys).add(attribute(first, second));
            }
        }
        Facts facts = new Facts(details);
        // Hive 4 lists the declared types, but that SerDe gives only strings.
        if (facts.text("SerDe Library:").equals(TableFormat.CSV_SERDE)) {
            columns.replaceAll(column -> attribute(column.name(), "string"));
        }
        return new Description(List.copyOf(columns), List.copyOf(keys), facts, new Facts(parameters));
    }

    /** Otherwise the server laid its answer out in a way that is not known here. */
    boolean wasUnderstood() {
        return !columns.isEmpty() && !details.text("Database:").isEmpty();
    }

    boolean isView() {
        return details.text("Table Type:").equals("VIRTUAL_VIEW");
    }

    /** A storage handler, such as HBase's or Iceberg's, keeps its rows elsewhere or keeps old ones too. */
    boolean isItsFolder() {
        return parameters.text("storage_handler").isEmpty();
    }

    boolean isTransactional() {
        return parameters.text("transactional").equalsIgnoreCase("true");
    }

    String location() {
        return details.text("Location:");
    }

    String serde() {
        return details.text("SerDe Library:");
    }

    String format() {
        String input = details.text("InputFormat:").toLowerCase(Locale.ROOT);
        return FORMATS.stream()
                .filter(format -> input.endsWith(format + "inputformat") || input.contains("." + format + "."))
                .findFirst()
                .orElse("other");
    }

    /** As the metastore last saw it. */
    TableStatistics.Size recordedSize() {
        return new TableStatistics.Size(
                parameters.count("numFiles"), parameters.count("totalSize"), OptionalLong.empty());
    }

    boolean hasRecorded(TableStatistics.Size actual) {
        return actual.bytes().isPresent()
                && actual.bytes().equals(recordedSize().bytes());
    }

    /**
     * Hive withdraws its mark when it loads files itself, but knows nothing of those that others put in the folder. So the
     * count holds only while the files are as large as they were. A count of 0 for files that are there is its default.
     */
    TableStatistics.Size withRowsIfCurrent(TableStatistics.Size actual) {
        OptionalLong rows = parameters.count("numRows");
        boolean current = isMarkedAccurate("BASIC_STATS") && hasRecorded(actual);
        return current
                        && rows.isPresent()
                        && (rows.getAsLong() > 0 || actual.bytes().orElse(0) == 0)
                ? actual.withRows(rows.getAsLong())
                : actual;
    }

    /** The mark is JSON with escaped quotes, and names BASIC_STATS and each column. */
    boolean isMarkedAccurate(String name) {
        return parameters.text("COLUMN_STATS_ACCURATE").replace("\\\"", "\"").contains("\"" + name + "\":\"true\"");
    }

    private static TableStatistics.Attribute attribute(String name, String type) {
        return new TableStatistics.Attribute(
                name.toLowerCase(Locale.ROOT), type.toLowerCase(Locale.ROOT), Optional.empty());
    }
}
