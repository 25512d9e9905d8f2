package dev.hivetune.hive.jdbc;

import java.io.IOException;
import java.lang.reflect.Field;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import org.apache.hive.jdbc.HiveConnection;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.hive.service.rpc.thrift.TSessionHandle;

/**
 * One connection. The driver reads the URL, finds the server and logs in. Statements then go through the driver's own
 * client, past {@code HiveStatement}, which
 *
 * <ul>
 *   <li>forgets a cancel that comes while the statement compiles, and ignores every later one;
 *   <li>takes an operation that the server has closed for one that succeeded;
 *   <li>passes dates and timestamps through this machine's calendar, which moves those in a daylight-saving gap.
 * </ul>
 */
public final class ServerSession implements AutoCloseable {
    private static final Duration CLOSING_PATIENCE = Duration.ofSeconds(10);

    private final SerialExecutor line;
    private final HiveConnection connection;
    private final TCLIService.Iface client;
    private final TSessionHandle handle;
    private final int fetchSize;
    private final String version;
    private final String product;

    private ServerSession(SerialExecutor line, HiveConnection connection)
            throws ReflectiveOperationException, SQLException {
        this.line = line;
        this.connection = connection;
        // Over HTTP the driver sends any request again if its answer is lost, by default once. That would run a write
        // twice, or skip a batch of rows. The same number governs the attempts to connect, so it is cleared only now.
        field("maxRetries").setInt(connection, 0);
        this.client = (TCLIService.Iface) field("client").get(connection);
        this.handle = (TSessionHandle) field("sessHandle").get(connection);
        this.fetchSize = field("fetchSize").getInt(connection);
        this.product = connection.getMetaData().getDatabaseProductName();
        this.version = connection.getMetaData().getDatabaseProductVersion();
    }

    /** Every method here and in {@link Operation} throws {@link ServerFailure}. */
    public static ServerSession open(String url, Properties properties, Duration patience) {
        SerialExecutor line = new SerialExecutor();
        line.waitAtMost(patience);
        try {
            ServerSession session = line.call(() -> new ServerSession(line, connect(url, properties)));
            line.waitForever();
            return session;
        } catch (ServerFailure e) {
            line.close();
            throw e;
        }
    }

    /** Such as {@code Apache Hive}. Other engines speak the protocol too. */
    public String product() {
        return product;
    }

    /** As the server spells it. It comes from the protocol: version() is only as old as Hive 2.1. */
    public String version() {
        return version;
    }

    /**
     * Returns when the statement has compiled.
     *
     * @param limitSeconds after which the server cancels it by itself; 0 for never
     */
    public Operation start(String statement, long limitSeconds) {
        TExecuteStatementReq request = new TExecuteStatementReq(handle, statement);
        request.setRunAsync(true);
        request.setQueryTimeout(limitSeconds);
        TExecuteStatementResp response = line.call(() -> client.ExecuteStatement(request));
        Operation.requireSuccess(response.getStatus());
        return new Operation(line, client, response.getOperationHandle(), connection.getProtocol(), fetchSize);
    }

    /** A call that is still unanswered after this long loses the session. Any thread may call it. */
    public void waitAtMost(Duration patience) {
        line.waitAtMost(patience);
    }

    public void waitForever() {
        line.waitForever();
    }

    @Override
    public void close() {
        try (line) {
            line.tell(
                    () -> {
                        connection.close();
                        return connection;
                    },
                    line.isBusy() ? Duration.ZERO : CLOSING_PATIENCE);
        } catch (ServerFailure gone) {
            // The server ends a session whose connection has dropped, or that has been idle for long.
        }
    }

    /** ZooKeeper may name a principal that the URL does not. */
    private static HiveConnection connect(String url, Properties properties) throws IOException, SQLException {
        if (url.contains(";principal=") || url.contains(";serviceDiscoveryMode=")) {
            KerberosLogin.ifPossible();
        }
        return new HiveConnection(url, properties);
    }

    private static Field field(String name) throws NoSuchFieldException {
        Field field = HiveConnection.class.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
