package dev.hivetune.generate;

import static java.util.stream.Collectors.joining;

import dev.hivetune.syntax.tree.Name;
import java.util.List;
import java.util.Map;

/**
 * Has a table's files read by position from now on. The DDL cannot say in which order old files hold their columns, so
 * the script finds out first. It uses no SET: a session's value would hide the table's.
 *
 * @param properties those that switch the table's formats
 */
record PositionalAccessScript(TableArgument table, List<String> columns, List<String> properties) {
    String script() {
        if (properties.isEmpty()) {
            return "";
        }
        String byPosition = table.setProperties(
                properties.stream().map(key -> Map.entry(key, "true")).toList());
        String byName = table.unsetProperties(properties);
        return """

                -- Hive finds these files' columns by name, so the table must go by position from now on. That is right only if
                -- every file holds the columns in the table's order. This reads the table both ways, and fails if they differ.
                CREATE TEMPORARY TABLE %1$s (`checksum` STRING) STORED AS ORC;
                %2$s
                %3$s
                -- If this INSERT fails, the order differs too. Then run the UNSET after it, and nothing else.
                %2$s
                %4$s
                SELECT assert_true(count(*) = 2 AND min(`checksum`) = max(`checksum`)) FROM %1$s;
                DROP TABLE %1$s;

                %3$s
                """.formatted(checkTable().quoted(), checksum(), byPosition, byName);
    }

    /** A hash is linear, so a plain sum of hashes would miss two columns that swap equal totals; it also takes NULL for 0. */
    private String checksum() {
        String row = columns.stream()
                .map(Name::quoted)
                .map(name -> name + ", " + name + " IS NULL")
                .collect(joining(", "));
        return "INSERT INTO " + checkTable().quoted()
                + "\nSELECT concat(count(*), ' ', coalesce(sum(crc32(CAST(hash(" + row + ") AS STRING))), 0))\nFROM "
                + table.quoted() + ";";
    }

    private TableArgument checkTable() {
        return new TableArgument(table.database(), "hivetune_rename_check_" + table.name());
    }
}
