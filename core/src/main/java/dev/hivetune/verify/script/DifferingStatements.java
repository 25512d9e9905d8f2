package dev.hivetune.verify.script;

import dev.hivetune.syntax.Position;

/**
 * Statements of the first script, and those that the second has in their place.
 *
 * @param index how many statements of the first script come before it
 */
public record DifferingStatements(int index, Statements first, Statements second) {
    /** One side may have no statement. */
    public Position position() {
        return (first.size() > 0 ? first : second).start();
    }
}
