package dev.hivetune.verify.program;

import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Script;
import java.util.Map;

/**
 * One script with its placeholders filled in.
 *
 * @param values those that were made up, under the names that SET takes
 */
public record Side(Script script, Source written, Edits filling, Map<String, String> values) {
    /** Where a place in the filled script stands in the user's file. */
    Position position(Span span) {
        return written.position(filling.offsetBefore(span.start()));
    }

    Unverifiable refuse(Span span, String cause) {
        return new Unverifiable(position(span), cause);
    }
}
