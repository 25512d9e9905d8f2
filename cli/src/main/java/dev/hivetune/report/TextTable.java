package dev.hivetune.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small tables in ASCII frames, as lines. */
final class TextTable {
    private static final String GAP = "    ";

    private TextTable() {}

    static List<String> framed(List<String> header, List<List<String>> rows) {
        List<Integer> widths = IntStream.range(0, header.size())
                .mapToObj(i ->
                        widest(Stream.concat(Stream.of(header), rows.stream()).map(row -> row.get(i))))
                .toList();
        String rule = widths.stream().map(width -> "-".repeat(width + 2)).collect(joining("+", "+", "+"));
        List<String> lines = new ArrayList<>(List.of(rule, line(header, widths), rule));
        rows.forEach(row -> lines.add(line(row, widths)));
        if (!rows.isEmpty()) {
            lines.add(rule);
        }
        return lines;
    }

    static List<String> titled(String title, List<String> lines) {
        return Stream.concat(Stream.of(title), lines.stream()).toList();
    }

    static List<String> sideBySide(List<String> left, List<String> right) {
        int width = widest(left.stream());
        return IntStream.range(0, Math.max(left.size(), right.size()))
                .mapToObj(i -> (Cells.padded(i < left.size() ? left.get(i) : "", width)
                                + GAP
                                + (i < right.size() ? right.get(i) : ""))
                        .stripTrailing())
                .toList();
    }

    private static String line(List<String> cells, List<Integer> widths) {
        return IntStream.range(0, cells.size())
                .mapToObj(i -> Cells.padded(cells.get(i), widths.get(i)))
                .collect(joining(" | ", "| ", " |"));
    }

    private static int widest(Stream<String> texts) {
        return texts.mapToInt(Cells::width).max().orElse(0);
    }
}
