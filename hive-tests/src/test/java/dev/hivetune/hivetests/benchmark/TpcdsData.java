package dev.hivetune.hivetests.benchmark;

import static java.util.stream.Collectors.joining;

import dev.hivetune.hivetests.SqlSession;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * The tables of TPC-DS as Parquet in a folder.
 *
 * @param columns each table's list of columns, in parentheses
 */
record TpcdsData(Map<String, String> columns, Path folder) {
    private static final Pattern DEFINITION =
            Pattern.compile("(?is)create\\s+(?:external\\s+)?table\\s+(\\w+)\\s*(\\((?:[^()]|\\([^()]*\\))*+\\))");

    /** Only the names and the columns are taken from {@code schema}, since the queries use those. */
    static TpcdsData of(String schema, Path folder) {
        Map<String, String> columns = new LinkedHashMap<>();
        DEFINITION.matcher(schema).results().forEach(found -> columns.put(found.group(1), found.group(2)));
        return new TpcdsData(columns, folder.toAbsolutePath());
    }

    String definitions() {
        return columns.keySet().stream()
                .map(table -> "create external table %s %s stored as parquet location '%s';\n"
                        .formatted(
                                table, columns.get(table), folder.resolve(table).toUri()))
                .collect(joining());
    }

    /** Defines the tables, and fills those that the folder does not hold yet. */
    void load(SqlSession session, double scale) throws IOException {
        session.run(definitions());
        for (String table : columns.keySet()) {
            if (!Files.exists(folder.resolve(table).resolve("_SUCCESS"))) {
                Path text = Files.createDirectories(folder).resolve(table + ".txt");
                generate(Table.getTable(table), scale, text);
                session.run("create temporary view %s_text %s using csv options (path '%s', sep '|', quote '')"
                        .formatted(table, columns.get(table), text.toUri()));
                session.run("insert overwrite table %s select * from %s_text".formatted(table, table));
                Files.delete(text);
            }
        }
    }

    /** A table of sales comes with its returns, which have a turn of their own. */
    private static void generate(Table table, double scale, Path file) throws IOException {
        Session options = Session.getDefaultSession().withScale(scale).withTable(table);
        try (Writer lines = Files.newBufferedWriter(file)) {
            for (List<List<String>> rows : Results.constructResults(table, options)) {
                lines.write(rows.get(0).stream()
                        .map(value -> Objects.toString(value, ""))
                        .collect(joining("|", "", "\n")));
            }
        }
    }
}
