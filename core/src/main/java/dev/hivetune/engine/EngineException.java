package dev.hivetune.engine;

import dev.hivetune.api.PublicApi;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import org.jspecify.annotations.Nullable;

/**
 * A statement failed or was refused. The message starts with the position, as in {@code daily.hql:3:8: …}, and holds no
 * URL's credentials.
 */
@PublicApi
public sealed class EngineException extends RuntimeException permits SessionLostException {
    private static final long serialVersionUID = 1;

    private final transient Source source;
    private final transient Problem problem;

    public EngineException(Source source, Problem problem, @Nullable Throwable cause) {
        super(source.position(problem.span().start()) + ": " + UrlCredentials.removedFrom(problem.message()), cause);
        this.source = source;
        this.problem = new Problem(problem.span(), UrlCredentials.removedFrom(problem.message()));
    }

    public Source source() {
        return source;
    }

    /** Its span is in the script as written, before variables were substituted. */
    public Problem problem() {
        return problem;
    }
}
