package dev.hivetune.rewrite;

import dev.hivetune.rewrite.script.ScriptStatement;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What a rule's strategies offer at one place. The chooser turns it into a rewrite, or into the reason for none.
 *
 * @param statement the first that would change
 * @param offers the simplest first
 * @param mustPay false where the user has forced a strategy, or where the rule knows that the change is needed
 */
public record Proposal(ScriptStatement statement, List<Named> offers, boolean mustPay) implements Finding.Advice {
    /** The offer is worked out only if the chooser gets to it. */
    public record Named(String strategy, Supplier<Offer> offer) {}

    /** For a change that the rule knows to be needed, whatever the estimate. */
    public static Proposal needed(ScriptStatement statement, String strategy, Candidate candidate) {
        return new Proposal(statement, List.of(new Named(strategy, () -> candidate)), false);
    }

    /** For a pattern of which only statistics can show that it does no harm. Without them it is rewritten, or else reported. */
    public static Finding neededUnlessMeasured(Finding finding) {
        return finding.advice() instanceof Proposal proposal && !proposal.statement.hasStatistics()
                ? finding.with(new Proposal(proposal.statement, proposal.offers, false))
                : finding;
    }

    public static <S> Proposal of(
            ScriptStatement statement, S site, List<Strategy<S>> strategies, Optional<String> forced) {
        return new Proposal(
                statement,
                strategies.stream()
                        .filter(strategy -> forced.map(strategy.name()::equals)
                                .orElseGet(() -> strategy.suits(site, statement.isFullyMeasured())))
                        .map(strategy -> new Named(strategy.name(), () -> strategy.offer(site)))
                        .toList(),
                forced.isEmpty());
    }
}
