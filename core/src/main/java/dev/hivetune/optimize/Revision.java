package dev.hivetune.optimize;

import dev.hivetune.cost.Gain;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Limits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Rewrites one file in rounds. A round applies edits that do not overlap, and parses and inspects the result again. */
final class Revision {
    /** Each round unpacks one level of nested blocks, so only a rule that never settles could need more. */
    private static final int MAX_ROUNDS = 1000;

    private record Place(String rule, int offset) {}

    /** One of the chooser's rewrites for a place. If the gate stops it, the next is tried. */
    private record Attempt(Place place, String strategy, String effect) {}

    private final Source original;
    private final Function<String, Inspection> inspector;
    private final Deque<Edits> history = new ArrayDeque<>();
    private final List<Optimized.Change> changes = new ArrayList<>();
    private final Map<Place, Optimized.LeftAlone> leftAlone = new LinkedHashMap<>();
    private final Set<Attempt> stopped = new HashSet<>();
    private Inspection current;

    /** {@code inspector} is given each new text of the file. */
    Revision(Inspection first, Function<String, Inspection> inspector) {
        this.original = first.file();
        this.inspector = inspector;
        this.current = first;
    }

    /** What needs respelling, and what is wrong once that is done, all at their places in the original. */
    List<Diagnostic> diagnostics() {
        List<Diagnostic> all = new ArrayList<>(current.remarks());
        current.findings().stream()
                .filter(found -> found.finding().advice() instanceof Finding.Respelling)
                .forEach(found -> found.diagnostic(original).ifPresent(all::add));
        respell();
        Stream.concat(
                        current.syntaxErrors().stream(),
                        current.findings().stream().flatMap(found -> found.diagnostic(current.file()).stream()))
                .map(this::inOriginal)
                .forEach(all::add);
        return inOrder(all, diagnostic -> diagnostic);
    }

    Revision respell() {
        repeat((found, round) -> {
            if (found.finding().advice() instanceof Finding.Respelling) {
                Patch patch = found.patch().orElseThrow();
                if (round.isFree(patch.reach())) {
                    round.take(patch);
                    changes.add(new Optimized.Change(
                            at(found),
                            "spelling",
                            Gain.stated("the statement now parses"),
                            "only the spelling changes",
                            diff(patch)));
                }
            }
        });
        return this;
    }

    Revision rewrite(Gate gate) {
        // Later rounds also meet the rules' own output, which is nothing to tell the user about.
        current.findings().forEach(found -> remark(found).ifPresent(remark -> leftAlone.put(placeOf(found), remark)));
        repeat((found, round) -> {
            if (found.finding().advice() instanceof Finding.Rewrite rewrite
                    && !stopped.contains(attempt(found, rewrite))
                    && round.isFree(found.patch().orElseThrow().reach())) {
                Patch patch = found.patch().orElseThrow();
                Gate.Decision decision =
                        changes.size() < Limits.REWRITES ? patch.checkedBy(gate) : new Gate.Stopped(Inspector.TOO_MANY);
                if (decision instanceof Gate.Passed passed) {
                    round.take(patch);
                    changes.add(new Optimized.Change(
                            at(found), rewrite.strategy(), rewrite.gain(), passed.evidence(), diff(patch)));
                    leftAlone.remove(placeOf(found));
                } else {
                    stopped.add(attempt(found, rewrite));
                    leftAlone.putIfAbsent(
                            placeOf(found),
                            new Optimized.LeftAlone(
                                    at(found), ((Gate.Stopped) decision).reason(), Optimized.Standing.WITHHELD));
                }
            }
        });
        return this;
    }

    Coverage coverage() {
        return current.coverage();
    }

    Optimized result() {
        return new Optimized(
                original,
                current.file().text(),
                inOrder(changes, Optimized.Change::finding),
                inOrder(leftAlone.values(), Optimized.LeftAlone::finding),
                current.syntaxErrors().stream().map(this::inOriginal).toList());
    }

    private void repeat(BiConsumer<Found, Round> step) {
        while (history.size() < MAX_ROUNDS) {
            Round round = new Round();
            current.findings().forEach(found -> step.accept(found, round));
            if (round.edits.isEmpty()) {
                return;
            }
            history.push(new Edits(round.edits));
            current = inspector.apply(history.element().applyTo(current.file()));
        }
        throw new IllegalStateException("the rules keep rewriting " + original.name());
    }

    private Optional<Optimized.LeftAlone> remark(Found found) {
        Finding.Advice advice = found.finding().advice();
        if (advice instanceof Finding.Suggestion suggestion) {
            return Optional.of(new Optimized.LeftAlone(at(found), suggestion.text(), Optimized.Standing.SUGGESTED));
        } else if (advice instanceof Finding.Withheld withheld) {
            return Optional.of(new Optimized.LeftAlone(at(found), withheld.reason(), Optimized.Standing.WITHHELD));
        }
        return advice instanceof Finding.Harmless harmless
                ? Optional.of(new Optimized.LeftAlone(at(found), harmless.reason(), Optimized.Standing.HARMLESS))
                : Optional.empty();
    }

    private Diff diff(Patch patch) {
        return Diff.of(
                current.file(),
                patch.reach(),
                patch.edits(),
                offset -> original.position(originalOffset(offset)).line());
    }

    private Diagnostic at(Found found) {
        Finding finding = found.finding();
        return new Diagnostic(
                original,
                originalSpan(finding.span()),
                found.rule(),
                finding.severity(),
                finding.message(),
                Diagnostic.Cure.BY_HAND);
    }

    private Diagnostic inOriginal(Diagnostic found) {
        return new Diagnostic(
                original, originalSpan(found.span()), found.rule(), found.severity(), found.message(), found.cure());
    }

    private Attempt attempt(Found found, Finding.Rewrite rewrite) {
        return new Attempt(placeOf(found), rewrite.strategy(), rewrite.gain().effect());
    }

    private Place placeOf(Found found) {
        return new Place(found.rule(), originalOffset(found.finding().span().start()));
    }

    private Span originalSpan(Span span) {
        return new Span(originalOffset(span.start()), originalOffset(span.end()));
    }

    private int originalOffset(int offset) {
        int mapped = offset;
        for (Edits edits : history) {
            mapped = edits.offsetBefore(mapped);
        }
        return mapped;
    }

    private static <T> List<T> inOrder(Collection<T> items, Function<T, Diagnostic> finding) {
        return items.stream()
                .sorted(Comparator.comparingInt(item -> finding.apply(item).offset()))
                .toList();
    }

    private static final class Round {
        private final NavigableMap<Integer, Span> taken = new TreeMap<>();
        private final List<Edit> edits = new ArrayList<>();

        /** Spans that only touch count as taken too: the order of two insertions at one offset would be open. */
        boolean isFree(Span span) {
            Map.Entry<Integer, Span> nearest = taken.floorEntry(span.end() + 1);
            return nearest == null || nearest.getValue().end() + 1 < span.start();
        }

        void take(Patch patch) {
            taken.put(patch.reach().start(), patch.reach());
            edits.addAll(patch.edits().list());
        }
    }
}
