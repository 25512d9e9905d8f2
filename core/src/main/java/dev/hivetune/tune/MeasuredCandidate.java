package dev.hivetune.tune;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hivetune.optimize.Optimized;
import dev.hivetune.sandbox.Run;
import dev.hivetune.sandbox.Sandbox;
import dev.hivetune.sandbox.State;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The original text of a step or one rewrite of it, with the run times measured so far. */
final class MeasuredCandidate {
    private final List<Duration> runs = new ArrayList<>();
    private final Source script;
    private final List<Span> statements;
    private final String label;
    private final List<Optimized.Change> changes;
    private Measurement.@Nullable Outcome outcome;
    private String remark = "";

    MeasuredCandidate(String label, List<Optimized.Change> changes, Source script, List<Span> statements) {
        this.label = label;
        this.changes = changes;
        this.script = script;
        this.statements = statements;
    }

    static MeasuredCandidate of(String label, List<Optimized.Change> changes, String text) {
        Source script = new Source(label, text);
        return new MeasuredCandidate(label, changes, script, ScriptParser.split(script));
    }

    static MeasuredCandidate of(TuningStep step, Optimized variant) {
        String label = variant.changes().stream()
                .map(change -> change.finding().rule() + "=" + change.strategy())
                .distinct()
                .collect(joining(" + "));
        return of(label, variant.changes(), step.textIn(variant));
    }

    String label() {
        return label;
    }

    String text() {
        return script.text();
    }

    List<Duration> runs() {
        return Collections.unmodifiableList(runs);
    }

    Run run(Sandbox sandbox, State before, Duration limit) {
        return sandbox.run(before, script, statements, limit);
    }

    void addRun(Duration time) {
        runs.add(time);
    }

    boolean isRacing() {
        return outcome == null;
    }

    /** The first decision stands. */
    MeasuredCandidate decide(Measurement.Outcome decided, String why) {
        if (outcome == null) {
            outcome = decided;
            remark = why;
        }
        return this;
    }

    Measurement measurement() {
        return new Measurement(label, changes, runs, requireNonNull(outcome), remark);
    }
}
