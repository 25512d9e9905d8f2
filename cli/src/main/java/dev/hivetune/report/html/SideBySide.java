package dev.hivetune.report.html;

import com.github.difflib.algorithm.Change;
import dev.hivetune.optimize.Diff;
import dev.hivetune.report.LineDiff;
import dev.hivetune.report.Words;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A change's old and new lines, in blocks that stand beside each other. */
record SideBySide(List<Block> blocks) {
    private static final int CONTEXT_LINES = 3;

    /** A run of unchanged lines is folded only where that saves more than a glance. */
    private static final int LEAST_FOLDED = 6;

    /** Of one side of one block. */
    private static final int MOST_LINES = 300;

    /** Of one change. */
    private static final int MOST_BLOCKS = 60;

    enum Kind {
        SAME,
        CHANGED,
        /** Lines that are left out. */
        GAP
    }

    /** A gap has no lines, and a {@code note} instead. */
    record Block(Kind kind, List<CodeLine> before, List<CodeLine> after, String note) {}

    static Diff masked(Diff diff, Secrets secrets) {
        return new Diff(diff.line(), secrets.hiddenIn(diff.before()), secrets.hiddenIn(diff.after()));
    }

    /** Of a diff that is {@link #masked}. */
    static SideBySide of(Diff diff) {
        Sides sides = new Sides(
                diff.line(),
                diff.before().lines().toList(),
                diff.after().lines().toList());
        List<Block> blocks = new ArrayList<>();
        int before = 0;
        int after = 0;
        for (Change changed : sides.differences()) {
            if (blocks.size() >= MOST_BLOCKS) {
                blocks.add(Sides.gap(sides.before().size() - before, "more line"));
                return new SideBySide(List.copyOf(blocks));
            }
            blocks.addAll(sides.same(before, after, changed.startOriginal - before));
            blocks.addAll(sides.changed(changed));
            before = changed.endOriginal;
            after = changed.endRevised;
        }
        blocks.addAll(sides.same(before, after, sides.before().size() - before));
        return new SideBySide(List.copyOf(blocks));
    }

    private record Sides(int firstLine, List<String> before, List<String> after) {
        /** Indentation does not count: a block that moves into a subquery is still the same block. */
        List<Change> differences() {
            return LineDiff.between(
                    before.stream().map(String::strip).toList(),
                    after.stream().map(String::strip).toList());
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

        List<Block> changed(Change change) {
            List<String> old = before.subList(change.startOriginal, change.endOriginal);
            List<String> changed = after.subList(change.startRevised, change.endRevised);
            int first = firstLine + change.startOriginal;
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

        /** Only where lines pair off one to one is the part that differs worth marking. */
        private static List<CodeLine> marked(List<String> lines, List<String> others, IntUnaryOperator number) {
            return IntStream.range(0, Math.min(MOST_LINES, lines.size()))
                    .mapToObj(i -> CodeLine.of(
                            number.applyAsInt(i),
                            lines.get(i),
                            lines.size() == others.size() ? ChangedWords.of(lines.get(i), others.get(i)) : Span.at(0)))
                    .toList();
        }
    }
}
