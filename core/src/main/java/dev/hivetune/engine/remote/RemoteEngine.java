package dev.hivetune.engine.remote;

import dev.hivetune.catalog.Target;
import dev.hivetune.engine.ConnectionException;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.ResultSink;
import dev.hivetune.engine.SessionLostException;
import dev.hivetune.engine.variables.Expansion;
import dev.hivetune.hive.jdbc.Operation;
import dev.hivetune.hive.jdbc.ServerFailure;
import dev.hivetune.hive.jdbc.ServerSession;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs HiveQL in one session on HiveServer2. Nothing is ever sent twice, and a lost session is not opened again.
 *
 * <pre>{@code
 * try (Engine engine = RemoteEngine.open(RemoteOptions.on(Server.at("jdbc:hive2://localhost:10000/web")))) {
 *     List<String> lines = engine.query("SELECT count(*) FROM visits").lines();
 * }
 * }</pre>
 */
public final class RemoteEngine implements Engine {
    /** A cancel waits for the call before it, which the server may hold for 35 s. */
    public static final Duration CANCELLING_PATIENCE = Duration.ofSeconds(45);

    /** The server's own limit is for when this process is gone, so it must not come first. */
    private static final Duration SERVER_MARGIN = Duration.ofSeconds(10);

    private final RemoteOptions options;
    private final ServerSession session;
    private final Target target;
    private final SessionSettings settings;
    private final AtomicBoolean cancelled = new AtomicBoolean();
    private boolean closed;

    private RemoteEngine(RemoteOptions options, ServerSession session, Target target) {
        this.options = options;
        this.target = target;
        this.session = session;
        this.settings = new SessionSettings(session, options.settings());
    }

    /** Throws {@link ConnectionException} if there is no session to be had, or the server is too old or is Spark. */
    public static RemoteEngine open(RemoteOptions options) {
        Server server = options.server();
        Properties properties = server.login();
        options.settings().configuration().forEach((key, value) -> properties.setProperty("hiveconf:" + key, value));
        options.settings().variables().forEach((key, value) -> properties.setProperty("hivevar:" + key, value));
        try {
            ServerSession session = ServerSession.open(server.driverUrl(), properties, server.connectingPatience());
            if (session.product().toLowerCase(Locale.ROOT).contains("spark")) {
                session.close();
                throw new ConnectionException(
                        "cannot use " + server
                                + ": it is Spark's Thrift server, and -u works only with HiveServer2; check and optimize need no server, and take --target spark3 or spark4");
            }
            Optional<Target> target = ServerVersion.target(session.version());
            if (target.isEmpty()) {
                session.close();
                throw new ConnectionException("cannot use " + server + ": it is version "
                        + session.version().replaceAll("[^\\w.+-]", "?") + ", " + ServerVersion.TOO_OLD);
            }
            return new RemoteEngine(options, session, target.get());
        } catch (ServerFailure e) {
            throw new ConnectionException(
                    "cannot connect to " + server + ": " + server.redactLogin(ServerMessages.ofConnecting(e)));
        }
    }

    public Server server() {
        return options.server();
    }

    /** The server's version. */
    public Target target() {
        return target;
    }

    @Override
    public void execute(Source script, Span statement, ResultSink results) {
        if (closed) {
            throw new IllegalStateException("the engine is closed");
        }
        cancelled.set(false);
        session.waitForever();
        try {
            send(Expansion.of(script, statement, settings.variables()).withoutComments(), results);
        } catch (ServerFailure lost) {
            throw new SessionLostException(script, new Problem(statement, describe(lost)));
        }
    }

    @Override
    public void cancel() {
        cancelled.set(true);
        session.waitAtMost(CANCELLING_PATIENCE);
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            session.close();
        }
    }

    private String describe(ServerFailure lost) {
        String reason = " (" + server().redact(String.valueOf(lost.getMessage())) + ")";
        return cancelled.get()
                ? server() + " did not confirm that this statement was cancelled" + reason + ". It may still be running"
                : "lost the connection to " + server() + " while this statement was running" + reason
                        + ". It was not sent again; if it writes, check whether it did";
    }

    private void send(Expansion statement, ResultSink results) {
        if (statement.text().text().isBlank()) {
            return;
        }
        Optional<String> refusal = ClientCommands.refusal(statement.text().text());
        if (refusal.isPresent() || cancelled.get()) {
            throw statement.failure(refusal.orElse(CANCELLED), null);
        }
        long limit = options.limit()
                .map(SERVER_MARGIN::plus)
                .map(Duration::toSeconds)
                .orElse(0L);
        try (Operation operation = session.start(statement.text().text(), limit)) {
            new Execution(operation, cancelled::get, options.progress()).complete(results);
        } catch (CancellationException e) {
            throw statement.failure(String.valueOf(e.getMessage()), null);
        } catch (ServerFailure e) {
            if (e.isSessionLost()) {
                throw e;
            }
            Problem problem = ServerMessages.ofStatement(e, statement.text());
            throw statement.failure(new Problem(problem.span(), server().redact(problem.message())), null);
        }
        settings.follow(statement.text());
    }
}
