package dev.hivetune.rules.settings;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the name that a misspelt one was meant to be. Letter case is free. */
public final class Spelling {
    private static final int MAX_TYPOS = 2;

    private Spelling() {}

    /** Of equally near names, the first in alphabetical order. */
    public static Optional<String> nearest(String written, List<Set<String>> lists) {
        String nearest = null;
        int fewest = MAX_TYPOS;
        for (Set<String> names : lists) {
            for (String name : names) {
                int typos = typos(written, 0, name, 0, fewest + 1);
                if (typos < fewest || (typos == fewest && (nearest == null || name.compareTo(nearest) < 0))) {
                    nearest = name;
                    fewest = typos;
                }
            }
        }
        return Optional.ofNullable(nearest);
    }

    /** The edit distance between the rests of two texts, or {@code most} if it is no less. */
    private static int typos(String one, int oneStart, String other, int otherStart, int most) {
        int lengthGap = Math.abs((one.length() - oneStart) - (other.length() - otherStart));
        if (lengthGap >= most) {
            return most;
        }
        int i = oneStart;
        int j = otherStart;
        while (i < one.length()
                && j < other.length()
                && Character.toLowerCase(one.charAt(i)) == Character.toLowerCase(other.charAt(j))) {
            i++;
            j++;
        }
        if (i == one.length() || j == other.length()) {
            return lengthGap;
        }
        int replaced = typos(one, i + 1, other, j + 1, most - 1);
        int skipped = Math.min(typos(one, i + 1, other, j, most - 1), typos(one, i, other, j + 1, most - 1));
        return 1 + Math.min(replaced, skipped);
    }
}
