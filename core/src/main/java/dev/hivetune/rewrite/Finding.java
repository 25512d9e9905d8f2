package dev.hivetune.rewrite;

import dev.hivetune.cost.Gain;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.Span;
import java.util.function.Supplier;

/** One place where a rule's pattern stands: {@code message} says what is bad, {@code advice} what to do. */
public record Finding(Span span, Severity severity, String message, Advice advice) {
    /** An error that only the user can mend, in the suggested way. */
    public static Finding error(Span span, String message, String suggestion) {
        return new Finding(span, Severity.ERROR, message, new Suggestion(suggestion));
    }

    public static Finding warning(Span span, String message, String suggestion) {
        return new Finding(span, Severity.WARNING, message, new Suggestion(suggestion));
    }

    public Finding with(Advice other) {
        return new Finding(span, severity, message, other);
    }

    public sealed interface Advice permits Proposal, Blocked, Rewrite, Respelling, Suggestion, Withheld, Harmless {}

    /** No rewrite is safe. The chooser makes that {@link Withheld} if the place overloads a task, and otherwise {@link Harmless}. */
    public record Blocked(ScriptStatement statement, String reason) implements Advice {}

    /**
     * Edits that keep the answers of {@code extent}, and touch nothing else.
     *
     * @param writer is called once at most, and by {@code check} not at all
     */
    public record Rewrite(Extent extent, String strategy, Supplier<Edits> writer, Gain gain) implements Advice {
        public Rewrite {
            writer = new Lazy<>(writer);
        }

        public Edits edits() {
            return writer.get();
        }
    }

    /** Edits that repair spelling. Nothing verifies them, since the text need not parse without them. */
    public record Respelling(Edits edits, String description) implements Advice {}

    /** What the user could do. It may change answers, or it needs what only the user knows. */
    public record Suggestion(String text) implements Advice {}

    /** The fault is real, but no rewrite is safe. */
    public record Withheld(String reason) implements Advice {}

    /** The pattern does no harm here. {@code optimize} says why; {@code check} says nothing. */
    public record Harmless(String reason) implements Advice {}
}
