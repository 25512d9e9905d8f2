package dev.hivetune.hivetests.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.cost.Effort;
import dev.hivetune.cost.GuessingCosting;
import dev.hivetune.cost.WorkPlan;
import dev.hivetune.optimize.Optimizer;
import dev.hivetune.optimize.Options;
import dev.hivetune.optimize.Rules;
import dev.hivetune.plan.Binder;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.target.hive.cost.HiveCostModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs every form of some jobs on Hive 4, and holds the cost model to what Tez measured: of two forms that differ by 1.5×
 * or more, does it pick the faster? docs/performance.md lists the options.
 */
class CostModelBenchmark {
    private static final double CLEAR_DIFFERENCE = 1.5;
    private static final double LEAST_SHARE_RIGHT = 0.9;
    private static final int ROUNDS = Integer.getInteger("rounds", 1);

    /** {@code name} lists every way in which the script came about. */
    private record Form(
            String job,
            String name,
            List<Measurements.Measurement> rounds,
            WorkPlan plan,
            Effort informed,
            Effort guessed) {}

    private record Figure(String title, ToDoubleFunction<TezHistory> measured, ToDoubleFunction<Effort> modelled) {
        static final Figure WORK = new Figure("all tasks", TezHistory::allTasksSeconds, Effort::work);
        static final Figure WAIT = new Figure("critical path", TezHistory::criticalPathSeconds, Effort::waiting);

        /** The best of its rounds. */
        double of(Form form) {
            return form.rounds().stream()
                    .map(Measurements.Measurement::history)
                    .mapToDouble(measured)
                    .min()
                    .orElseThrow();
        }
    }

    @Test
    void measure(@TempDir Path temporary) throws Exception {
        assertThat(System.getProperty("workloads"))
                .as("-Dworkloads=FOLDER=DATA,…")
                .isNotBlank();
        Path kept = Files.createDirectories(Path.of(System.getProperty("keep", temporary.toString())));
        Measurements measurements = new Measurements(kept);
        List<String> chosen = HiveBenchmark.option("jobs", "");
        List<Form> forms = new ArrayList<>();
        System.out.println(
                "| Job | Form | All tasks, s | Critical path, s | Model: all tasks | Model: critical path |");
        for (String pair : HiveBenchmark.option("workloads", "")) {
            JobFolder workload = JobFolder.parse(pair);
            List<String> jobs = workload.jobs().stream()
                    .filter(job -> chosen.equals(List.of("")) || chosen.contains(job))
                    .toList();
            if (!jobs.isEmpty()) {
                Statistics statistics = workload.statistics(kept);
                for (String job : jobs) {
                    forms.addAll(compare(workload, job, statistics, measurements));
                }
            }
        }
        Files.write(
                kept.resolve("units.tsv"),
                forms.stream().flatMap(CostModelBenchmark::units).toList());

        double right = report(forms, Figure.WORK, "with statistics", Form::informed);
        report(forms, Figure.WORK, "without", Form::guessed);
        report(forms, Figure.WAIT, "with statistics", Form::informed);
        report(forms, Figure.WAIT, "without", Form::guessed);
        assertThat(right).isGreaterThanOrEqualTo(LEAST_SHARE_RIGHT);
    }

    private static List<Form> compare(JobFolder workload, String job, Statistics statistics, Measurements measurements)
            throws IOException, InterruptedException {
        List<BoundStatement> written = bind(workload, workload.asWritten(job));
        GuessingCosting informed = new HiveCostModel().costing(written, statistics);
        GuessingCosting guessed = new HiveCostModel().costing(written, Statistics.NONE);
        List<Form> forms = new ArrayList<>();
        Map<String, String> names = namesByScript(workload, job, statistics);
        Map<String, List<Measurements.Measurement>> rounds = new HashMap<>();
        for (int round = 1; round <= ROUNDS; round++) {
            for (String script : names.keySet()) {
                rounds.computeIfAbsent(script, first -> new ArrayList<>())
                        .add(measurements.of(workload, script, round));
            }
        }
        names.forEach((script, name) -> {
            List<BoundStatement> bound = bind(workload, script);
            List<WorkPlan> plans = informed.plansOf(bound);
            Form form =
                    new Form(job, name, rounds.get(script), plans.get(0), mean(plans), mean(guessed.plansOf(bound)));
            forms.add(form);
            print(form);
            assertThat(form.rounds())
                    .extracting(Measurements.Measurement::rows)
                    .as("the rows of %s, %s", job, name)
                    .containsOnly(forms.get(0).rounds().get(0).rows());
        });
        return forms;
    }

    private static void print(Form form) {
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.1f | %.2f | %.1f | %.2f |%n",
                form.job(),
                form.name(),
                Figure.WORK.of(form),
                Figure.WAIT.of(form),
                form.informed().work() / 1e6,
                form.informed().waiting() / 1e6);
    }

    /** Each different script once. */
    private static Map<String, String> namesByScript(JobFolder workload, String job, Statistics statistics) {
        String written = workload.asWritten(job);
        Map<String, String> scripts = new LinkedHashMap<>(Map.of("as written", written));
        workload.byHand(job).forEach((label, script) -> scripts.put("by hand: " + label, script));
        Options options = Options.of(Target.HIVE4).withSchema(List.of(new Source("schema", workload.schema())));
        scripts.put("hivetune with DDL", optimized(written, options));
        scripts.put("hivetune with statistics", optimized(written, options.withStatistics(statistics)));
        if (Boolean.getBoolean("forced")) {
            for (Rule rule : Rules.ALL) {
                for (String strategy : rule.strategies()) {
                    String forced = optimized(
                            written,
                            options.withStatistics(statistics)
                                    .withRules(List.of(rule))
                                    .withStrategies(Map.of(rule.name(), strategy)));
                    if (!forced.equals(written)) {
                        scripts.put("forced " + strategy, forced);
                    }
                }
            }
        }
        if (System.getProperty("forms") != null) {
            scripts.putAll(JobFolder.formsIn(Path.of(System.getProperty("forms")), job));
        }
        Map<String, String> names = new LinkedHashMap<>();
        scripts.forEach((name, script) -> names.merge(script, name, (one, other) -> one + ", " + other));
        return names;
    }

    private static String optimized(String script, Options options) {
        try (Optimizer optimizer = new Optimizer(options)) {
            return optimizer.optimize(new Source("job", script)).text();
        }
    }

    private static List<BoundStatement> bind(JobFolder workload, String script) {
        Catalog catalog = new Catalog(Settings.of(Target.HIVE4));
        Binder.bind(ScriptParser.parse(new Source("schema", workload.schema() + Run.SMALL_CLUSTER)), catalog);
        return Binder.bind(ScriptParser.parse(new Source("job", script)), catalog);
    }

    /** The geometric mean over the guesses, as in a form's score. */
    private static Effort mean(List<WorkPlan> plans) {
        return new Effort(mean(plans, Effort::work), mean(plans, Effort::waiting));
    }

    private static double mean(List<WorkPlan> plans, ToDoubleFunction<Effort> figure) {
        return Math.exp(plans.stream()
                .map(WorkPlan::effort)
                .mapToDouble(figure)
                .map(Math::log)
                .average()
                .orElseThrow());
    }

    /** The share of the pairs that the model gets right. A tie is wrong. */
    private static double report(List<Form> forms, Figure figure, String knowledge, Function<Form, Effort> model) {
        int pairs = 0;
        List<String> wrong = new ArrayList<>();
        for (Form fast : forms) {
            for (Form slow : forms) {
                if (fast.job().equals(slow.job()) && figure.of(fast) * CLEAR_DIFFERENCE <= figure.of(slow)) {
                    pairs++;
                    if (figure.modelled.applyAsDouble(model.apply(fast))
                            >= figure.modelled.applyAsDouble(model.apply(slow))) {
                        wrong.add("    missed in %s: [%s] beats [%s]".formatted(fast.job(), fast.name(), slow.name()));
                    }
                }
            }
        }
        System.out.printf(
                "%s, %s: the model picks the faster in %d of %d pairs%n",
                figure.title, knowledge, pairs - wrong.size(), pairs);
        wrong.forEach(System.out::println);
        return pairs == 0 ? 1 : 1 - (double) wrong.size() / pairs;
    }

    /** What prices are fitted to: a form's log, its measured seconds, and its units of each price. */
    private static Stream<String> units(Form form) {
        return form.plan().units().entrySet().stream()
                .map(units -> String.join(
                        "\t",
                        form.job(),
                        form.name(),
                        form.rounds().get(0).key(),
                        "" + Figure.WORK.of(form),
                        "" + units.getKey(),
                        "" + units.getValue()));
    }
}
