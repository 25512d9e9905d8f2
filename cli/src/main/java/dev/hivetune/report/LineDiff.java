package dev.hivetune.report;

import com.github.difflib.algorithm.Change;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.DeltaType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Where two lists of lines differ. Myers's algorithm takes time for the square of that, so it is not shown the lines that
 * only one side has. Those are nearly all that a rewrite changes.
 */
public final class LineDiff {
    private LineDiff() {}

    /** In order, and with an unchanged line between any two. */
    public static List<Change> between(List<String> before, List<String> after) {
        int[] old = shared(before, after);
        int[] changed = shared(after, before);
        // The outer SELECT stays beside the old one, though an inner one may read the same.
        int same = 0;
        while (same < Math.min(old.length, changed.length)
                && before.get(old[same]).equals(after.get(changed[same]))) {
            same++;
        }
        BitSet removed = new BitSet();
        BitSet added = new BitSet();
        for (Change change : new MyersDiffWithLinearSpace<String>()
                .computeDiff(from(same, old, before), from(same, changed, after), null)) {
            removed.set(same + change.startOriginal, same + change.endOriginal);
            added.set(same + change.startRevised, same + change.endRevised);
        }
        int[] keptBefore = kept(old, removed, before.size());
        int[] keptAfter = kept(changed, added, after.size());
        List<Change> changes = new ArrayList<>();
        for (int i = 0; i < keptBefore.length; i++) {
            int startBefore = i == 0 ? 0 : keptBefore[i - 1] + 1;
            int startAfter = i == 0 ? 0 : keptAfter[i - 1] + 1;
            if (startBefore < keptBefore[i] || startAfter < keptAfter[i]) {
                changes.add(new Change(DeltaType.CHANGE, startBefore, keptBefore[i], startAfter, keptAfter[i]));
            }
        }
        return changes;
    }

    private static int[] shared(List<String> lines, List<String> others) {
        Set<String> known = new HashSet<>(others);
        return IntStream.range(0, lines.size())
                .filter(i -> known.contains(lines.get(i)))
                .toArray();
    }

    private static List<String> from(int first, int[] indexes, List<String> lines) {
        return Arrays.stream(indexes, first, indexes.length)
                .mapToObj(lines::get)
                .toList();
    }

    /** The indexes of the unchanged lines, and then the end. */
    private static int[] kept(int[] shared, BitSet changed, int end) {
        return IntStream.concat(
                        IntStream.range(0, shared.length)
                                .filter(i -> !changed.get(i))
                                .map(i -> shared[i]),
                        IntStream.of(end))
                .toArray();
    }
}
