package dev.hivetune.report.html;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Chunk;
import dev.hivetune.optimize.Diff;
import dev.hivetune.report.Secrets;
import dev.hivetune.syntax.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A change's old and new lines, in blocks that stand beside each other. */
record SideBySide(List<Block> blocks) {
    private static final int CONTEXT_LINES = 3;

    /** A run of unchanged lines is folded only where that saves more than a glance. */
    private static final int LEAST_FOLDED = 6;

    /** Of one side of one block. */
    private static final int MOST_LINES = 300;

    /** Aligning takes time for the square of the lines that differ. Past this many, they make one block. */
    private static final int MOST_ALIGNED = 10_000;

    enum Kind {
        SAME,
        CHANGED,
        /** Lines that are left out. */
        GAP
    }

    /** A gap has no lines, and a {@code note} instead. */
    record Block(Kind kind, List<CodeLine> before, List<CodeLine> after, String note) {}

    /** Old and new lines by their indexes. */
    private record Stretch(Span before, Span after) {
        Stretch through(Stretch next) {
            return new Stretch(before.hull(next.before), after.hull(next.after));
        }
    }

    static SideBySide of(Diff diff, Secrets secrets) {
        Sides sides = new Sides(
                diff.line(),
                secrets.hiddenIn(diff.before()).lines().toList(),
                secrets.hiddenIn(diff.after()).lines().toList());
        List<Block> blocks = new ArrayList<>();
        int before = 0;
        int after = 0;
        for (Stretch changed : sides.differences()) {
            blocks.addAll(sides.same(before, after, changed.before().start() - before));
            blocks.addAll(sides.changed(changed));
            before = changed.before().end();
            after = changed.after().end();
        }
        blocks.addAll(sides.same(before, after, sides.before().size() - before));
        return new SideBySide(List.copyOf(blocks));
    }

    private record Sides(int firstLine, List<String> before, List<String> after) {
        /** Indentation does not count: a block that moves into a subquery is still the same block. */
        List<Stretch> differences() {
            List<String> old = before.stream().map(String::strip).toList();
            List<String> changed = after.stream().map(String::strip).toList();
            if (absentFrom(old, changed) + absentFrom(changed, old) + Math.abs(old.size() - changed.size())
                    > MOST_ALIGNED) {
                return List.of(new Stretch(new Span(0, old.size()), new Span(0, changed.size())));
            }
            // The outer SELECT stays beside the old one, though an inner one may read the same.
            int same = 0;
            while (same < Math.min(old.size(), changed.size()) && old.get(same).equals(changed.get(same))) {
                same++;
            }
            Deque<Stretch> stretches = new ArrayDeque<>();
            for (AbstractDelta<String> delta : DiffUtils.diff(
                            old.subList(same, old.size()),
                            changed.subList(same, changed.size()),
                            new MyersDiffWithLinearSpace<>())
                    .getDeltas()) {
                Stretch next = new Stretch(indexes(delta.getSource(), same), indexes(delta.getTarget(), same));
                boolean touches = !stretches.isEmpty()
                        && stretches.getLast().before().end() == next.before().start();
                stretches.add(touches ? stretches.removeLast().through(next) : next);
            }
            return List.copyOf(stretches);
        }

        List<Block> same(int old, int changed, int count) {
            if (count < 2 * CONTEXT_LINES + LEAST_FOLDED) {
                return count == 0 ? List.of() : List.of(unfolded(old, changed, count));
            }
            int rest = count - CONTEXT_LINES;
            return List.of(
                    unfolded(old, changed, CONTEXT_LINES),
                    gap(rest - CONTEXT_LINES, "unchanged line"),
                    unfolded(old + rest, changed + rest, CONTEXT_LINES));
        }

        List<Block> changed(Stretch stretch) {
            List<String> old =
                    before.subList(stretch.before().start(), stretch.before().end());
            List<String> changed =
                    after.subList(stretch.after().start(), stretch.after().end());
            int first = firstLine + stretch.before().start();
            Block block =
                    new Block(Kind.CHANGED, marked(old, changed, i -> first + i), marked(changed, old, i -> 0), "");
            int cut = Math.max(0, old.size() - MOST_LINES) + Math.max(0, changed.size() - MOST_LINES);
            return cut == 0 ? List.of(block) : List.of(block, gap(cut, "more changed line"));
        }

        private Block unfolded(int old, int changed, int count) {
            return new Block(
                    Kind.SAME,
                    marked(before.subList(old, old + count), List.of(), i -> firstLine + old + i),
                    marked(after.subList(changed, changed + count), List.of(), i -> 0),
                    "");
        }

        private static Block gap(int lines, String noun) {
            return new Block(Kind.GAP, List.of(), List.of(), Words.count(lines, noun));
        }

        private static long absentFrom(List<String> lines, List<String> others) {
            Set<String> known = new HashSet<>(lines);
            return others.stream().filter(line -> !known.contains(line)).count();
        }

        private static Span indexes(Chunk<String> lines, int skipped) {
            int start = skipped + lines.getPosition();
            return new Span(start, start + lines.size());
        }

        /** Only where lines pair off one to one is the part that differs worth marking. */
        private static List<CodeLine> marked(List<String> lines, List<String> others, IntUnaryOperator number) {
            return IntStream.range(0, Math.min(MOST_LINES, lines.size()))
                    .mapToObj(i -> CodeLine.of(
                            number.applyAsInt(i),
                            lines.get(i),
                            lines.size() == others.size() ? DifferingPart.of(lines.get(i), others.get(i)) : Span.at(0)))
                    .toList();
        }
    }
}
