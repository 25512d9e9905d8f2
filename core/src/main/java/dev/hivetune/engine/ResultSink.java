package dev.hivetune.engine;

import dev.hivetune.api.PublicApi;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes results while they are computed. A statement that fails midway gets no {@link #end}. */
@PublicApi
public interface ResultSink {
    void start(List<ResultColumn> columns);

    /** A cell is its value as beeline prints it, or null. */
    void row(List<@Nullable String> cells);

    void end();
}
