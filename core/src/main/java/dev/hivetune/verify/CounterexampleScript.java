package dev.hivetune.verify;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.engine.local.session.HiveText;
import dev.hivetune.hive.HiveType;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.verify.program.Program;
import dev.hivetune.verify.table.Database;
import dev.hivetune.verify.table.InputTable;
import dev.hivetune.verify.table.Row;
import dev.hivetune.verify.table.RowType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A database as HiveQL. Its tables are temporary: on a real cluster they hide those of the same name for one session,
 * and no row of the user's is read or changed.
 *
 * @param values those that were made up for placeholders
 */
record CounterexampleScript(Program original, Program rewrite, Target target, Map<String, String> values) {
    /** Of the variables that SET can give a value. */
    private static final Pattern SETTABLE = Pattern.compile("hive(var|conf):[\\w.]+");

    String of(Database database) {
        return target.isSpark() ? forSpark(database) : forHive(database);
    }

    /** One statement makes and fills each table, so none that exists already is written. */
    private String forSpark(Database database) {
        StringBuilder script = new StringBuilder(
                        "-- A database on which two scripts differ, found by hivetune verify.\n")
                .append("-- Spark has no temporary tables, so run this file and both scripts on an empty warehouse.\n");
        appendVariablesAndDatabases(database, script);
        for (InputTable table : database.tables()) {
            RowType shape = table.shape();
            List<Row> rows = database.rows(table);
            Function<IntFunction<@Nullable Object>, String> select = cell -> IntStream.range(0, shape.size())
                    .mapToObj(
                            i -> HiveLiterals.typed(shape.type(i), cell.apply(i)) + " AS " + Name.quoted(shape.name(i)))
                    .collect(joining(", ", "SELECT ", ""));
            script.append("\nCREATE TABLE " + nameOf(table) + " USING orc")
                    .append(
                            shape.partitionKeys() > 0
                                    ? " PARTITIONED BY "
                                            + list(shape.storedColumns(), shape.size(), i -> Name.quoted(shape.name(i)))
                                    : "")
                    .append(" AS\n")
                    .append(
                            rows.isEmpty()
                                    ? select.apply(i -> null) + " WHERE false"
                                    : rows.stream()
                                            .map(row -> select.apply(row::get))
                                            .collect(joining("\nUNION ALL ")))
                    .append(";\n");
        }
        return script.toString();
    }

    private String forHive(Database database) {
        StringBuilder script = new StringBuilder(
                        "-- A database on which two scripts differ, found by hivetune verify.\n")
                .append("-- Its tables are temporary, so run both scripts in the same session as this file.\n");
        if (Settings.of(target).engine().equals("tez")) {
            script.append("-- Some of Hive's own rewrites give wrong rows, and could hide the difference.\n")
                    .append("SET " + HiveSetting.DISTINCT_REWRITE + "=false;\n");
        }
        if (target.onAnyVersion(HiveSetting.ANTI_JOIN::existsIn)) {
            // The other versions refuse this key.
            script.append(target.onEveryVersion(HiveSetting.ANTI_JOIN::existsIn) ? "" : "-- On Hive 4 also: ")
                    .append("SET " + HiveSetting.ANTI_JOIN + "=false;\n");
        }
        appendVariablesAndDatabases(database, script);
        for (InputTable table : database.tables()) {
            // Only Hive 4 can partition a temporary table, and only a write can tell the difference.
            boolean partitioned = table.shape().partitionKeys() > 0
                    && (original.writes(table.name()) || rewrite.writes(table.name()));
            script.append('\n')
                    .append(table(
                            table,
                            database.rows(table),
                            partitioned
                                    ? table.shape().storedColumns()
                                    : table.shape().size()));
        }
        return script.toString();
    }

    private static String table(InputTable table, List<Row> rows, int stored) {
        RowType shape = table.shape();
        String name = nameOf(table);
        IntFunction<String> definition = i -> Name.quoted(shape.name(i)) + " " + HiveText.type(shape.type(i));
        StringBuilder script = new StringBuilder("CREATE TEMPORARY TABLE " + name + " " + list(0, stored, definition))
                .append(stored < shape.size() ? " PARTITIONED BY " + list(stored, shape.size(), definition) : "")
                .append(" STORED AS ORC;\n");
        Map<String, List<String>> byPartition = new LinkedHashMap<>();
        for (Row row : rows) {
            IntFunction<String> cell = i -> HiveLiterals.value(shape.type(i), row.get(i));
            String partition = stored < shape.size()
                    ? " PARTITION " + list(stored, shape.size(), i -> Name.quoted(shape.name(i)) + "=" + cell.apply(i))
                    : "";
            byPartition
                    .computeIfAbsent(partition, key -> new ArrayList<>())
                    .add(IntStream.range(0, stored).mapToObj(cell).collect(joining(", ")));
        }
        // VALUES takes no arrays, maps or structs.
        boolean plain = shape.types().stream().noneMatch(HiveType::isComplex);
        byPartition.forEach((partition, values) -> script.append("INSERT INTO TABLE " + name + partition)
                .append(
                        plain
                                ? values.stream().collect(joining("),\n  (", " VALUES\n  (", ");\n"))
                                : values.stream().collect(joining("\nUNION ALL SELECT ", "\nSELECT ", ";\n"))));
        return script.toString();
    }

    private static String list(int from, int to, IntFunction<String> item) {
        return IntStream.range(from, to).mapToObj(item).collect(joining(", ", "(", ")"));
    }

    private void appendVariablesAndDatabases(Database database, StringBuilder script) {
        values.keySet().stream()
                .filter(SETTABLE.asMatchPredicate())
                .forEach(name -> script.append("SET " + name + "=" + values.get(name) + ";\n"));
        database.tables().stream()
                .map(table -> table.name().database())
                .distinct()
                .filter(name -> !name.equals("default"))
                .forEach(name -> script.append("CREATE DATABASE IF NOT EXISTS " + Name.quoted(name) + ";\n"));
    }

    private static String nameOf(InputTable table) {
        return (table.name().database().equals("default")
                        ? ""
                        : Name.quoted(table.name().database()) + ".")
                + Name.quoted(table.name().name());
    }
}
