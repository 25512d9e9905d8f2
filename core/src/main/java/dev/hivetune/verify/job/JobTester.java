package dev.hivetune.verify.job;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.hive.HiveLocale;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.verify.job.JobTest.Section;
import dev.hivetune.verify.program.MemoryTables;
import dev.hivetune.verify.program.RowOrder;
import dev.hivetune.verify.program.Unverifiable;
import dev.hivetune.verify.result.Output;
import dev.hivetune.verify.table.Database;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Records and runs tests on tables in memory, so it runs none of the user's code and touches no file. One thread may use it at a
 * time. Each method throws {@link Unverifiable} where the job or the test cannot be run.
 */
public final class JobTester implements AutoCloseable {
    /** Only a job that multiplies its rows without end comes near it. */
    private static final Duration LIMIT = Duration.ofMinutes(5);

    private final MemoryTables memory = new MemoryTables();

    /** {@code path} is what the test calls the job. {@code session} has the DDL, and any values of variables. */
    public Recording record(Source job, Catalog session, String path) {
        return guarded(
                job, () -> Recording.of(PlannedJob.of(job, session, Map.of(), UnaryOperator.identity(), memory), path));
    }

    /** Empty if the test passes. Where the job leaves an answer open, that of any order of rows will do. */
    public List<Mismatch> run(JobTest test, Source job, Catalog session) {
        return guarded(job, () -> {
            PlannedJob planned = plan(test, job, session);
            Database database = new SectionRows(test).databaseOf(planned.tables());
            List<List<Mismatch>> results = new ArrayList<>();
            for (RowOrder order : planned.orders()) {
                results.add(mismatches(test, planned.run(database, order)));
                if (results.get(results.size() - 1).isEmpty()) {
                    return List.of();
                }
            }
            return results.get(0);
        });
    }

    /** The test's text with what the job leaves now. A section that it no longer leaves goes. */
    public String updated(JobTest test, Source job, Catalog session) {
        return guarded(job, () -> {
            PlannedJob planned = plan(test, job, session);
            Map<String, Output> outputs = planned.run(
                    new SectionRows(test).databaseOf(planned.tables()),
                    planned.orders().get(0));
            List<Edit> edits = new ArrayList<>();
            String lineEnd = test.source().lineEnd(0);
            for (Section section : test.expected()) {
                Optional<Output> output = Optional.ofNullable(outputs.remove(section.subject()));
                edits.add(new Edit(
                        section.span(),
                        output.map(rows -> JobTestPrinter.expected(section.subject(), rows))
                                .orElse("")
                                .replace("\n", lineEnd)));
            }
            StringBuilder text =
                    new StringBuilder(new Edits(edits).applyTo(test.source()).stripTrailing());
            outputs.forEach((subject, output) ->
                    text.append(("\n\n" + JobTestPrinter.expected(subject, output)).replace("\n", lineEnd)));
            return text.append(lineEnd).toString();
        });
    }

    /** A value that is made up anew could differ from that of the recording, once the job has changed. */
    private PlannedJob plan(JobTest test, Source job, Catalog session) {
        PlannedJob planned = PlannedJob.of(job, session, test.variables(), new SectionRows(test)::declaredIn, memory);
        List<String> unset = planned.variables().keySet().stream()
                .filter(name -> Stream.of(name, "hivevar:" + name).noneMatch(test.variables()::containsKey)
                        && !session.settings().variables().containsKey(name))
                .toList();
        if (!unset.isEmpty()) {
            throw test.error(0, "the test has no line 'set NAME = VALUE' for " + String.join(", ", unset));
        }
        return planned;
    }

    private static List<Mismatch> mismatches(JobTest test, Map<String, Output> outputs) {
        List<Mismatch> all = new ArrayList<>();
        for (Section section : test.expected()) {
            Output output = outputs.get(section.subject());
            if (output == null) {
                throw test.error(
                        section.span().start(),
                        "the job leaves no " + section.subject()
                                + (outputs.isEmpty() ? "" : ", but " + String.join(", ", outputs.keySet())));
            }
            Mismatch.of(test, section, output).ifPresent(all::add);
        }
        return all;
    }

    private <T> T guarded(Source job, Supplier<T> work) {
        HiveLocale locale = HiveLocale.hold();
        try (locale) {
            return DeepStack.call(() -> memory.within(LIMIT, work));
        } catch (CancellationException late) {
            throw new Unverifiable(job.position(0), "the job was stopped after " + LIMIT.toMinutes() + " minutes");
        } finally {
            memory.clear();
        }
    }

    @Override
    public void close() {
        memory.close();
    }
}
