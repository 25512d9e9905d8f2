package dev.hivetune.cli.run;

import java.util.List;

/** Turns one result into lines while its rows arrive. */
interface RowFormat {
    void start(List<String> names);

    void row(List<String> cells);

    default void end() {}
}
