package dev.hivetune.hivetests.remote;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TMemoryInputTransport;

/**
 * Hive's HTTP transport in front of a real server, as Knox stands there. It asks for a password, notes each call, and can
 * lose an answer.
 */
final class Gateway implements AutoCloseable {
    static final String PASSWORD = "s3cret; #?%";

    private static final int SASL_START = 1;
    private static final int SASL_COMPLETE = 5;
    private static final String LOGIN =
            "Basic " + Base64.getEncoder().encodeToString(("ann:" + PASSWORD).getBytes(StandardCharsets.UTF_8));

    private final HttpServer http;
    private final Socket socket;
    private final DataInputStream fromServer;
    private final DataOutputStream toServer;
    private final List<String> calls = new CopyOnWriteArrayList<>();
    private volatile Predicate<String> losing = call -> false;

    Gateway(int serverPort) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), serverPort);
        socket.setTcpNoDelay(true);
        fromServer = new DataInputStream(socket.getInputStream());
        toServer = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
        toServer.write(SASL_START);
        send("PLAIN".getBytes(StandardCharsets.UTF_8));
        toServer.write(SASL_COMPLETE);
        send("\0ann\0any".getBytes(StandardCharsets.UTF_8));
        assertThat(fromServer.read()).isEqualTo(SASL_COMPLETE);
        receive();
        http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        http.createContext("/hive", this::forward);
        http.start();
    }

    String url(String database) {
        return "jdbc:hive2://127.0.0.1:" + http.getAddress().getPort() + "/" + database
                + ";transportMode=http;httpPath=hive";
    }

    /** Each is the text of a statement, or else the name of a Thrift call. */
    List<String> calls() {
        return List.copyOf(calls);
    }

    /** The server gets such a call, and the client a closed connection. */
    void losesTheAnswerTo(Predicate<String> call) {
        losing = call;
    }

    @Override
    public void close() throws IOException {
        http.stop(0);
        socket.close();
    }

    private void forward(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] request = exchange.getRequestBody().readAllBytes();
            if (!LOGIN.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                exchange.sendResponseHeaders(401, -1);
                return;
            }
            String call = describe(request);
            calls.add(call);
            send(request);
            byte[] answer = receive();
            if (!losing.test(call)) {
                // A second request on one connection would wait for TCP's delayed acknowledgement.
                exchange.getResponseHeaders().add("Connection", "close");
                exchange.sendResponseHeaders(200, answer.length);
                exchange.getResponseBody().write(answer);
            }
        }
    }

    private void send(byte[] frame) throws IOException {
        toServer.writeInt(frame.length);
        toServer.write(frame);
        toServer.flush();
    }

    private byte[] receive() throws IOException {
        return fromServer.readNBytes(fromServer.readInt());
    }

    private static String describe(byte[] request) throws IOException {
        try {
            TBinaryProtocol protocol = new TBinaryProtocol(new TMemoryInputTransport(request));
            String name = protocol.readMessageBegin().name;
            if (!name.equals("ExecuteStatement")) {
                return name;
            }
            TCLIService.ExecuteStatement_args arguments = new TCLIService.ExecuteStatement_args();
            arguments.read(protocol);
            return arguments.getReq().getStatement();
        } catch (TException e) {
            throw new IOException(e);
        }
    }
}
