package dev.hivetune.optimize;

import dev.hivetune.cost.Costing;
import dev.hivetune.cost.Gain;
import dev.hivetune.cost.Payoff;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Extent;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Proposal;
import dev.hivetune.rewrite.QueryRule;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.print.Printer;
import dev.hivetune.rewrite.print.Unprintable;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Span;
import dev.hivetune.target.TargetEngine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides what becomes of a rule's proposal. It prints each candidate, binds it again, costs the whole statement and asks the
 * hazards. What passes goes to the gate, the best first.
 *
 * @param ranks false for {@code check}, which only needs to know whether any candidate passes
 */
record Chooser(TargetEngine engine, List<Rule> rules, boolean ranks) {
    private static final String DOES_NOT_PARSE =
            "the rewrite does not parse, which is a bug in hivetune; the original is kept";

    /** How many further rewrites it looks at, which a candidate would make possible. */
    private static final int LOOK_AHEAD = 2;

    /** A candidate beats a simpler one only with at most this share of its score. */
    private static final double CLEARLY_BETTER = 0.9;

    /** {@code outcome} is its statements after the rewrites that it makes possible, and {@code payoff} is of that. */
    private record Costed(String strategy, BoundRewrite rewrite, Payoff payoff, List<ScriptStatement> outcome) {}

    /** One finding, or one for each rewrite in the order in which the gate is to try them. */
    List<Finding> decide(Rule rule, Finding finding) {
        if (finding.advice() instanceof Proposal proposal) {
            return new Choice(rule, finding, proposal, LOOK_AHEAD)
                    .advice().stream().map(finding::with).toList();
        } else if (finding.advice() instanceof Finding.Blocked blocked) {
            return List.of(finding.with(leftAlone(finding, blocked.statement(), blocked.reason())));
        } else if (finding.advice() instanceof Finding.Rewrite rewrite) {
            Optional<String> reason = BoundRewrite.of(
                            rewrite.extent(), rewrite.edits(), BoundRewrite.asWritten(rewrite.extent()))
                    .map(this::hazardTo)
                    .orElse(Optional.of(DOES_NOT_PARSE));
            return List.of(reason.map(Finding.Withheld::new).map(finding::with).orElse(finding));
        }
        return List.of(finding);
    }

    private Optional<String> hazardTo(BoundRewrite rewrite) {
        return PlanChanges.of(rewrite).stream()
                .flatMap(change -> engine.hazardTo(change).stream())
                .findFirst();
    }

    /** With no rewrite to offer, a slow place is worth a finding only where it is sure to hold its statement up. */
    private Finding.Advice leftAlone(Finding finding, ScriptStatement statement, String reason) {
        return finding.severity() == Severity.ERROR
                        || statement.costing(engine.costs()).overloadsOneTask(finding.span())
                ? new Finding.Withheld(reason)
                : new Finding.Harmless(reason);
    }

    /** The candidates of one proposal. */
    private final class Choice {
        private final Rule rule;
        private final Finding finding;
        private final Proposal proposal;
        private final int lookAhead;
        private final List<String> refusals = new ArrayList<>();
        private final List<Costed> costed = new ArrayList<>();
        private final Set<Edits> printed = new HashSet<>();
        private final Map<Span, Baseline> baselines = new HashMap<>();

        private record Baseline(List<ScriptStatement> statements, Costing costing) {}

        Choice(Rule rule, Finding finding, Proposal proposal, int lookAhead) {
            this.rule = rule;
            this.finding = finding;
            this.proposal = proposal;
            this.lookAhead = lookAhead;
        }

        List<Finding.Advice> advice() {
            List<Finding.Advice> rewrites = passing().stream()
                    .<Finding.Advice>map(form -> new Finding.Rewrite(
                            form.rewrite.extent(), form.strategy, form.rewrite::edits, form.payoff.gain()))
                    .toList();
            return rewrites.isEmpty() ? List.of(reasonForNone()) : rewrites;
        }

        private List<Costed> passing() {
            for (Proposal.Named offer : proposal.offers()) {
                Optional<Costed> form = cost(offer);
                if (!ranks && form.filter(this::passes).isPresent()) {
                    return form.stream().toList();
                }
                form.ifPresent(costed::add);
            }
            costed.replaceAll(this::withFollowUps);
            return ranked(costed.stream().filter(this::passes).toList());
        }

        private boolean passes(Costed form) {
            return isWanted(form) && hazardTo(form.rewrite).isEmpty();
        }

        /** A statement that fails is better off with any form that runs. */
        private boolean isWanted(Costed form) {
            return !proposal.mustPay()
                    || finding.severity() == Severity.ERROR
                    || objectionTo(form).isEmpty();
        }

        private Optional<String> objectionTo(Costed form) {
            return form.payoff
                    .objection()
                    .or(() -> rule.needsStatistics()
                                    && !proposal.statement().hasStatistics()
                                    && form.payoff.gain().basis() instanceof Gain.Assumed assumed
                            ? Optional.of("only statistics can show whether " + form.strategy + " pays; "
                                    + assumed.assumption())
                            : Optional.empty());
        }

        private Finding.Advice reasonForNone() {
            List<Costed> forms = ranked(costed);
            Optional<String> hazard = forms.stream()
                    .filter(this::isWanted)
                    .flatMap(form -> hazardTo(form.rewrite).stream())
                    .findFirst();
            if (hazard.isPresent() || !proposal.mustPay()) {
                return new Finding.Withheld(hazard.orElseGet(() -> refusals.get(0)));
            }
            return leftAlone(
                    finding,
                    proposal.statement(),
                    forms.stream().findFirst().flatMap(this::objectionTo).orElseGet(() -> refusals.get(0)));
        }

        private Optional<Costed> cost(Proposal.Named named) {
            Offer offer = named.offer().get();
            if (offer instanceof Offer.Inapplicable inapplicable) {
                refusals.add(inapplicable.reason());
                return Optional.empty();
            }
            Candidate candidate = (Candidate) offer;
            Edits edits;
            try {
                edits = Printer.print(proposal.statement(), candidate.changes());
            } catch (Unprintable e) {
                refusals.add(e.reason());
                return Optional.empty();
            }
            if (!printed.add(edits)) {
                return Optional.empty();
            }
            Extent extent = candidate.extentIn(proposal.statement());
            Baseline baseline = baselineOf(extent);
            Optional<BoundRewrite> rewrite = BoundRewrite.of(extent, edits, baseline.statements);
            if (rewrite.isEmpty()) {
                refusals.add(DOES_NOT_PARSE);
            }
            return rewrite.map(bound -> new Costed(
                    named.strategy(),
                    bound,
                    baseline.costing.payoffOf(BoundRewrite.plans(bound.after()), candidate.effect()),
                    bound.after()));
        }

        private Baseline baselineOf(Extent extent) {
            return baselines.computeIfAbsent(extent.span(), span -> {
                List<ScriptStatement> statements = BoundRewrite.asWritten(extent);
                return new Baseline(
                        statements,
                        statements.equals(List.of(extent.first()))
                                ? extent.first().costing(engine.costs())
                                : engine.costs()
                                        .costing(
                                                BoundRewrite.plans(statements),
                                                extent.first().statistics()));
            });
        }

        /** A candidate is worth what it is worth together with the best rewrite that it makes possible. */
        private Costed withFollowUps(Costed form) {
            if (lookAhead == 0 || rules.isEmpty() || form.rewrite.after().size() > 1) {
                return form;
            }
            Costing costing = baselineOf(form.rewrite.extent()).costing;
            return followUps(form.rewrite)
                    .map(next -> new Costed(
                            form.strategy,
                            form.rewrite,
                            costing.payoffOf(
                                    BoundRewrite.plans(next.outcome),
                                    form.payoff.gain().effect() + ", with " + next.strategy + " after it"),
                            next.outcome))
                    .filter(together -> together.payoff.pays()
                            && (!form.payoff.pays() || together.payoff.score() < form.payoff.score()))
                    .min(Comparator.comparingDouble(together -> together.payoff.score()))
                    .orElse(form);
        }

        /** Only of blocks that the rewrite made or changed. The others get their turn whatever is chosen here. */
        private Stream<Costed> followUps(BoundRewrite rewrite) {
            ScriptStatement statement = rewrite.kept().get(0);
            List<Span> changed = rewrite.changedBlocks();
            return rules.stream()
                    .flatMap(next -> next instanceof QueryRule<?> query && query.mayConcern(statement)
                            ? query.inspect(statement, Optional.empty()).stream()
                                    .filter(found -> isIn(changed, found.span(), statement))
                                    .flatMap(found -> found.advice() instanceof Proposal offered
                                            ? new Choice(next, found, offered, lookAhead - 1)
                                                    .passing().stream().limit(1)
                                            : Stream.empty())
                            : Stream.empty());
        }
    }

    /** Whether the innermost block around a place is one of some. */
    private static boolean isIn(List<Span> blocks, Span place, ScriptStatement statement) {
        return statement.blocks().stream()
                .map(block -> block.syntax().span())
                .filter(block -> block.contains(place))
                .limit(1)
                .anyMatch(blocks::contains);
    }

    private static List<Costed> ranked(List<Costed> simplestFirst) {
        List<Costed> rest = new ArrayList<>(simplestFirst);
        List<Costed> ranked = new ArrayList<>();
        while (!rest.isEmpty()) {
            int best = 0;
            for (int i = 1; i < rest.size(); i++) {
                best = rest.get(i).payoff.score()
                                <= CLEARLY_BETTER * rest.get(best).payoff.score()
                        ? i
                        : best;
            }
            ranked.add(rest.remove(best));
        }
        return ranked;
    }
}
