package dev.hivetune.rules;

import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Span;

/** One place where a rule's pattern stands: {@code message} says what is bad, {@code advice} what to do. */
public record Finding(Span span, Severity severity, String message, Advice advice) {
    public sealed interface Advice {}

    /** Edits that keep the answer of {@code block}, and touch nothing else. */
    public record Rewrite(Relation.Block block, String strategy, Edits edits, String gain) implements Advice {}

    /** The fault is real, but no rewrite is safe. */
    public record Withheld(String reason) implements Advice {}

    /** The pattern does no harm here. {@code optimize} says why; {@code check} says nothing. */
    public record Harmless(String reason) implements Advice {}
}
