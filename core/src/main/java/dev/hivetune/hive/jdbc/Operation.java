package dev.hivetune.hive.jdbc;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.hive.service.cli.RowSetFactory;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TCancelOperationReq;
import org.apache.hive.service.rpc.thrift.TCloseOperationReq;
import org.apache.hive.service.rpc.thrift.TFetchOrientation;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataResp;
import org.apache.hive.service.rpc.thrift.TJobExecutionStatus;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TProgressUpdateResp;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.hive.service.rpc.thrift.TStatusCode;
import org.jspecify.annotations.Nullable;

/** One statement on the server, from compiled to closed. */
public final class Operation implements AutoCloseable {
    private static final short ROWS = 0;
    private static final short LOG = 1;
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    /** What a server says that was restarted, or that a load balancer put in another's place. */
    private static final Pattern FORGOTTEN =
            Pattern.compile("Invalid (Session|Operation)Handle|(Session|Operation) does not exist");

    public enum State {
        RUNNING,
        FINISHED,
        CANCELLED
    }

    /** {@code vertices} is the table that beeline draws for a running Tez job, without its header. */
    public record Status(State state, boolean hasResult, List<List<String>> vertices) {}

    private final SerialExecutor line;
    private final TCLIService.Iface client;
    private final TOperationHandle handle;
    private final TProtocolVersion protocol;
    private final int fetchSize;

    Operation(
            SerialExecutor line,
            TCLIService.Iface client,
            TOperationHandle handle,
            TProtocolVersion protocol,
            int fetchSize) {
        this.line = line;
        this.client = client;
        this.handle = handle;
        this.protocol = protocol;
        this.fetchSize = fetchSize;
    }

    /**
     * Waits for the end, but by default for no more than 5 s. Asked for the vertices before a session's first Tez job
     * runs, the server waits for that too, for up to 30 s.
     */
    public Status await(boolean withVertices) {
        TGetOperationStatusReq request = new TGetOperationStatusReq(handle);
        request.setGetProgressUpdate(withVertices);
        TGetOperationStatusResp response = line.call(() -> client.GetOperationStatus(request));
        requireSuccess(response.getStatus());
        State state =
                switch (response.getOperationState()) {
                    case INITIALIZED_STATE, PENDING_STATE, RUNNING_STATE -> State.RUNNING;
                    case FINISHED_STATE -> State.FINISHED;
                    case CANCELED_STATE, TIMEDOUT_STATE -> State.CANCELLED;
                    case ERROR_STATE -> throw ServerFailure.refused(response.getErrorMessage());
                    case CLOSED_STATE, UKNOWN_STATE -> throw ServerFailure.lost("the server closed the statement");
                };
        // Between jobs the server goes on sending the last one's table.
        TProgressUpdateResp progress = response.getProgressUpdateResponse();
        boolean current = progress != null && progress.getStatus() == TJobExecutionStatus.IN_PROGRESS;
        return new Status(
                state, response.isHasResultSet() || handle.isHasResultSet(), current ? progress.getRows() : List.of());
    }

    /** The lines since the last call. None if the server keeps no log for its clients. */
    public List<String> log() {
        TFetchResultsResp response = fetch(LOG);
        return response.getStatus().getStatusCode() == TStatusCode.ERROR_STATUS
                ? List.of()
                : decode(response, row -> String.valueOf(row[0]));
    }

    public List<ServerColumn> columns() {
        TGetResultSetMetadataResp response =
                line.call(() -> client.GetResultSetMetadata(new TGetResultSetMetadataReq(handle)));
        requireSuccess(response.getStatus());
        return response.getSchema().getColumns().stream().map(ServerColumn::of).toList();
    }

    /** The next batch, which is empty after the last row. */
    public List<List<@Nullable String>> rows(List<ServerColumn> columns) {
        TFetchResultsResp response = fetch(ROWS);
        requireSuccess(response.getStatus());
        return decode(response, row -> {
            List<@Nullable String> cells = new ArrayList<>(columns.size());
            for (int i = 0; i < columns.size(); i++) {
                cells.add(row[i] == null ? null : columns.get(i).text(row[i]));
            }
            return cells;
        });
    }

    /**
     * Does nothing to a statement that has ended, so {@link #await} tells which came first. Returns false if the server
     * has not answered yet: Hive 4 does so only when the last task of the job has stopped.
     */
    public boolean cancel() {
        return line.tell(() -> client.CancelOperation(new TCancelOperationReq(handle)), PATIENCE);
    }

    /** Stops the statement too. Its outcome is known by now, so a lost connection is left for the next one to find. */
    @Override
    public void close() {
        try {
            line.tell(
                    () -> client.CloseOperation(new TCloseOperationReq(handle)),
                    line.isBusy() ? Duration.ZERO : PATIENCE);
        } catch (ServerFailure lost) {
            // The line remembers it.
        }
    }

    static void requireSuccess(TStatus status) {
        if (status.getStatusCode() != TStatusCode.SUCCESS_STATUS
                && status.getStatusCode() != TStatusCode.SUCCESS_WITH_INFO_STATUS) {
            throw FORGOTTEN.matcher(String.valueOf(status.getErrorMessage())).lookingAt()
                    ? ServerFailure.lost("the server no longer knows this session")
                    : ServerFailure.refused(status.getErrorMessage());
        }
    }

    private TFetchResultsResp fetch(short kind) {
        TFetchResultsReq request = new TFetchResultsReq(handle, TFetchOrientation.FETCH_NEXT, fetchSize);
        request.setFetchType(kind);
        return line.call(() -> client.FetchResults(request));
    }

    /** The driver hands over every row in the same array. */
    private <T> List<T> decode(TFetchResultsResp response, Function<Object[], T> reader) {
        return line.call(() -> {
            List<T> rows = new ArrayList<>();
            RowSetFactory.create(response.getResults(), protocol).forEach(row -> rows.add(reader.apply(row)));
            return rows;
        });
    }
}
