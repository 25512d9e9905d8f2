package dev.hivetune.engine.remote;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TCloseOperationResp;
import org.apache.hive.service.rpc.thrift.TCloseSessionResp;
import org.apache.hive.service.rpc.thrift.TColumn;
import org.apache.hive.service.rpc.thrift.TColumnDesc;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetInfoReq;
import org.apache.hive.service.rpc.thrift.TGetInfoResp;
import org.apache.hive.service.rpc.thrift.TGetInfoType;
import org.apache.hive.service.rpc.thrift.TGetInfoValue;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataResp;
import org.apache.hive.service.rpc.thrift.THandleIdentifier;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TOperationType;
import org.apache.hive.service.rpc.thrift.TPrimitiveTypeEntry;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.hive.service.rpc.thrift.TStatusCode;
import org.apache.hive.service.rpc.thrift.TStringColumn;
import org.apache.hive.service.rpc.thrift.TTableSchema;
import org.apache.hive.service.rpc.thrift.TTypeDesc;
import org.apache.hive.service.rpc.thrift.TTypeEntry;
import org.apache.hive.service.rpc.thrift.TTypeId;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.TProcessor;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TSocket;

/** Speaks HiveServer2's protocol on loopback, to one client after another, for answers that no test server gives. */
public final class MockServer implements AutoCloseable {
    private static final TStatus SUCCESS = new TStatus(TStatusCode.SUCCESS_STATUS);
    private static final THandleIdentifier HANDLE =
            new THandleIdentifier(ByteBuffer.allocate(16), ByteBuffer.allocate(16));

    private final String product;
    private final String version;
    private final TProtocolVersion newestProtocol;
    private final Function<String, Optional<String>> answers;
    private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    private final List<String> calls = new CopyOnWriteArrayList<>();
    private List<List<String>> unfetched = List.of();

    /** @param answers to each statement: a line for each row, with bars between its cells. Empty refuses it. */
    public MockServer(String version, int protocol, Function<String, Optional<String>> answers) throws IOException {
        this("Apache Hive", version, protocol, answers);
    }

    MockServer(String product, String version, int protocol, Function<String, Optional<String>> answers)
            throws IOException {
        this.product = product;
        this.version = version;
        this.newestProtocol = TProtocolVersion.findByValue(protocol - 1);
        this.answers = answers;
        Thread thread = new Thread(this::serve, "mock-server");
        thread.setDaemon(true);
        thread.start();
    }

    public RemoteOptions options() {
        return RemoteOptions.on(Server.at("jdbc:hive2://127.0.0.1:" + listener.getLocalPort() + "/;auth=noSasl"));
    }

    /** The names of the protocol's calls so far. */
    List<String> calls() {
        return calls;
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void serve() {
        TProcessor processor = new TCLIService.Processor<>((TCLIService.Iface) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {TCLIService.Iface.class},
                (proxy, method, arguments) -> answer(method.getName(), arguments[0])));
        while (!listener.isClosed()) {
            try (Socket client = listener.accept()) {
                TProtocol protocol = new TBinaryProtocol(new TSocket(client));
                while (!listener.isClosed()) {
                    processor.process(protocol, protocol);
                }
            } catch (IOException | TException gone) {
                // The client has left, or the test has ended.
            }
        }
    }

    private Object answer(String call, Object request) throws TException {
        calls.add(call);
        return switch (call) {
            case "OpenSession" -> open((TOpenSessionReq) request);
            case "GetInfo" ->
                new TGetInfoResp(
                        SUCCESS,
                        TGetInfoValue.stringValue(
                                ((TGetInfoReq) request).getInfoType() == TGetInfoType.CLI_DBMS_NAME
                                        ? product
                                        : version));
            case "ExecuteStatement" -> execute(((TExecuteStatementReq) request).getStatement());
            case "GetOperationStatus" -> finished();
            case "GetResultSetMetadata" -> columns();
            case "FetchResults" -> fetch();
            case "CloseOperation" -> new TCloseOperationResp(SUCCESS);
            case "CloseSession" -> new TCloseSessionResp(SUCCESS);
            default -> throw new TApplicationException(TApplicationException.UNKNOWN_METHOD, call);
        };
    }

    /** Thrift reads a protocol number that it does not know as no number at all. */
    private TOpenSessionResp open(TOpenSessionReq request) throws TException {
        if (request.getClient_protocol().compareTo(newestProtocol) > 0) {
            request.unsetClient_protocol();
            try {
                request.validate();
            } catch (TException e) {
                throw new TApplicationException(TApplicationException.PROTOCOL_ERROR, e.getMessage());
            }
        }
        TOpenSessionResp response = new TOpenSessionResp(SUCCESS, request.getClient_protocol());
        response.setSessionHandle(new TSessionHandle(HANDLE));
        response.setConfiguration(Map.of("hive.server2.thrift.resultset.default.fetch.size", "1000"));
        return response;
    }

    private TExecuteStatementResp execute(String statement) {
        Optional<String> answer = answers.apply(statement);
        if (answer.isEmpty()) {
            TStatus refusal = new TStatus(TStatusCode.ERROR_STATUS);
            refusal.setErrorMessage("Permission denied");
            return new TExecuteStatementResp(refusal);
        }
        unfetched =
                answer.get().lines().map(row -> List.of(row.split("\\|", -1))).toList();
        TExecuteStatementResp response = new TExecuteStatementResp(SUCCESS);
        response.setOperationHandle(new TOperationHandle(HANDLE, TOperationType.EXECUTE_STATEMENT, true));
        return response;
    }

    private static TGetOperationStatusResp finished() {
        TGetOperationStatusResp response = new TGetOperationStatusResp(SUCCESS);
        response.setOperationState(TOperationState.FINISHED_STATE);
        return response;
    }

    private TGetResultSetMetadataResp columns() {
        TTypeDesc text =
                new TTypeDesc(List.of(TTypeEntry.primitiveEntry(new TPrimitiveTypeEntry(TTypeId.STRING_TYPE))));
        TGetResultSetMetadataResp response = new TGetResultSetMetadataResp(SUCCESS);
        response.setSchema(new TTableSchema(
                places().mapToObj(i -> new TColumnDesc("c" + i, text, i + 1)).toList()));
        return response;
    }

    private TFetchResultsResp fetch() {
        TRowSet rows = new TRowSet(0, List.of());
        rows.setColumns(places().mapToObj(i -> TColumn.stringVal(new TStringColumn(
                        unfetched.stream()
                                .map(row -> i < row.size() ? row.get(i) : "")
                                .toList(),
                        ByteBuffer.allocate(0))))
                .toList());
        unfetched = List.of();
        TFetchResultsResp response = new TFetchResultsResp(SUCCESS);
        response.setResults(rows);
        return response;
    }

    private IntStream places() {
        return IntStream.range(0, unfetched.stream().mapToInt(List::size).max().orElse(1));
    }
}
