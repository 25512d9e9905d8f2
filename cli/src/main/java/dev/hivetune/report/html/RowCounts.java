package dev.hivetune.report.html;

import dev.hivetune.report.Words;

/** A number of rows before and after. */
record RowCounts(double before, double after) {
    static final RowCounts NONE = new RowCounts(0, 0);

    /** Estimates are too rough for a smaller factor to mean anything. */
    private static final double NOTICEABLE = 1.05;

    RowCounts plus(RowCounts other) {
        return new RowCounts(before + other.before, after + other.after);
    }

    double saved() {
        return before - after;
    }

    boolean isGain() {
        return factor() >= NOTICEABLE;
    }

    String verdict() {
        if (isGain()) {
            return Words.times(factor()) + " fewer";
        }
        return 1 / factor() >= NOTICEABLE ? Words.times(1 / factor()) + " more" : "about the same";
    }

    String difference() {
        return (saved() < 0 ? "+" : "−") + Words.rows(Math.abs(saved()));
    }

    String rows() {
        return Words.rows(before) + " → " + Words.rows(after);
    }

    private double factor() {
        return Math.max(1, before) / Math.max(1, after);
    }
}
