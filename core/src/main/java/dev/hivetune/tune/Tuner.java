package dev.hivetune.tune;

import dev.hivetune.engine.Engine;
import dev.hivetune.engine.SessionLostException;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.optimize.Options;
import dev.hivetune.optimize.Variants;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.rules.partition.DynamicPartition;
import dev.hivetune.rules.spelling.TypographicPunctuation;
import dev.hivetune.sandbox.Budget;
import dev.hivetune.sandbox.OutOfTime;
import dev.hivetune.sandbox.Protection;
import dev.hivetune.sandbox.Sandbox;
import dev.hivetune.sandbox.Skipped;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.function.Consumer;

/** Measures a script's statements against their rewrites on the user's data, and writes only temporary tables. */
public final class Tuner implements AutoCloseable {
    private static final String UNMEASURED = "tune did not measure this rewrite; hivetune optimize makes it";

    private final Source script;
    private final Protection protection;
    private final Variants variants;
    private final Optimized unchanged;
    private final List<TuningStep> steps;

    /**
     * Drafts the candidates, and then releases the statistics, so that a warehouse is free for {@link #tune}.
     */
    public Tuner(Source script, Options options, Protection protection) {
        Budget budget = protection.budget();
        this.script = script;
        this.protection = protection;
        this.variants = new Variants(options, script, budget::isSpent);
        // A respelling repairs text that cannot run as written, so there is nothing to measure it against.
        List<Rule> rules = options.rules().stream()
                .filter(rule -> !(rule instanceof TypographicPunctuation))
                .toList();
        // A scratch table has no partitions, so it would show nothing of how their files are written.
        List<Rule> measurable = rules.stream()
                .filter(rule -> !(rule instanceof DynamicPartition))
                .toList();
        try {
            this.unchanged = variants.unchanged(new Variants.Choice(rules, options.strategies()), UNMEASURED);
            this.steps = new TuningPlanner(variants, script, budget)
                    .steps(new Variants.Choice(measurable, options.strategies()));
        } finally {
            options.statistics().release();
        }
    }

    public List<Diagnostic> schemaErrors() {
        return variants.schemaErrors();
    }

    /**
     * When the budget ends, what was measured by then counts.
     *
     * @param progress is told what starts now
     * @throws CannotRun if the engine cannot answer the simplest query
     * @throws SessionLostException if the connection is lost
     */
    public Tuned tune(Engine engine, Consumer<String> progress) {
        return DeepStack.call(() -> measure(engine, progress));
    }

    private Tuned measure(Engine engine, Consumer<String> progress) {
        try (Sandbox sandbox = Sandbox.on(engine, protection)) {
            TuningPass pass = new TuningPass(
                    script, new Race.SharedContext(sandbox, variants, protection.budget(), progress), steps);
            TuningPass.Kept kept = pass.tune(steps);
            return tuned(kept, pass.trials(), pass.skipped());
        } catch (OutOfTime beforeTheFirstStatement) {
            Skipped all = new Skipped(script, Span.at(0), "--budget ended before any statement could run", false);
            return tuned(TuningPass.Kept.NOTHING, List.of(), List.of(all));
        }
    }

    @Override
    public void close() {
        variants.close();
    }

    private Tuned tuned(TuningPass.Kept kept, List<Trial> trials, List<Skipped> skipped) {
        List<Optimized.LeftAlone> leftAlone = unchanged.leftAlone().stream()
                .filter(left -> trials.stream().noneMatch(trial -> wasTried(left.finding(), trial)))
                .toList();
        String text = new Edits(kept.edits()).applyTo(script);
        return new Tuned(
                new Optimized(script, text, kept.changes(), leftAlone, unchanged.syntaxErrors()), trials, skipped);
    }

    private static boolean wasTried(Diagnostic finding, Trial trial) {
        return trial.candidates().stream()
                .flatMap(candidate -> candidate.changes().stream())
                .anyMatch(change -> change.finding().rule().equals(finding.rule())
                        && change.finding().offset() == finding.offset());
    }
}
