package dev.hivetune.hivetests.rewrites;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Target;
import dev.hivetune.hivetests.TestServer;
import dev.hivetune.hivetests.rewrites.BeforeAndAfter.Different;
import dev.hivetune.hivetests.rewrites.BeforeAndAfter.OriginalFails;
import dev.hivetune.hivetests.rewrites.BeforeAndAfter.Outcome;
import dev.hivetune.hivetests.rewrites.generated.Choices;
import dev.hivetune.hivetests.rewrites.generated.Scripts;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.testing.RuleCase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Generates scripts, optimizes them, and compares each with its rewrite on one server. A failure becomes a case file.
 * The gate is left out: a rewrite must be right without it.
 */
final class RewriteSearch {
    private static final Path FAILURES = Path.of("target", "generated-failures");

    /** Each server draws from seeds of its own. */
    private static final long SEEDS_PER_SERVER = 1_000_000_000;

    /** A sample in which nearly every script is left alone or refused would test nothing, and must end. */
    private static final int MOST_SCRIPTS_PER_REWRITE = 20;

    private static final int SCRIPTS_BETWEEN_REPORTS = 100;

    private final TestServer server;
    private final Target version;
    private final Map<String, Integer> rewritesByRule = new TreeMap<>();
    private final List<String> failures = new ArrayList<>();
    private int compared;
    private int leftAlone;
    private int refused;

    private RewriteSearch(TestServer server) {
        this.server = server;
        this.version = server.target();
    }

    /** Goes on until so many rewritten scripts have been compared. {@code shapes} matches the names of those to draw. */
    static RewriteSearch run(
            TestServer server, long firstSeed, int scripts, String shapes, Consumer<RewriteSearch> progress) {
        RewriteSearch search = new RewriteSearch(server);
        long first = firstSeed + SEEDS_PER_SERVER * (search.version.version() + (search.version.isSpark() ? 2 : 0));
        RuleCase sample = new Scripts(search.version, shapes).draw(new Choices(first));
        try (BeforeAndAfter runner = new BeforeAndAfter(server)) {
            for (int drawn = 0; search.compared < scripts && drawn < scripts * MOST_SCRIPTS_PER_REWRITE; drawn++) {
                Choices choices = new Choices(first + drawn);
                Set<String> seen = new HashSet<>();
                // A second rewrite of one script costs the server half as much as a new script.
                for (Choices variant : List.of(choices, choices.withOther(Scripts.OPTIONS))) {
                    search.examine(runner, variant, new Scripts(search.version, shapes), seen);
                }
                if (drawn % SCRIPTS_BETWEEN_REPORTS == SCRIPTS_BETWEEN_REPORTS - 1) {
                    search.requireWorkingServer(runner, sample);
                    progress.accept(search);
                }
            }
            search.requireWorkingServer(runner, sample);
        }
        return search;
    }

    /** After a failed job, Hive 2's local runner can read no rows in any later one. All scripts would then seem to agree. */
    private void requireWorkingServer(BeforeAndAfter runner, RuleCase sample) {
        assertThat(runner.rowsOf("select distinct id from facts", sample))
                .as("%s has stopped reading rows, so the comparisons since the last report prove nothing", server)
                .isNotEmpty();
    }

    int compared() {
        return compared;
    }

    /** Each is the path of a case file, and what differed. */
    List<String> failures() {
        return failures;
    }

    private void examine(BeforeAndAfter runner, Choices choices, Scripts scripts, Set<String> seen) {
        RuleCase generated = scripts.draw(choices);
        Optimized result = generated.optimize(generated.input(), false);
        if (!seen.add(result.text())) {
            return;
        }
        Optional<Outcome> outcome = outcome(runner, generated, result);
        if (outcome.isEmpty()) {
            leftAlone++;
        } else if (outcome.get() instanceof OriginalFails) {
            refused++;
        } else {
            compared++;
            result.changes().stream()
                    .map(change -> change.finding().rule())
                    .distinct()
                    .forEach(rule -> rewritesByRule.merge(rule, 1, Integer::sum));
            if (outcome.get() instanceof Different different) {
                shrink(runner, choices, scripts, different);
            }
        }
    }

    /** Empty if the script was left alone. */
    private static Optional<Outcome> outcome(BeforeAndAfter runner, RuleCase generated, Optimized result) {
        return result.isChanged() ? Optional.of(runner.compare(generated, result.text())) : Optional.empty();
    }

    /** Takes the plainest option at one choice after another, and keeps it where the script still fails. */
    private void shrink(BeforeAndAfter runner, Choices failing, Scripts scripts, Different first) {
        Choices smallest = failing;
        Different difference = first;
        for (String choice : failing.made()) {
            if (!smallest.made().contains(choice)) {
                continue;
            }
            Choices plainer = smallest.withPlainest(choice);
            RuleCase generated = scripts.draw(plainer);
            if (outcome(runner, generated, generated.optimize(generated.input(), false))
                            .orElse(null)
                    instanceof Different still) {
                smallest = plainer;
                difference = still;
            }
        }
        failures.add(save(scripts.draw(smallest), failing.seed(), difference) + "\n" + difference.how());
    }

    private Path save(RuleCase shrunk, long seed, Different difference) {
        String comment = (server + ": " + difference.how())
                .lines()
                .map(line -> "-- " + line + "\n")
                .collect(joining());
        try {
            return Files.writeString(
                    Files.createDirectories(FAILURES)
                            .resolve(shrunk.rule() + "-" + seed + "-" + failures.size() + ".cases"),
                    comment + shrunk.setup() + "\n\n=== " + shrunk.regenerated());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%s: %d rewritten scripts compared, %d failed; %d left alone, %d refused as written; by rule %s",
                version.title(),
                compared,
                failures.size(),
                leftAlone,
                refused,
                rewritesByRule);
    }
}
