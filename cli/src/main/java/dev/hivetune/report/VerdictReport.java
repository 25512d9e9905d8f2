package dev.hivetune.report;

import static java.util.stream.Collectors.joining;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.HiveValues;
import dev.hivetune.verify.Verdict;
import dev.hivetune.verify.result.Difference;
import dev.hivetune.verify.result.Output;
import dev.hivetune.verify.table.Database;
import dev.hivetune.verify.table.InputTable;
import dev.hivetune.verify.table.Row;
import dev.hivetune.verify.table.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code verify} says: the verdict, and for a difference the database and both results as small tables. */
public final class VerdictReport {
    private static final int MOST_ROWS = 12;
    private static final int MOST_MISSES = 10;
    private static final String GAP = "    ";

    private VerdictReport() {}

    public static String of(Verdict verdict, String firstName, String secondName) {
        List<String> lines = new ArrayList<>();
        List<String> notes = new ArrayList<>(verdict.notes());
        if (verdict instanceof Verdict.Different different) {
            lines.addAll(different(different, firstName, secondName));
        } else if (verdict instanceof Verdict.NoDifferenceFound same) {
            lines.addAll(same(same));
            notes.addAll(same.renamed());
        } else if (verdict instanceof Verdict.Undecided undecided) {
            lines.add("Undecided: " + undecided.position() + ": " + undecided.cause());
        }
        notes.forEach(note -> lines.add("Note: " + note + "."));
        return String.join("\n", lines) + "\n";
    }

    private static List<String> same(Verdict.NoDifferenceFound same) {
        Verdict.Coverage coverage = same.coverage();
        List<String> lines = new ArrayList<>(List.of("No difference found on " + same.databases() + " databases."));
        lines.add(
                coverage.conditions() == 0
                        ? "Coverage: there is no filter, join or branch to cover."
                        : "Coverage: %d of %d filters, joins and branches were seen both true and false."
                                .formatted(coverage.covered(), coverage.conditions()));
        coverage.missed().stream().limit(MOST_MISSES).forEach(miss -> lines.add("  " + miss));
        return lines;
    }

    private static List<String> different(Verdict.Different different, String firstName, String secondName) {
        Difference difference = different.difference();
        Database database = different.database();
        String fault =
                switch (difference.kind()) {
                    case ROWS -> " has other rows";
                    case ORDER -> " has its rows in another order";
                    case COLUMNS -> " has other columns or types";
                    case EXISTENCE -> " is in only one of the scripts";
                };
        List<String> lines =
                new ArrayList<>(List.of("Different: " + difference.subject() + fault + " on this database."));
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
        lines.addAll(sideBySide(
                result(firstName, difference.first(), typesDiffer),
                result(secondName, difference.second(), typesDiffer)));
        return lines;
    }

    /** Of a wide table, only the columns that hold something. */
    private static List<String> input(InputTable table, List<Row> rows) {
        Shape shape = table.shape();
        List<Integer> filled = IntStream.range(0, shape.size())
                .filter(i -> rows.stream().anyMatch(row -> row.get(i) != null))
                .boxed()
                .toList();
        boolean narrowed = shape.size() > filled.size() + 3 && !filled.isEmpty();
        List<Integer> columns =
                narrowed ? filled : IntStream.range(0, shape.size()).boxed().toList();
        return table(table.name() + (narrowed ? " (other columns are NULL)" : ""), shape, columns, rows, false);
    }

    private static List<String> result(String title, Optional<Output> output, boolean withTypes) {
        return output.map(shown -> table(
                        title,
                        shown.shape(),
                        IntStream.range(0, shown.shape().size()).boxed().toList(),
                        shown.rows(),
                        withTypes))
                .orElse(List.of(title, "(none)"));
    }

    private static List<String> table(
            String title, Shape shape, List<Integer> columns, List<Row> rows, boolean withTypes) {
        List<List<String>> cells = new ArrayList<>();
        cells.add(columns.stream()
                .map(i -> shape.name(i) + (withTypes ? " " + shape.type(i) : ""))
                .toList());
        rows.stream()
                .limit(MOST_ROWS)
                .forEach(row -> cells.add(columns.stream()
                        .map(i -> cell(shape.type(i), row.get(i)))
                        .toList()));
        List<Integer> widths = IntStream.range(0, columns.size())
                .mapToObj(i -> widest(cells.stream().map(line -> line.get(i))))
                .toList();
        String rule = widths.stream().map(width -> "-".repeat(width + 2)).collect(joining("+", "+", "+"));
        List<String> lines = new ArrayList<>(List.of(title, rule));
        for (List<String> line : cells) {
            lines.add(IntStream.range(0, columns.size())
                    .mapToObj(i -> Cells.padded(line.get(i), widths.get(i)))
                    .collect(joining(" | ", "| ", " |")));
            if (lines.size() == 3 && !rows.isEmpty()) {
                lines.add(rule);
            }
        }
        lines.add(rule);
        if (rows.isEmpty() || rows.size() > MOST_ROWS) {
            lines.add(rows.isEmpty() ? "(no rows)" : "(" + rows.size() + " rows in all)");
        }
        return lines;
    }

    /** Text is quoted: an empty string, a trailing space or the word NULL is often the whole point. */
    private static String cell(HiveType type, @Nullable Object value) {
        String text = Cells.printable(HiveValues.text(type, value));
        return type.isText() && value != null ? "'" + text + "'" : text;
    }

    private static List<String> sideBySide(List<String> left, List<String> right) {
        int width = widest(left.stream());
        return IntStream.range(0, Math.max(left.size(), right.size()))
                .mapToObj(i -> (Cells.padded(i < left.size() ? left.get(i) : "", width)
                                + GAP
                                + (i < right.size() ? right.get(i) : ""))
                        .stripTrailing())
                .toList();
    }

    private static int widest(Stream<String> texts) {
        return texts.mapToInt(Cells::width).max().orElse(0);
    }
}
