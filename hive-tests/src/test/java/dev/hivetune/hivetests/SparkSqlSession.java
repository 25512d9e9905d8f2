package dev.hivetune.hivetests;

import dev.hivetune.hivetests.HiveSession.Answer;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** A session on Spark. It shares tables with the others, but not settings, temporary views or the current database. */
public final class SparkSqlSession implements SqlSession {
    private final SparkServer server;
    private final String id = UUID.randomUUID().toString();

    SparkSqlSession(SparkServer server) {
        this.server = server;
    }

    @Override
    public Optional<Answer> execute(String sql) {
        List<List<String>> reply = server.ask("run", id, sql);
        if (!reply.get(0).isEmpty()) {
            String error = reply.get(0).get(0);
            throw new AssertionError(server + " failed on\n" + sql + "\nwith " + error, new SQLException(error));
        }
        return reply.get(1).isEmpty() ? Optional.empty() : Optional.of(new Answer(reply.get(1), reply.get(2)));
    }

    /** Those that the server has run since the last call, for any session. */
    public SparkStages takeStages() {
        return new SparkStages(server.ask("stages", id, "").get(1).stream()
                .map(SparkStages.Stage::parse)
                .toList());
    }

    @Override
    public void close() {
        server.ask("close", id, "");
    }
}
