package dev.hivetune.sandbox;

import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;

/**
 * A statement that was not run.
 *
 * @param harmless true if it changes no rows, as SHOW or ANALYZE, so that nothing is lost by leaving it out
 */
public record Skipped(Source source, Span statement, String reason, boolean harmless) {

    public Position position() {
        return source.position(statement.start());
    }
}
