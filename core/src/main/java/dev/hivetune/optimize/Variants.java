package dev.hivetune.optimize;

import dev.hivetune.rewrite.Rule;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** The forms that one script can take when rules and strategies are chosen, and only a region of it may change. */
public final class Variants implements AutoCloseable {

    /** {@code strategies} has the strategy to force, by rule name. */
    public record Choice(List<Rule> rules, Map<String, String> strategies) {}

    private static final String ELSEWHERE = "it lies outside the region, or the time is up";

    private final Options options;
    private final Source script;
    private final BooleanSupplier tooLate;
    private final Sessions sessions;
    private final Gate verifier = new VerifyingGate();

    /** Once {@code tooLate} holds, no further rewrite is made or verified. */
    public Variants(Options options, Source script, BooleanSupplier tooLate) {
        this.tooLate = tooLate;
        this.options = options;
        this.script = script;
        this.sessions = new Sessions(options);
    }

    public List<Diagnostic> schemaErrors() {
        return sessions.schemaErrors();
    }

    /** What each rewrite of the script as written would cover. */
    public List<Span> extents(Choice choice) {
        List<Span> extents = new ArrayList<>();
        optimize(choice, rewrite -> {
            extents.add(rewrite.extent().span());
            return new Gate.Stopped(ELSEWHERE);
        });
        return extents;
    }

    /** The script as written, with every rewrite left alone for this reason. */
    public Optimized unchanged(Choice choice, String reason) {
        return optimize(choice, rewrite -> new Gate.Stopped(reason));
    }

    /** Nothing has verified it, so it is for ranking, and never for running or printing. */
    public Optimized draft(Choice choice, Span region) {
        return within(choice, region, rewrite -> new Gate.Passed(""));
    }

    /** With the rewrites that pass the verifier. Those that it stopped, and no others, are left alone. */
    public Optimized verified(Choice choice, Span region) {
        Set<String> objections = new HashSet<>();
        Optimized result = within(choice, region, rewrite -> {
            Gate.Decision decision = verifier.check(rewrite);
            if (decision instanceof Gate.Stopped stopped) {
                objections.add(stopped.reason());
            }
            return decision;
        });
        List<Optimized.LeftAlone> stopped = result.leftAlone().stream()
                .filter(left -> objections.contains(left.reason()))
                .toList();
        return new Optimized(script, result.text(), result.changes(), stopped, result.syntaxErrors());
    }

    @Override
    public void close() {
        verifier.close();
    }

    /** As the region grows, its start stays where it is, and its end as far from the script's. */
    private Optimized within(Choice choice, Span region, Gate gate) {
        int tail = script.text().length() - region.end();
        return optimize(choice, rewrite -> {
            Span grown =
                    new Span(region.start(), rewrite.extent().source().text().length() - tail);
            boolean inside =
                    grown.contains(rewrite.edits().hull(rewrite.extent().span()));
            return inside && !tooLate.getAsBoolean() ? gate.check(rewrite) : new Gate.Stopped(ELSEWHERE);
        });
    }

    private Optimized optimize(Choice choice, Gate gate) {
        Options chosen = options.withRules(choice.rules()).withStrategies(choice.strategies());
        return new Batch(chosen, gate, sessions, List.of()).optimize(Document.alone(script));
    }
}
