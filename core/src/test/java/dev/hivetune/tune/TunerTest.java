package dev.hivetune.tune;

import static dev.hivetune.tune.Measurement.Outcome.BEATEN;
import static dev.hivetune.tune.Measurement.Outcome.DIFFERENT;
import static dev.hivetune.tune.Measurement.Outcome.KEPT;
import static dev.hivetune.tune.Measurement.Outcome.NOT_FASTER;
import static dev.hivetune.tune.Measurement.Outcome.UNDECIDED;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.ResultSink;
import dev.hivetune.engine.local.LocalEngine;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.optimize.Options;
import dev.hivetune.optimize.Rules;
import dev.hivetune.sandbox.Budget;
import dev.hivetune.sandbox.Protection;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.testing.RealData;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The statements really run, on a clock that each moves by what the test says it takes. */
class TunerTest {
    private static final String OVERWRITE = """
            -- Two distinct counts.
            INSERT OVERWRITE TABLE pages
            SELECT page, count(DISTINCT visitor) + count(DISTINCT seconds) + count(*)
            FROM visits WHERE day >= '${from}' GROUP BY page;
            """;
    private static final String SIMPLE = "SELECT page, count(DISTINCT visitor), count(*) FROM visits GROUP BY page";
    private static final Settings SETTINGS = Settings.of(Target.HIVE4).with("hivevar:from", "1");
    private static final Map<String, String> ONE_STRATEGY = Map.of("distinct-bottleneck", "dedup-first");

    @TempDir
    static Path warehouse;

    private static LocalEngine engine;

    private final AtomicLong clock = new AtomicLong();
    private final List<String> timed = new ArrayList<>();
    private UnaryOperator<String> fault = UnaryOperator.identity();
    private Duration budget = Duration.ofHours(1);

    @BeforeAll
    static void makeTheTables() {
        engine = LocalEngine.open(warehouse);
        engine.run(RealData.TABLES);
    }

    @AfterAll
    static void close() {
        engine.close();
    }

    @AfterEach
    void theTablesAreUntouched() {
        assertThat(engine.query("SELECT * FROM pages").lines()).containsExactly("old\t42");
        assertThat(engine.query("SHOW TABLES").lines()).containsExactly("busy", "daily", "pages", "visits");
    }

    @Test
    void theFastestEqualCandidateIsKeptWithItsPlaceholders() {
        Tuned tuned = tune(
                OVERWRITE,
                Map.of(),
                text -> text.contains("UNION ALL") ? 200 : text.contains("GROUPING SETS") ? 500 : 1000);

        Trial trial = tuned.trials().get(0);
        assertThat(trial.rows()).hasValue(2);
        assertThat(trial.candidates().get(0).label()).isEqualTo("distinct-bottleneck=grouping-sets");
        assertThat(trial.candidates()).extracting(Measurement::outcome).contains(KEPT, BEATEN, NOT_FASTER);
        assertThat(trial.speedUp(trial.kept().orElseThrow())).hasValue(5);
        assertThat(tuned.script().text())
                .startsWith("-- Two distinct counts.\nINSERT OVERWRITE TABLE pages\n")
                .contains("UNION ALL", "'${from}'");
        assertThat(tuned.script().changes())
                .singleElement()
                .extracting(Optimized.Change::evidence)
                .asString()
                .startsWith("no difference found");
    }

    @Test
    void aGainWithinNoiseChangesNothingAndTheFormsTakeTurns() {
        Iterator<Long> original =
                List.of(5000L, 1300L, 1000L, 1400L, 1200L, 1300L).iterator();
        Iterator<Long> candidate = List.of(900L, 800L, 1100L, 850L, 1050L, 880L).iterator();

        Tuned tuned = tune(SIMPLE, ONE_STRATEGY, text -> (isOriginal(text) ? original : candidate).next());

        assertThat(tuned.script().text()).isEqualTo(SIMPLE);
        assertThat(tuned.trials().get(0).candidates().get(0).remark()).contains("not measurably faster");
        assertThat(timed.stream().map(text -> isOriginal(text) ? "o" : "c").collect(joining()))
                .isEqualTo("ooccoccoocco");
    }

    @Test
    void aGainThatHadTooFewRunsIsLaidToTheBudget() {
        budget = Duration.ofSeconds(54);

        Measurement candidate = tune(SIMPLE, ONE_STRATEGY, text -> isOriginal(text) ? 10_000 : 8000)
                .trials()
                .get(0)
                .candidates()
                .get(0);

        assertThat(candidate.outcome()).isEqualTo(UNDECIDED);
        assertThat(candidate.remark()).endsWith("the budget ended after 2 of 5 runs; give a longer --budget");
    }

    @Test
    void aFasterCandidateWithOtherRowsIsNotKept() {
        fault = text ->
                isOriginal(text) ? text : text.replace("sum(", "max(").replace("count(visitor)", "count(visitor) + 1");

        Tuned tuned = tune(SIMPLE, ONE_STRATEGY, text -> isOriginal(text) ? 1000 : 1);

        assertThat(tuned.script().isChanged()).isFalse();
        assertThat(tuned.trials().get(0).candidates())
                .extracting(Measurement::outcome)
                .containsExactly(DIFFERENT);
    }

    @Test
    void anOriginalThatDisagreesWithItselfIsNoEvidence() {
        fault = text -> text.replace("count(*) FROM", "count(*) + " + timed.size() + " FROM");

        Measurement candidate = tune(SIMPLE, ONE_STRATEGY, text -> 1000)
                .trials()
                .get(0)
                .candidates()
                .get(0);

        assertThat(candidate.remark()).contains("different rows each time");
        assertThat(timed).allMatch(TunerTest::isOriginal);
    }

    @Test
    void nothingStartsAfterTheBudgetAndWhatWasMeasuredCounts() {
        budget = Duration.ofSeconds(45);

        Tuned tuned =
                tune(SIMPLE + ";\n" + SIMPLE + ";\n" + SIMPLE, ONE_STRATEGY, text -> isOriginal(text) ? 10_000 : 1000);

        assertThat(tuned.trials())
                .extracting(trial -> trial.candidates().get(0).outcome())
                .containsExactly(KEPT, UNDECIDED, UNDECIDED, UNDECIDED);
        assertThat(Duration.ofNanos(clock.get())).isLessThanOrEqualTo(budget.plusSeconds(10));
    }

    @Test
    void aRewriteOfSeveralStatementsIsMeasuredAsOne() {
        String script = """
                INSERT OVERWRITE TABLE pages SELECT page, seconds FROM visits WHERE day = '2' AND seconds > 3;
                SELECT visitor FROM visits WHERE day = '2' AND page = 'cart';
                LOAD DATA INPATH '/x' INTO TABLE pages;
                """;

        Tuned tuned =
                tune(script, Map.of(), text -> text.contains("`visits`") && !text.startsWith("CREATE") ? 1000 : 100);

        assertThat(tuned.script().text())
                .startsWith("CREATE TEMPORARY TABLE hivetune_visits")
                .endsWith("DROP TABLE hivetune_visits;\nLOAD DATA INPATH '/x' INTO TABLE pages;\n");
        assertThat(tuned.trials().get(0).kept().orElseThrow().runs()).containsOnly(Duration.ofMillis(300));
        assertThat(tuned.skipped())
                .extracting(skipped -> skipped.position().line())
                .containsExactly(3);
    }

    @Test
    void noiseAllowsOneSlowRunInFiveAndAsksMoreOfTwoRuns() {
        assertThat(TimingNoise.isFaster(times(800, 810, 2000, 790, 805), times(1000, 1010, 990, 1020, 1000)))
                .isTrue();
        assertThat(TimingNoise.isFaster(times(800, 810, 2000), times(1000, 1010, 990)))
                .isFalse();
        assertThat(TimingNoise.isFaster(times(950, 951, 952), times(1000, 1001, 1002)))
                .isFalse();
        assertThat(TimingNoise.isFaster(times(800, 810), times(1000, 1010))).isFalse();
        assertThat(TimingNoise.isFaster(times(10, 10, 10), times(40, 40, 40))).isFalse();
        assertThat(TimingNoise.isFaster(times(10), times(4000))).isFalse();
    }

    private static List<Duration> times(long... milliseconds) {
        return LongStream.of(milliseconds).mapToObj(Duration::ofMillis).toList();
    }

    private static boolean isOriginal(String text) {
        return text.contains("count(DISTINCT visitor)");
    }

    private Tuned tune(String script, Map<String, String> strategies, ToLongFunction<String> milliseconds) {
        Options options = new Options(
                SETTINGS, List.of(new Source("schema", RealData.TABLES)), Rules.ALL, strategies, Statistics.NONE);
        try (Tuner tuner = new Tuner(
                new Source("job.hql", script),
                options,
                new Protection(SETTINGS, false, new Budget(budget, () -> false, clock::get)))) {
            return tuner.tune(paced(milliseconds), work -> {});
        }
    }

    private Engine paced(ToLongFunction<String> milliseconds) {
        return new Engine() {
            @Override
            public void execute(Source script, Span statement, ResultSink results) {
                String text = script.text(statement);
                boolean fills = text.contains("INSERT ") || text.contains("ORC AS ");
                engine.run(new Source("", fills ? fault.apply(text) : text), results);
                if (fills) {
                    timed.add(text);
                    clock.addAndGet(
                            Duration.ofMillis(milliseconds.applyAsLong(text)).toNanos());
                }
            }

            @Override
            public void cancel() {}

            @Override
            public void close() {}
        };
    }
}
