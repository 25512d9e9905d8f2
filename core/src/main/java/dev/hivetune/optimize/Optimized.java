package dev.hivetune.optimize;

import dev.hivetune.cost.Gain;
import dev.hivetune.syntax.Source;
import java.util.List;

/** A script after {@link Optimizer#optimize} or {@link Optimizer#fix}. All positions are in the original. */
public record Optimized(
        Source original, String text, List<Change> changes, List<LeftAlone> leftAlone, List<Diagnostic> syntaxErrors) {
    /** {@code evidence} says how the change was checked. */
    public record Change(Diagnostic finding, String strategy, Gain gain, String evidence, Diff diff) {}

    /** Why a place is left alone. */
    public enum Standing {
        /** The reason is what the user could do about it. */
        SUGGESTED,
        /** The fault is real, but no rewrite is safe. */
        WITHHELD,
        /** It is fine as it is, as far as is known. */
        HARMLESS
    }

    public record LeftAlone(Diagnostic finding, String reason, Standing standing) {
        public boolean suggested() {
            return standing == Standing.SUGGESTED;
        }
    }

    public boolean isChanged() {
        return !changes.isEmpty();
    }
}
