package dev.hivetune.engine;

import dev.hivetune.api.PublicApi;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import java.util.List;

/**
 * One HiveQL session: settings, the current database and temporary tables last from call to call. Use it from one
 * thread at a time, but for {@link #cancel}.
 */
@PublicApi
public interface Engine extends AutoCloseable {
    /** How the message of a statement ends that {@link #cancel} stopped. */
    String CANCELLED = "cancelled";

    /**
     * Runs one statement of a script.
     *
     * @param statement one of the spans that {@link ScriptParser#split} gives
     * @throws EngineException if the statement fails. On the embedded engine it has then changed nothing.
     */
    void execute(Source script, Span statement, ResultSink results);

    /** Makes the running statement fail soon. Any thread may call it. */
    void cancel();

    @Override
    void close();

    /** Runs a script up to its first failure, and streams each result. */
    default void run(Source script, ResultSink results) {
        for (Span statement : ScriptParser.split(script)) {
            execute(script, statement, results);
        }
    }

    /** Runs a script up to its first failure, and returns its results in order. */
    default List<Result> run(String script) {
        ResultCollector collector = new ResultCollector();
        run(new Source("<script>", script), collector);
        return collector.results();
    }

    /** Runs a script and returns its last result. */
    default Result query(String script) {
        List<Result> results = run(script);
        if (results.isEmpty()) {
            throw new IllegalArgumentException("no statement of this script yields rows");
        }
        return results.get(results.size() - 1);
    }
}
