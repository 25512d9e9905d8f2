package dev.hivetune.rewrite;

import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.Optional;

/** A rule that gives a query another structure. It finds, checks and proposes; it neither prints nor costs. */
public interface QueryRule<S> extends StatementRule {
    /** What is wrong at a site, and where to say so. */
    record Fault(Span span, Severity severity, String message) {}

    Shape<S> shape();

    Optional<Fault> faultAt(S site);

    /** Why a site needs no rewrite, even if one is forced. A rule says so of its own output, so that it does not rewrite that again. */
    default Optional<String> reasonToSkip(S site) {
        return Optional.empty();
    }

    /** What must hold for any of its strategies. */
    List<Precondition<S>> preconditions();

    /** The simplest first, since that wins a tie. */
    List<Strategy<S>> rewriteStrategies();

    @Override
    default List<String> strategies() {
        return rewriteStrategies().stream().map(Strategy::name).distinct().toList();
    }

    @Override
    default List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        return shape().in(statement).stream()
                .flatMap(site -> inspect(statement, site, forcedStrategy).stream())
                .toList();
    }

    default Optional<Finding> inspect(ScriptStatement statement, S site, Optional<String> forcedStrategy) {
        return faultAt(site)
                .map(fault -> new Finding(
                        fault.span(), fault.severity(), fault.message(), advice(statement, site, forcedStrategy)));
    }

    /** What is left where a precondition does not hold. */
    default Finding.Advice blocked(ScriptStatement statement, S site, String reason) {
        return new Finding.Blocked(statement, reason);
    }

    private Finding.Advice advice(ScriptStatement statement, S site, Optional<String> forcedStrategy) {
        return reasonToSkip(site)
                .<Finding.Advice>map(Finding.Harmless::new)
                .or(() ->
                        Precondition.firstUnmet(preconditions(), site).map(reason -> blocked(statement, site, reason)))
                .orElseGet(() -> Proposal.of(statement, site, rewriteStrategies(), forcedStrategy));
    }
}
