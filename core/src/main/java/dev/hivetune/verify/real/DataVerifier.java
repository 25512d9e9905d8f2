package dev.hivetune.verify.real;

import dev.hivetune.engine.Engine;
import dev.hivetune.engine.SessionLostException;
import dev.hivetune.sandbox.Budget;
import dev.hivetune.sandbox.CannotRun;
import dev.hivetune.sandbox.Endings;
import dev.hivetune.sandbox.OutOfTime;
import dev.hivetune.sandbox.Protection;
import dev.hivetune.sandbox.RowSet;
import dev.hivetune.sandbox.Run;
import dev.hivetune.sandbox.Sandbox;
import dev.hivetune.sandbox.Skipped;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs two scripts on the user's data, each in a model of its own, and compares what they return and leave behind. */
public final class DataVerifier {
    private static final String SKIPPED_QUERY = "its query was skipped";

    private final Sandbox sandbox;
    private final Source original;
    private final Consumer<String> progress;
    private final List<DataVerdict.Compared> compared = new ArrayList<>();
    private final List<Skipped> skipped = new ArrayList<>();
    private @Nullable Map<String, Supplier<Agreement>> withItself;

    private DataVerifier(Sandbox sandbox, Source original, Consumer<String> progress) {
        this.sandbox = sandbox;
        this.original = original;
        this.progress = progress;
    }

    /**
     * Leaves the engine open, and without any scratch table.
     *
     * @param progress is told what starts now
     * @throws CannotRun if the engine cannot answer the simplest query
     * @throws SessionLostException if the connection is lost
     */
    public static DataVerdict verify(
            Engine engine, Protection protection, Source first, Source second, Consumer<String> progress) {
        try (Sandbox sandbox = Sandbox.on(engine, protection)) {
            return DeepStack.call(() -> new DataVerifier(sandbox, first, progress).against(second));
        } catch (OutOfTime e) {
            return new DataVerdict(List.of(outOfTime("the scripts")), List.of());
        }
    }

    private DataVerdict against(Source second) {
        Run one = run(original);
        Run other = run(second);
        skipped.addAll(one.skipped());
        skipped.addAll(other.skipped());
        comparisons(one, other).forEach((subject, comparison) -> {
            progress.accept("comparing " + subject);
            try {
                compared.add(new DataVerdict.Compared(subject, confirmed(subject, comparison.get(), one)));
            } catch (OutOfTime e) {
                compared.add(outOfTime(subject));
            }
        });
        return new DataVerdict(List.copyOf(compared), List.copyOf(skipped));
    }

    private static DataVerdict.Compared outOfTime(String subject) {
        return new DataVerdict.Compared(subject, new Agreement.Undecided("the budget ended"));
    }

    private Run run(Source script) {
        progress.accept("running " + script.name());
        return sandbox.run(sandbox.start(), script, ScriptParser.split(script), Budget.ENDLESS);
    }

    /** A difference counts only if the original gives the same rows a second time. */
    private Agreement confirmed(String subject, Agreement agreement, Run first) {
        if (!(agreement instanceof Agreement.OtherRows)) {
            return agreement;
        }
        if (withItself == null) {
            withItself = comparisons(first, run(original));
        }
        Agreement again =
                withItself.getOrDefault(subject, () -> new Agreement.Same(0)).get();
        if (again instanceof Agreement.Same) {
            return agreement;
        }
        return again instanceof Agreement.Undecided
                ? again
                : new Agreement.Undecided(original.name() + " gives other rows each time that it runs");
    }

    private Map<String, Supplier<Agreement>> comparisons(Run one, Run other) {
        RowComparison comparison = new RowComparison(sandbox, one.after());
        Map<String, Supplier<Agreement>> all = new LinkedHashMap<>();
        List<Optional<RowSet>> these = results(one);
        List<Optional<RowSet>> those = results(other);
        for (int i = 0; i < Math.max(these.size(), those.size()); i++) {
            int index = i;
            all.put("result " + (i + 1), () -> ofResult(comparison, these, those, index));
        }
        sandbox.endings()
                .of(one.after(), other.after())
                .forEach((subject, sides) -> all.put(subject, () -> ofEnding(comparison, sides)));
        return all;
    }

    private static Agreement ofResult(
            RowComparison comparison, List<Optional<RowSet>> these, List<Optional<RowSet>> those, int index) {
        if (index >= Math.min(these.size(), those.size())) {
            return new Agreement.OnlyInOne(index < these.size());
        }
        return these.get(index)
                .flatMap(one -> those.get(index).map(other -> comparison.compareWithExamples(one, other)))
                .orElse(new Agreement.Undecided(SKIPPED_QUERY));
    }

    private static Agreement ofEnding(RowComparison comparison, Supplier<Endings.Sides> ending) {
        try {
            Endings.Sides sides = ending.get();
            if (sides.first().isPresent() && sides.second().isPresent()) {
                return comparison.compareWithExamples(
                        sides.first().get(), sides.second().get());
            }
            return sides.first().isEmpty() && sides.second().isEmpty()
                    ? new Agreement.Same(0)
                    : new Agreement.OnlyInOne(sides.first().isPresent());
        } catch (CannotRun e) {
            return new Agreement.Undecided(e.reason());
        }
    }

    private static List<Optional<RowSet>> results(Run run) {
        return run.outputs().stream()
                .filter(output -> output.target().isEmpty())
                .map(Run.Output::rows)
                .toList();
    }
}
