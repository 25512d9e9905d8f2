package dev.hivetune.cli.run;

import dev.hivetune.cli.engine.Progress;
import dev.hivetune.engine.ResultColumn;
import dev.hivetune.engine.ResultSink;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Prints the result of one statement to standard output, a block of text at a time. */
final class ResultPrinter implements ResultSink {
    private static final int BLOCK_CHARACTERS = 1 << 15;

    /** Nobody reads the output any more, as after {@code | head}, or its disk is full. */
    static final class OutputLost extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final PrintStream out;
    private final Progress progress;
    private final StringBuilder block = new StringBuilder();
    private final RowFormat format;

    private long rows;
    private boolean ended;

    ResultPrinter(PrintStream out, OutputOptions options, Progress progress) {
        this.out = out;
        this.progress = progress;
        this.format = options.rowFormat(line -> block.append(line).append('\n'));
    }

    /** Empty if the statement had no result. */
    OptionalLong rowCount() {
        return ended ? OptionalLong.of(rows) : OptionalLong.empty();
    }

    @Override
    public void start(List<ResultColumn> columns) {
        format.start(columns);
    }

    @Override
    public void row(List<@Nullable String> cells) {
        format.row(cells);
        rows++;
        if (block.length() >= BLOCK_CHARACTERS) {
            flush();
        }
    }

    @Override
    public void end() {
        format.end();
        flush();
        ended = true;
    }

    private void flush() {
        byte[] bytes = block.toString().getBytes(StandardCharsets.UTF_8);
        block.setLength(0);
        progress.hiddenFor(() -> out.writeBytes(bytes));
        if (out.checkError()) {
            throw new OutputLost();
        }
    }
}
