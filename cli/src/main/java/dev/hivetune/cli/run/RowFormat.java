package dev.hivetune.cli.run;

import dev.hivetune.engine.ResultColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns one result into lines while its rows arrive. */
interface RowFormat {
    void start(List<ResultColumn> columns);

    void row(List<@Nullable String> cells);

    void end();
}
