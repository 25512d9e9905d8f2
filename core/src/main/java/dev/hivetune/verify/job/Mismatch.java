package dev.hivetune.verify.job;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.HiveValues;
import dev.hivetune.syntax.Position;
import dev.hivetune.verify.job.JobTest.Section;
import dev.hivetune.verify.result.Output;
import dev.hivetune.verify.table.Row;
import dev.hivetune.verify.table.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a table or a result differs from what a test expects. With no row on either side, the order differs. */
public record Mismatch(
        Position position,
        String subject,
        List<String> columns,
        List<List<String>> missing,
        List<List<String>> unexpected) {
    /** Only the columns that the section names are compared. */
    static Optional<Mismatch> of(JobTest test, Section section, Output whole) {
        SectionRows reader = new SectionRows(test);
        Output actual = projected(whole, reader.positionsOf(section, whole.shape()));
        RowType shape = actual.shape();
        Output expected = Output.unordered(
                shape,
                reader.rowsOf(
                        section, shape, IntStream.range(0, shape.size()).boxed().toList()));
        if (actual.admits(expected)) {
            return Optional.empty();
        }
        List<List<String>> missing = new ArrayList<>(JobTestPrinter.cellsOf(expected));
        List<List<String>> unexpected = new ArrayList<>(JobTestPrinter.cellsOf(actual));
        unexpected.removeIf(missing::remove);
        return Optional.of(new Mismatch(
                test.source().position(section.span().start()),
                section.subject(),
                section.columns().stream().map(JobTest.Heading::name).toList(),
                missing,
                unexpected));
    }

    private static Output projected(Output output, List<Integer> columns) {
        RowType shape = output.shape();
        return new Output(
                new RowType(
                        columns.stream().map(shape::name).toList(),
                        columns.stream()
                                .map(shape::type)
                                .map(type -> CellText.canRead(type) ? type : HiveType.STRING)
                                .toList(),
                        0),
                output.rows().stream()
                        .map(row -> projected(row, shape, columns))
                        .toList(),
                output.ties());
    }

    private static Row projected(Row row, RowType shape, List<Integer> columns) {
        List<@Nullable Object> cells = new ArrayList<>();
        for (int column : columns) {
            Object value = row.get(column);
            cells.add(
                    value == null || CellText.canRead(shape.type(column))
                            ? value
                            : HiveValues.text(shape.type(column), value));
        }
        return new Row(cells);
    }
}
