package dev.hivetune.tune;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.cost.Gain;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.optimize.Variants;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.rewrite.build.StatementEdits;
import dev.hivetune.sandbox.Budget;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts a script into steps, and drafts and ranks the candidates of each. Nothing is run or verified yet. */
final class TuningPlanner {

    /** A choice of rules and strategies, and the statements that each of its own rewrites covers. */
    private record RuleAttempt(Variants.Choice choice, List<Range> ranges) {}

    /** Of statements, by index, with both ends included. */
    private record Range(int first, int last) {
        boolean contains(Range other) {
            return first <= other.first && other.last <= last;
        }

        boolean isSingle() {
            return first == last;
        }
    }

    private final Variants variants;
    private final Source script;
    private final Budget budget;
    private final List<Span> statements;
    private final List<RuleAttempt> attempts = new ArrayList<>();

    TuningPlanner(Variants variants, Source script, Budget budget) {
        this.variants = variants;
        this.script = script;
        this.budget = budget;
        this.statements = ScriptParser.split(script);
    }

    /** A step for every statement, in order. A strategy that {@code base} forces is the only one tried for its rule. */
    List<TuningStep> steps(Variants.Choice base) {
        attempt(base, base.rules());
        for (Rule rule : base.rules()) {
            if (!base.strategies().containsKey(rule.name())) {
                rule.strategies().forEach(strategy -> attempt(forcing(base, rule, strategy), List.of(rule)));
            }
        }
        List<TuningStep> steps = new ArrayList<>();
        for (int first = 0; first < statements.size(); ) {
            Range range = new Range(first, reachFrom(first));
            steps.add(step(range));
            first = range.last() + 1;
        }
        return steps;
    }

    private static Variants.Choice forcing(Variants.Choice base, Rule rule, String strategy) {
        Map<String, String> strategies = new HashMap<>(base.strategies());
        strategies.put(rule.name(), strategy);
        return new Variants.Choice(base.rules(), strategies);
    }

    private void attempt(Variants.Choice choice, List<Rule> own) {
        if (!budget.isSpent()) {
            attempts.add(new RuleAttempt(
                    choice,
                    variants.extents(new Variants.Choice(own, choice.strategies())).stream()
                            .map(extent -> new Range(indexAt(extent.start()), indexAt(extent.end() - 1)))
                            .toList()));
        }
    }

    private int indexAt(int offset) {
        int found = Collections.binarySearch(statements, Span.at(offset), Comparator.comparingInt(Span::start));
        return found >= 0 ? found : -found - 2;
    }

    /** The last statement that rewrites tie to this one, directly or through others. */
    private int reachFrom(int first) {
        int last = first;
        for (int next = first; next <= last; next++) {
            int from = next;
            last = attempts.stream()
                    .flatMap(attempt -> attempt.ranges().stream())
                    .filter(range -> range.first() == from)
                    .mapToInt(Range::last)
                    .reduce(last, Math::max);
        }
        return last;
    }

    private TuningStep step(Range range) {
        Span region = new Span(range.first() == 0 ? 0 : endOf(range.first() - 1), endOf(range.last()));
        List<TuningStep> parts = range.isSingle()
                ? List.of()
                : IntStream.rangeClosed(range.first(), range.last())
                        .mapToObj(index -> step(new Range(index, index)))
                        .toList();
        return new TuningStep(
                statements.subList(range.first(), range.last() + 1), region, candidates(range, region), parts);
    }

    /** Where a rule would add a statement after this one. */
    private int endOf(int index) {
        return new StatementEdits(script, statements.get(index))
                .after(List.of())
                .span()
                .end();
    }

    /** First what {@code optimize} would print, then the other strategies, then each rule of a mixture by itself. */
    private List<TuningStep.Candidate> candidates(Range range, Span region) {
        List<TuningStep.Candidate> whole = attempts.stream()
                .filter(attempt -> attempt.ranges().stream()
                        .anyMatch(own -> range.contains(own) && own.isSingle() == range.isSingle()))
                .flatMap(attempt -> draft(attempt.choice(), region).stream())
                .sorted(Comparator.comparing((TuningStep.Candidate candidate) ->
                                !candidate.choice().equals(attempts.get(0).choice()))
                        .thenComparingDouble(candidate -> estimatedShare(candidate.draft())))
                .toList();
        Set<String> texts = new HashSet<>();
        return Stream.concat(
                        whole.stream(),
                        whole.stream()
                                .flatMap(TuningPlanner::eachRuleAlone)
                                .distinct()
                                .flatMap(choice -> draft(choice, region).stream()))
                .filter(candidate -> texts.add(candidate.draft().text()))
                .toList();
    }

    private Optional<TuningStep.Candidate> draft(Variants.Choice choice, Span region) {
        return budget.isSpent()
                ? Optional.empty()
                : Optional.of(new TuningStep.Candidate(choice, variants.draft(choice, region)))
                        .filter(candidate -> candidate.draft().isChanged());
    }

    /** One rule's loss may hide another's gain. */
    private static Stream<Variants.Choice> eachRuleAlone(TuningStep.Candidate candidate) {
        Set<String> fired = candidate.draft().changes().stream()
                .map(change -> change.finding().rule())
                .collect(toSet());
        return candidate.choice().rules().stream()
                .filter(rule -> fired.size() > 1 && fired.contains(rule.name()))
                .map(rule ->
                        new Variants.Choice(List.of(rule), candidate.choice().strategies()));
    }

    /** How much of the busiest task's load the cost model expects to be left; 1 where it has no statistics. */
    private static double estimatedShare(Optimized draft) {
        return draft.changes().stream()
                .mapToDouble(change -> change.gain().basis() instanceof Gain.Estimated estimate
                        ? estimate.after().busiest()
                                / Math.max(1, estimate.before().busiest())
                        : 1)
                .reduce(1, (one, other) -> one * other);
    }
}
