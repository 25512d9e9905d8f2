package dev.hivetune.verify.job;

import static java.util.stream.Collectors.joining;

import dev.hivetune.syntax.tree.Name;
import dev.hivetune.verify.result.Output;
import dev.hivetune.verify.table.InputTable;
import dev.hivetune.verify.table.Row;
import dev.hivetune.verify.table.RowType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the parts of a test file, with the columns lined up. */
final class JobTestPrinter {
    private JobTestPrinter() {}

    static String head(String job, Map<String, String> variables) {
        StringBuilder text = new StringBuilder(JobTestParser.FIRST_LINE + "\njob " + job + "\n");
        variables.forEach((name, value) -> text.append("set " + name + " = " + CellText.of(value) + "\n"));
        return text.toString();
    }

    /** Without the columns that are NULL in every row. A table without DDL gets its types. */
    static String given(InputTable table, List<Row> rows, boolean withTypes) {
        RowType shape = table.shape();
        List<Integer> filled = IntStream.range(0, shape.size())
                .filter(column -> rows.stream().anyMatch(row -> row.get(column) != null))
                .boxed()
                .toList();
        List<Integer> columns = filled.isEmpty() ? List.of(0) : filled;
        return section(
                "given " + table.name(),
                columns.stream()
                        .map(column -> CellText.of(nameOf(shape, column) + (withTypes ? " " + shape.type(column) : "")))
                        .toList(),
                rows.stream()
                        .map(row -> columns.stream()
                                .map(column -> CellText.of(shape.type(column), row.get(column)))
                                .toList())
                        .toList());
    }

    static String expected(String subject, Output output) {
        RowType shape = output.shape();
        return section(
                "expect " + subject,
                IntStream.range(0, shape.size())
                        .mapToObj(column -> CellText.of(nameOf(shape, column)))
                        .toList(),
                cellsOf(output));
    }

    /** Rows whose order is open are sorted, so that an update changes only the lines that differ. */
    static List<List<String>> cellsOf(Output output) {
        RowType shape = output.shape();
        List<List<String>> rows = new ArrayList<>();
        for (int ties : output.ties()) {
            rows.addAll(output.rows().subList(rows.size(), rows.size() + ties).stream()
                    .map(row -> IntStream.range(0, shape.size())
                            .mapToObj(column -> CellText.of(shape.type(column), row.get(column)))
                            .toList())
                    .sorted(Comparator.comparing(JobTestPrinter::sortKey))
                    .toList());
        }
        return rows;
    }

    /** So that 9 comes before 10. */
    private static String sortKey(List<String> cells) {
        return cells.stream()
                .map(cell -> cell.matches("\\d+") ? "%20s".formatted(cell) : cell)
                .collect(joining("\0"));
    }

    private static String nameOf(RowType shape, int column) {
        String name = PlannedJob.nameOf(shape, column);
        return name.matches("[^\\s`]+") ? name : Name.quoted(name);
    }

    private static String section(String title, List<String> header, List<List<String>> rows) {
        List<List<String>> lines =
                Stream.concat(Stream.of(header), rows.stream()).toList();
        List<Integer> widths = IntStream.range(0, header.size())
                .mapToObj(column -> lines.stream()
                        .mapToInt(line -> line.get(column).length())
                        .max()
                        .orElseThrow())
                .toList();
        return lines.stream()
                .map(line -> IntStream.range(0, line.size())
                        .mapToObj(column -> line.get(column)
                                + " "
                                        .repeat(widths.get(column)
                                                - line.get(column).length()))
                        .collect(joining(" | ", "\n| ", " |")))
                .collect(joining("", title, ""));
    }
}
