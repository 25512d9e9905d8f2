package dev.hivetune.tune;

import dev.hivetune.engine.SessionLostException;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.sandbox.OutOfTime;
import dev.hivetune.sandbox.Run;
import dev.hivetune.sandbox.Skipped;
import dev.hivetune.sandbox.State;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Walks a script from top to bottom. It races the steps that have candidates, and hands the other statements to the sandbox untimed. */
final class TuningPass {

    /** What the races so far make of the original. */
    record Kept(List<Edit> edits, List<Optimized.Change> changes) {
        static final Kept NOTHING = new Kept(List.of(), List.of());

        Kept and(Kept more) {
            return new Kept(
                    Stream.concat(edits.stream(), more.edits.stream()).toList(),
                    Stream.concat(changes.stream(), more.changes.stream()).toList());
        }
    }

    private final Source script;
    private final Race.SharedContext context;
    private final int planned;
    private final List<Trial> trials = new ArrayList<>();
    private final List<Skipped> skipped = new ArrayList<>();
    private State state;

    TuningPass(Source script, Race.SharedContext context, List<TuningStep> steps) {
        this.script = script;
        this.context = context;
        this.planned = steps.stream().mapToInt(TuningStep::trials).sum();
        this.state = context.sandbox().start();
    }

    List<Trial> trials() {
        return List.copyOf(trials);
    }

    List<Skipped> skipped() {
        return skipped.stream()
                .sorted(Comparator.comparingInt(one -> one.statement().start()))
                .toList();
    }

    Kept tune(List<TuningStep> steps) {
        Kept kept = Kept.NOTHING;
        for (TuningStep step : steps) {
            kept = kept.and(step.parts().isEmpty() ? tuneStatement(step) : tuneGroup(step));
        }
        return kept;
    }

    private Kept tuneStatement(TuningStep step) {
        if (step.candidates().isEmpty()) {
            advance(step, Optional.empty());
            return Kept.NOTHING;
        }
        Race.Result result =
                race(step, state, new MeasuredCandidate("as written", List.of(), script, step.statements()));
        advance(step, result.first());
        return winner(step, result).orElse(Kept.NOTHING);
    }

    /** A rewrite of them all must beat the best that they reach one by one. */
    private Kept tuneGroup(TuningStep step) {
        State before = state;
        int firstTrial = trials.size();
        Kept apart = tune(step.parts());
        if (step.candidates().isEmpty()) {
            return apart;
        }
        MeasuredCandidate baseline = MeasuredCandidate.of(
                apart.edits().isEmpty() ? "as written" : "as tuned above",
                apart.changes(),
                new Edits(apart.edits()).applyTo(script, step.region()));
        Race.Result result = race(step, before, baseline);
        result.first()
                .flatMap(Run::failure)
                .ifPresent(failure -> skipped.add(new Skipped(script, step.span(), failure.reason(), false)));
        Optional<Kept> together = winner(step, result);
        if (together.isPresent()) {
            trials.subList(firstTrial, trials.size() - 1).replaceAll(TuningPass::superseded);
        }
        return together.orElse(apart);
    }

    private Race.Result race(TuningStep step, State before, MeasuredCandidate baseline) {
        String place = "line " + script.position(step.span().start()).line() + ": ";
        Race.SharedContext here = new Race.SharedContext(
                context.sandbox(),
                context.variants(),
                context.budget(),
                work -> context.progress().accept(place + work));
        Duration share = context.budget().remaining().dividedBy(planned - trials.size());
        Race.Result result;
        try {
            result = new Race(here, step, before, baseline, share).run();
        } catch (SessionLostException e) {
            throw new SessionLostException(
                    script, new Problem(step.span(), e.problem().message()));
        }
        trials.add(new Trial(
                script,
                step.span(),
                result.rows(),
                result.baseline().measurement(),
                result.candidates().stream().map(MeasuredCandidate::measurement).toList()));
        return result;
    }

    /** Later statements read the original's rows, whichever form won. */
    private void advance(TuningStep step, Optional<Run> done) {
        try {
            Run run = done.orElseGet(() -> context.sandbox().pass(state, script, step.span()));
            state = run.after();
            skipped.addAll(run.skipped());
        } catch (OutOfTime e) {
            // Nothing more will run, so the state no longer matters.
        }
    }

    private static Optional<Kept> winner(TuningStep step, Race.Result result) {
        return result.candidates().stream()
                .filter(candidate -> candidate.measurement().outcome() == Measurement.Outcome.KEPT)
                .findFirst()
                .map(best -> new Kept(
                        List.of(new Edit(step.region(), best.text())),
                        best.measurement().changes()));
    }

    private static Trial superseded(Trial trial) {
        List<Measurement> candidates = trial.candidates().stream()
                .map(one -> one.outcome() == Measurement.Outcome.KEPT
                        ? new Measurement(
                                one.label(),
                                one.changes(),
                                one.runs(),
                                Measurement.Outcome.BEATEN,
                                "same rows and faster, but a rewrite of several statements is faster still")
                        : one)
                .toList();
        return new Trial(trial.source(), trial.statements(), trial.rows(), trial.baseline(), candidates);
    }
}
