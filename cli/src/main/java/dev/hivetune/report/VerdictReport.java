package dev.hivetune.report;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.HiveValues;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.verify.Verdict;
import dev.hivetune.verify.result.Difference;
import dev.hivetune.verify.result.Output;
import dev.hivetune.verify.table.Database;
import dev.hivetune.verify.table.InputTable;
import dev.hivetune.verify.table.Row;
import dev.hivetune.verify.table.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What {@code verify} says: the verdict, and for a difference the database and both results as small tables. */
public record VerdictReport(String firstName, String secondName, Secrets secrets) {
    private static final int MOST_ROWS = 12;
    private static final int MOST_MISSES = 10;

    public String of(Verdict verdict) {
        List<String> lines = new ArrayList<>();
        List<String> notes = new ArrayList<>(verdict.notes());
        if (verdict instanceof Verdict.Different different) {
            lines.addAll(different(different));
        } else if (verdict instanceof Verdict.NoDifferenceFound same) {
            lines.addAll(same(same));
            notes.addAll(same.renamed());
        } else if (verdict instanceof Verdict.Undecided undecided) {
            lines.add("Undecided: " + undecided.position() + ": " + secrets.hiddenIn(undecided.cause()));
        }
        notes.forEach(note -> lines.add("Note: " + secrets.hiddenIn(note) + "."));
        return String.join("\n", lines) + "\n";
    }

    private List<String> same(Verdict.NoDifferenceFound same) {
        Verdict.Coverage coverage = same.coverage();
        List<String> lines = new ArrayList<>(List.of("No difference found on " + same.databases() + " databases."));
        lines.add(
                coverage.conditions() == 0
                        ? "Coverage: there is no filter, join or branch to cover."
                        : "Coverage: %d of %d filters, joins and branches were seen both true and false."
                                .formatted(coverage.covered(), coverage.conditions()));
        coverage.missed().stream().limit(MOST_MISSES).forEach(miss -> lines.add("  " + secrets.hiddenIn(miss)));
        return lines;
    }

    private List<String> different(Verdict.Different different) {
        Difference difference = different.difference();
        Database database = different.database();
        String fault =
                switch (difference.kind()) {
                    case ROWS -> " has other rows";
                    case ORDER -> " has its rows in another order";
                    case COLUMNS -> " has other columns or types";
                    case EXISTENCE -> " is in only one of the scripts";
                };
        List<String> lines = new ArrayList<>(
                List.of("Different: " + secrets.hiddenIn(difference.subject()) + fault + " on this database."));
        for (InputTable table : database.tables()) {
            List<Row> rows = database.rows(table);
            lines.add("");
            if (rows.isEmpty()) {
                lines.add(table.name() + " is empty");
            } else {
                lines.addAll(input(table, rows));
            }
        }
        boolean typesDiffer = !difference
                .first()
                .map(output -> output.shape().types())
                .equals(difference.second().map(output -> output.shape().types()));
        lines.add("");
        lines.addAll(TextTable.sideBySide(
                result(firstName, difference.first(), typesDiffer),
                result(secondName, difference.second(), typesDiffer)));
        return lines;
    }

    /** Of a wide table, only the columns that hold something. */
    private List<String> input(InputTable table, List<Row> rows) {
        RowType shape = table.shape();
        List<Integer> filled = IntStream.range(0, shape.size())
                .filter(i -> rows.stream().anyMatch(row -> row.get(i) != null))
                .boxed()
                .toList();
        boolean narrowed = shape.size() > filled.size() + 3 && !filled.isEmpty();
        List<Integer> columns =
                narrowed ? filled : IntStream.range(0, shape.size()).boxed().toList();
        return table(table.name() + (narrowed ? " (other columns are NULL)" : ""), shape, columns, rows, false);
    }

    private List<String> result(String title, Optional<Output> output, boolean withTypes) {
        return output.map(shown -> table(
                        title,
                        shown.shape(),
                        IntStream.range(0, shown.shape().size()).boxed().toList(),
                        shown.rows(),
                        withTypes))
                .orElse(List.of(title, "(none)"));
    }

    private List<String> table(String title, RowType shape, List<Integer> columns, List<Row> rows, boolean withTypes) {
        List<String> header = columns.stream()
                .map(i -> shape.name(i) + (withTypes ? " " + shape.type(i) : ""))
                .toList();
        List<List<String>> cells = rows.stream()
                .limit(MOST_ROWS)
                .map(row -> columns.stream()
                        .map(i -> value(shape.type(i), row.get(i)))
                        .toList())
                .toList();
        List<String> lines = new ArrayList<>(TextTable.titled(title, TextTable.framed(header, cells)));
        if (rows.isEmpty() || rows.size() > MOST_ROWS) {
            lines.add(rows.isEmpty() ? "(no rows)" : "(" + rows.size() + " rows in all)");
        }
        return lines;
    }

    private String value(HiveType type, @Nullable Object value) {
        return value == null ? "NULL" : cell(type, secrets.hiddenIn(HiveValues.text(type, value)));
    }

    /** Text is quoted: an empty string, a trailing space or the word NULL is often the whole point. */
    static String cell(HiveType type, String text) {
        return type.isText() ? "'" + Cells.printable(text) + "'" : Cells.printable(text);
    }
}
