package dev.hivetune.optimize;

import dev.hivetune.cost.Gain;
import dev.hivetune.syntax.Source;
import java.util.List;

/** A script after {@link Optimizer#optimize} or {@link Optimizer#fix}. All positions are in the original. */
public record Optimized(
        Source original, String text, List<Change> changes, List<LeftAlone> leftAlone, List<Diagnostic> syntaxErrors) {
    /** {@code evidence} says how the change was checked. */
    public record Change(Diagnostic finding, String strategy, Gain gain, String evidence, Diff diff) {}

    /** With {@code suggested}, the reason is what the user could do about it. */
    public record LeftAlone(Diagnostic finding, String reason, boolean suggested) {}

    public boolean isChanged() {
        return !changes.isEmpty();
    }
}
