package dev.hivetune.verify.job;

import dev.hivetune.verify.data.CoveringRows;
import dev.hivetune.verify.program.RowOrder;
import dev.hivetune.verify.program.Unverifiable;
import dev.hivetune.verify.result.Output;
import dev.hivetune.verify.table.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A new test of a job.
 *
 * @param missed for each condition that the rows do not show both ways, what it was never seen to do
 */
public record Recording(String text, int inputRows, int outputRows, int conditions, List<String> missed) {
    /** More would not be read, and come only from rows that meet by accident. */
    private static final int MOST_OUTPUT_ROWS = 2000;

    static Recording of(PlannedJob job, String path) {
        if (job.run(Database.empty(job.tables()), RowOrder.AS_STORED).isEmpty()
                || job.program().plans().isEmpty()) {
            throw new Unverifiable(
                    job.program().start(), "there is nothing to test: the job has no query, and fills no table");
        }
        CoveringRows.Result rows = new CoveringRows(
                        job.program(),
                        job.tables(),
                        database -> answers(job, database, List.of(RowOrder.AS_STORED))
                                .filter(Recording::areOneSmallAnswer)
                                .isPresent(),
                        database -> answers(job, database, job.orders())
                                .filter(Recording::areOneSmallAnswer)
                                .isPresent())
                .gather();
        Database database = rows.database();
        Map<String, Output> outputs = job.run(database, job.orders().get(0));
        List<String> sections = new ArrayList<>();
        job.tables().stream()
                .filter(table -> !database.rows(table).isEmpty())
                .forEach(table -> sections.add(JobTestPrinter.given(
                        table, database.rows(table), job.inferred().contains(table.name()))));
        outputs.forEach((subject, output) -> sections.add(JobTestPrinter.expected(subject, output)));
        return new Recording(
                JobTestPrinter.head(path, job.variables()) + "\n" + String.join("\n\n", sections) + "\n",
                database.size(),
                rowsIn(outputs),
                rows.conditions(),
                rows.missed());
    }

    /** Empty if a query fails on these rows. */
    private static Optional<List<Map<String, Output>>> answers(
            PlannedJob job, Database database, List<RowOrder> orders) {
        try {
            return Optional.of(
                    orders.stream().map(order -> job.run(database, order)).toList());
        } catch (Unverifiable failure) {
            return Optional.empty();
        }
    }

    private static boolean areOneSmallAnswer(List<Map<String, Output>> answers) {
        Map<String, Output> first = answers.get(0);
        return rowsIn(first) <= MOST_OUTPUT_ROWS
                && answers.stream()
                        .skip(1)
                        .flatMap(other -> other.entrySet().stream())
                        .allMatch(
                                other -> other.getValue().hasRowsOf(Objects.requireNonNull(first.get(other.getKey()))));
    }

    private static int rowsIn(Map<String, Output> outputs) {
        return outputs.values().stream()
                .mapToInt(output -> output.rows().size())
                .sum();
    }
}
