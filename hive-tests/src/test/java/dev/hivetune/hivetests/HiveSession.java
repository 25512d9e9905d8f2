package dev.hivetune.hivetests;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;

/** One JDBC connection, which runs whole scripts. */
public final class HiveSession implements SqlSession {
    /** What a query returned. Each column is its name and its type; each row is its cells, with tabs between. */
    public record Answer(List<String> columns, List<String> rows) {
        public Answer sorted() {
            return new Answer(columns, rows.stream().sorted().toList());
        }
    }

    private final HiveServer server;
    private final Connection connection;

    HiveSession(HiveServer server) {
        this.server = server;
        try {
            this.connection = DriverManager.getConnection(server.url(), System.getProperty("user.name"), "");
        } catch (SQLException e) {
            throw new IllegalStateException("cannot connect to " + server, e);
        }
    }

    @Override
    public Optional<Answer> execute(String sql) {
        try (java.sql.Statement statement = connection.createStatement()) {
            return statement.execute(sql) ? Optional.of(read(statement.getResultSet())) : Optional.empty();
        } catch (SQLException e) {
            throw new AssertionError(server + " failed on\n" + sql + "\nwith " + e.getMessage(), e);
        }
    }

    private static Answer read(ResultSet results) throws SQLException {
        ResultSetMetaData shape = results.getMetaData();
        List<String> columns = new ArrayList<>();
        for (int i = 1; i <= shape.getColumnCount(); i++) {
            columns.add("%s %s(%d,%d)"
                    .formatted(
                            shape.getColumnLabel(i),
                            shape.getColumnTypeName(i),
                            shape.getPrecision(i),
                            shape.getScale(i)));
        }
        List<String> rows = new ArrayList<>();
        while (results.next()) {
            StringJoiner row = new StringJoiner("\t");
            for (int i = 1; i <= columns.size(); i++) {
                row.add(Objects.requireNonNullElse(results.getString(i), "NULL"));
            }
            rows.add(row.toString());
        }
        return new Answer(columns, rows);
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
