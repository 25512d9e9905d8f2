package dev.hivetune.engine.remote;

import dev.hivetune.engine.Engine;
import dev.hivetune.engine.ResultColumn;
import dev.hivetune.engine.ResultSink;
import dev.hivetune.hive.jdbc.Operation;
import dev.hivetune.hive.jdbc.ServerColumn;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sees one compiled statement to its end. A statement that was stopped is a {@link CancellationException}. */
record Execution(Operation operation, BooleanSupplier cancelled, Optional<Consumer<String>> listener) {
    void complete(ResultSink results) {
        Operation.Status status = awaitEnd();
        if (status.state() == Operation.State.CANCELLED) {
            throw new CancellationException(cancelled.getAsBoolean() ? Engine.CANCELLED : "cancelled on the server");
        }
        if (status.hasResult()) {
            stream(results);
        }
    }

    /** A write that ends before the cancel reaches it has happened, and counts as done. */
    private Operation.Status awaitEnd() {
        Optional<JobProgress> progress = listener.map(JobProgress::new);
        while (true) {
            boolean stopping = cancelled.getAsBoolean();
            if (stopping && !operation.cancel()) {
                throw new CancellationException(
                        "the server is still stopping this statement, which was " + Engine.CANCELLED);
            }
            Operation.Status status = operation.await(
                    !stopping && progress.filter(JobProgress::wantsVertices).isPresent());
            if (status.state() != Operation.State.RUNNING) {
                return status;
            }
            progress.ifPresent(shown -> shown.update(operation.log(), status.vertices()));
        }
    }

    private void stream(ResultSink results) {
        List<ServerColumn> columns = operation.columns();
        results.start(columns.stream()
                .map(column -> new ResultColumn(column.name(), column.type()))
                .toList());
        for (List<List<@Nullable String>> batch = next(columns); !batch.isEmpty(); batch = next(columns)) {
            batch.forEach(results::row);
        }
        results.end();
    }

    private List<List<@Nullable String>> next(List<ServerColumn> columns) {
        if (cancelled.getAsBoolean()) {
            throw new CancellationException(Engine.CANCELLED);
        }
        return operation.rows(columns);
    }
}
