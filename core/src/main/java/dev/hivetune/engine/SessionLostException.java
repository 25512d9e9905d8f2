package dev.hivetune.engine;

import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;

/** The engine can run nothing more, and what became of the statement is not known. */
public final class SessionLostException extends EngineException {
    private static final long serialVersionUID = 1;

    public SessionLostException(Source source, Problem problem) {
        super(source, problem, null);
    }
}
