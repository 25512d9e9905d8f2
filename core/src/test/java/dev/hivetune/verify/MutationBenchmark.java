package dev.hivetune.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.verify.job.JobTest;
import dev.hivetune.verify.job.JobTester;
import dev.hivetune.verify.table.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How many slips in a folder of scripts the verifier finds, and how many their recorded tests. docs/performance.md has the command. */
class MutationBenchmark {
    @Test
    void measure() throws IOException {
        Schema schema = schema();
        SearchOptions options = SearchOptions.of(
                1, Duration.ofMillis(Long.getLong("budget.ms", SearchOptions.DEFAULT_BUDGET.toMillis())));
        List<Mutant> mutants = mutants();
        int all = mutants.size();
        Collections.shuffle(mutants, new Random(1));
        List<Mutant> sample = mutants.subList(0, Math.min(all, Integer.getInteger("sample", all)));

        Map<Mutant.Kind, List<Boolean>> refuted = new EnumMap<>(Mutant.Kind.class);
        List<Duration> times = new ArrayList<>();
        try (Verifier verifier = new Verifier()) {
            verifier.verify(sample.get(0).source(), sample.get(0).source(), schema, options);
            for (Mutant mutant : sample) {
                long start = System.nanoTime();
                Verdict verdict = verifier.verify(mutant.source(), mutant.mutated(), schema, options);
                refuted.computeIfAbsent(mutant.kind(), kind -> new ArrayList<>())
                        .add(verdict instanceof Verdict.Different);
                if (verdict instanceof Verdict.Different) {
                    times.add(Duration.ofNanos(System.nanoTime() - start));
                } else {
                    System.out.println("survived " + mutant
                            + (verdict instanceof Verdict.Undecided undecided
                                    ? " (undecided: " + undecided.cause() + ")"
                                    : ""));
                }
            }
        }
        refuted.forEach((kind, results) ->
                System.out.printf("%s: %d of %d%n", kind, Collections.frequency(results, true), results.size()));
        Collections.sort(times);
        System.out.printf(
                "refuted %d of %d tried (%d mutants in all); median time to a counterexample %d ms%n",
                times.size(),
                sample.size(),
                all,
                times.isEmpty() ? 0 : times.get(times.size() / 2).toMillis());
    }

    @Test
    void measureRecordedTests() throws IOException {
        Catalog session = schema().catalog();
        Map<Source, JobTest> tests = new HashMap<>();
        List<Mutant> mutants = mutants();
        int caught = 0;
        try (JobTester tester = new JobTester()) {
            for (Mutant mutant : mutants) {
                JobTest test = tests.computeIfAbsent(
                        mutant.source(),
                        job -> JobTest.parse(new Source(
                                "test", tester.record(job, session, job.name()).text())));
                assertThat(tester.run(test, mutant.source(), session)).isEmpty();
                if (tester.run(test, mutant.mutated(), session).isEmpty()) {
                    System.out.println("passed its test: " + mutant);
                } else {
                    caught++;
                }
            }
        }
        System.out.printf("recorded tests caught %d of %d mutants%n", caught, mutants.size());
    }

    private static Schema schema() throws IOException {
        return Schema.of(
                List.of(ScriptParser.parse(read(Path.of(System.getProperty("schema"))))), Settings.of(Target.HIVE4));
    }

    private static List<Mutant> mutants() throws IOException {
        Path ddl = Path.of(System.getProperty("schema")).toRealPath();
        List<Mutant> mutants = new ArrayList<>();
        try (Stream<Path> files =
                Files.list(Path.of(System.getProperty("scripts")).toRealPath())) {
            for (Path file : files.filter(file -> file.toString().endsWith(".hql") && !file.equals(ddl))
                    .sorted()
                    .toList()) {
                mutants.addAll(Mutant.of(read(file)));
            }
        }
        assertThat(mutants).isNotEmpty();
        return mutants;
    }

    private static Source read(Path file) throws IOException {
        return new Source(file.getFileName().toString(), Files.readString(file));
    }
}
