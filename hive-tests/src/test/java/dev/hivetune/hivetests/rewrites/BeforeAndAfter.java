package dev.hivetune.hivetests.rewrites;

import dev.hivetune.hivetests.HiveSession.Answer;
import dev.hivetune.hivetests.SqlSession;
import dev.hivetune.hivetests.TestServer;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.testing.RuleCase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Runs a script and its rewrite on one server. Both must give the same rows, labels and types, write the same rows, and
 * leave the same settings and tables behind.
 */
final class BeforeAndAfter implements AutoCloseable {
    sealed interface Outcome {}

    record Same() implements Outcome {}

    /** The server refuses the original, so there is nothing to compare. */
    record OriginalFails(String error) implements Outcome {}

    record Different(String how) implements Outcome {}

    private record Original(String setup, Map<String, String> session, String script, Set<String> keys) {}

    /** The cases' rows are written for Hive, which converts any value to its column's type. */
    private static final String LOADING_AS_HIVE_DOES = """
            set spark.sql.ansi.enabled=false;
            set spark.sql.storeAssignmentPolicy=legacy;
            set spark.sql.parquet.datetimeRebaseModeInWrite=corrected;
            set spark.sql.parquet.int96RebaseModeInWrite=corrected;
            """;

    private static final Set<String> PREPARED = ConcurrentHashMap.newKeySet();

    private final TestServer server;
    private SqlSession session;

    /** Spares running an original again for its next rewrite. */
    private Map<Original, List<Answer>> lastAnswers = Map.of();

    BeforeAndAfter(TestServer server) {
        this.server = server;
        this.session = server.connect();
    }

    Outcome compare(RuleCase ruleCase, String rewritten) {
        String before = ruleCase.withValues(ruleCase.reference());
        String after = ruleCase.withValues(rewritten);
        Set<String> keys = new TreeSet<>(ruleCase.session().keySet());
        keys.addAll(settingsChangedBy(before + ";\n" + after));
        prepare(ruleCase.setup());
        List<Answer> expected;
        try {
            Original original = new Original(ruleCase.setup(), ruleCase.session(), before, keys);
            if (!lastAnswers.containsKey(original)) {
                lastAnswers = Map.of(original, observe(ruleCase, before, keys));
            }
            expected = lastAnswers.get(original);
        } catch (AssertionError refused) {
            return new OriginalFails(refused.getMessage());
        }
        try {
            List<Answer> actual = observe(ruleCase, after, keys);
            return actual.equals(expected) ? new Same() : new Different(firstDifference(expected, actual));
        } catch (AssertionError refused) {
            // It may have left a temporary table.
            reconnect();
            return new Different(
                    "the rewrite fails: " + causeIn(refused.getCause().getMessage()));
        }
    }

    /** The rows of a query of the test's own, on the tables of a case. */
    List<String> rowsOf(String query, RuleCase ruleCase) {
        prepare(ruleCase.setup());
        return session.run("use " + databaseOf(ruleCase.setup()) + ";" + query)
                .get(0)
                .rows();
    }

    /** The answers of the queries, then the tables that were written, the settings, and the names of all tables. */
    private List<Answer> observe(RuleCase ruleCase, String script, Set<String> keys) {
        session.run("use " + databaseOf(ruleCase.setup()));
        List<String> atStart = settings(keys);
        try {
            List<String> written = tablesFilledBy(script);
            written.forEach(this::empty);
            ruleCase.session().forEach((key, value) -> session.run("set " + key + "=" + value));
            List<Answer> answers = new ArrayList<>();
            session.run(script).forEach(answer -> answers.add(ruleCase.isOrdered() ? answer : answer.sorted()));
            written.forEach(table ->
                    answers.add(session.run("select * from " + table).get(0).sorted()));
            if (answers.isEmpty()) {
                throw new IllegalArgumentException(ruleCase.title() + " has neither a query nor an INSERT");
            }
            answers.add(new Answer(List.of("settings"), settings(keys)));
            answers.add(session.run("show tables").get(0).sorted());
            return answers;
        } finally {
            restore(atStart, script);
        }
    }

    /** TRUNCATE would keep the partitions, and Hive 2 needs HDFS for it. */
    private void empty(String table) {
        session.run("create table model like #; drop table #; create table # like model; drop table model"
                .replace("#", table));
    }

    /** A new session costs Tez a second, so one is taken only for what SET cannot undo. Spark's cost little. */
    private void restore(List<String> settings, String script) {
        boolean hasTemporaryTable = statements(script)
                .anyMatch(statement -> statement instanceof Statement.CreateTable create
                        && create.temporary()
                        && !create.name().key().startsWith("hivetune_"));
        if (server.target().isSpark()
                ? !settings.isEmpty()
                : hasTemporaryTable || settings.stream().anyMatch(setting -> setting.endsWith(" is undefined"))) {
            reconnect();
        } else {
            settings.forEach(setting -> session.execute("set " + setting));
        }
    }

    private List<String> settings(Set<String> keys) {
        return keys.stream()
                .map(key -> session.run("set " + key).get(0).rows().get(0))
                .toList();
    }

    private void prepare(String setup) {
        String database = databaseOf(setup);
        if (PREPARED.add(server + database)) {
            try (SqlSession own = server.connect()) {
                if (server.target().isSpark()) {
                    own.run(LOADING_AS_HIVE_DOES);
                }
                own.run("create database " + database + "; use " + database + ";\n" + setup);
            }
        }
    }

    private static String databaseOf(String setup) {
        return "cases_" + Integer.toHexString(setup.hashCode());
    }

    private List<String> settingsChangedBy(String script) {
        return statements(script)
                .flatMap(statement -> statement instanceof Statement.Reset reset
                        ? reset.keys().stream()
                        : statement instanceof Statement.SetVariable set ? Stream.of(set.key()) : Stream.empty())
                .filter(key -> !key.contains(":"))
                .toList();
    }

    /** Without those that the script makes itself. */
    private List<String> tablesFilledBy(String script) {
        List<String> created = statements(script)
                .flatMap(statement -> statement instanceof Statement.CreateTable create
                        ? Stream.of(create.name().key())
                        : Stream.empty())
                .toList();
        return statements(script)
                .flatMap(statement ->
                        statement instanceof Statement.Insert insert ? insert.branches().stream() : Stream.empty())
                .flatMap(branch -> branch.destination() instanceof Destination.IntoTable into
                        ? Stream.of(into.table().key())
                        : Stream.empty())
                .filter(table -> !created.contains(table))
                .distinct()
                .toList();
    }

    private Stream<Statement> statements(String script) {
        return server.target().read(ScriptParser.parse(new Source("script", script))).statements().stream();
    }

    /** A failed task's message holds whole stack traces. */
    private static String causeIn(String message) {
        return message.lines()
                .filter(line -> line.startsWith("Caused by: "))
                .reduce((earlier, later) -> later)
                .orElse(message.lines().findFirst().orElse(""));
    }

    private static String firstDifference(List<Answer> expected, List<Answer> actual) {
        int at = 0;
        while (at < Math.min(expected.size(), actual.size()) - 1
                && expected.get(at).equals(actual.get(at))) {
            at++;
        }
        return "before: " + expected.get(at) + "\nafter:  " + actual.get(at);
    }

    private void reconnect() {
        session.close();
        session = server.connect();
    }

    @Override
    public void close() {
        session.close();
    }
}
