package dev.hivetune.optimize;

import dev.hivetune.cost.Effort;
import dev.hivetune.rewrite.Extent;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * What hivetune can do for a job. Nothing of it is verified, and a rewrite that only another makes possible is left out.
 *
 * @param rewrites the rule of each place that {@code optimize} would rewrite
 * @param shareLeft the job's effort after those rewrites, as a share of what it is
 * @param findings the rule of each finding that is left to the user
 * @param objection why the job's costliest operator is not rewritten, if a rule has looked at it
 */
public record Prospect(List<String> rewrites, Effort shareLeft, List<String> findings, Optional<String> objection) {
    private static final Effort ALL = new Effort(1, 1);

    private record Site(String rule, int offset) {}

    /** Some whole statements of a script. */
    private record Scope(Source script, Span span) {}

    static Prospect of(Job job, List<Found> found) {
        Set<Site> seen = new HashSet<>();
        List<String> rewrites = new ArrayList<>();
        List<String> findings = new ArrayList<>();
        Map<Scope, List<Finding.Rewrite>> byScope = new LinkedHashMap<>();
        // Of the chooser's rewrites for one place, the best comes first.
        for (Found next : found) {
            Finding finding = next.finding();
            if (finding.advice() instanceof Finding.Harmless
                    || finding.severity() == Severity.NOTE
                    || !seen.add(new Site(next.rule(), finding.span().start()))) {
                continue;
            }
            if (finding.advice() instanceof Finding.Rewrite rewrite) {
                rewrites.add(next.rule());
                List<Finding.Rewrite> others = byScope.computeIfAbsent(
                        new Scope(
                                rewrite.extent().source(), statementsOf(rewrite).span()),
                        first -> new ArrayList<>());
                if (others.stream().noneMatch(other -> collide(other, rewrite))) {
                    others.add(rewrite);
                }
            } else {
                findings.add(next.rule());
            }
        }
        return new Prospect(
                List.copyOf(rewrites), shareLeft(job, byScope), List.copyOf(findings), objection(job, found));
    }

    private static Optional<String> objection(Job job, List<Found> found) {
        List<Span> clauses = job.reasons().get(0).largest().clauses();
        List<Finding.Advice> there = found.stream()
                .map(Found::finding)
                .filter(finding -> clauses.stream()
                        .anyMatch(
                                clause -> clause.contains(Span.at(finding.span().start()))))
                .map(Finding::advice)
                .toList();
        return there.stream().anyMatch(Finding.Rewrite.class::isInstance)
                ? Optional.empty()
                : there.stream()
                        .flatMap(advice -> reasonAgainst(advice).stream())
                        .findFirst();
    }

    private static Optional<String> reasonAgainst(Finding.Advice advice) {
        if (advice instanceof Finding.Withheld withheld) {
            return Optional.of(withheld.reason());
        }
        return advice instanceof Finding.Harmless harmless ? Optional.of(harmless.reason()) : Optional.empty();
    }

    private static Effort shareLeft(Job job, Map<Scope, List<Finding.Rewrite>> byScope) {
        NavigableMap<Integer, Effort> shares = new TreeMap<>();
        job.queries().forEach(query -> shares.put(query.place().start(), ALL));
        byScope.forEach((scope, rewrites) -> {
            Effort share = shareLeftBy(rewrites);
            Span place = scope.script().spanInFile(scope.span());
            shares.subMap(place.start(), true, place.end(), true)
                    .replaceAll((start, other) -> other.equals(ALL) || share.work() < other.work() ? share : other);
        });
        return new Effort(weighted(job, shares, Effort::work), weighted(job, shares, Effort::waiting));
    }

    private static double weighted(Job job, Map<Integer, Effort> shares, ToDoubleFunction<Effort> figure) {
        double before = 1;
        double after = 1;
        for (Job.JobQuery query : job.queries()) {
            double own = figure.applyAsDouble(query.effort());
            before += own;
            after +=
                    own * figure.applyAsDouble(shares.getOrDefault(query.place().start(), ALL));
        }
        return after / before;
    }

    /** All at once, since a statement waits no less until the last of its slow branches is mended. */
    private static Effort shareLeftBy(List<Finding.Rewrite> rewrites) {
        Extent.Statements statements = statementsOf(rewrites.get(0));
        Edits edits = new Edits(rewrites.stream()
                .flatMap(rewrite -> rewrite.edits().list().stream())
                .toList());
        return BoundRewrite.of(statements, edits, BoundRewrite.asWritten(statements))
                .map(bound -> JobBuilder.workloadOf(bound.before()).shareLeftBy(BoundRewrite.plans(bound.after())))
                .orElse(ALL);
    }

    private static Extent.Statements statementsOf(Finding.Rewrite rewrite) {
        return rewrite.extent() instanceof Extent.Statements statements
                ? statements
                : new Extent.Statements(List.of(rewrite.extent().first()));
    }

    /** A block and one inside it can both be rewritten if the outer one's edits leave the inner one where it stands. */
    private static boolean collide(Finding.Rewrite one, Finding.Rewrite other) {
        Span first = one.extent().span();
        Span second = other.extent().span();
        return first.equals(second) || (first.contains(second) ? touches(one, second) : touches(other, first));
    }

    private static boolean touches(Finding.Rewrite rewrite, Span place) {
        return rewrite.edits().list().stream().anyMatch(edit -> edit.span().overlaps(place));
    }
}
