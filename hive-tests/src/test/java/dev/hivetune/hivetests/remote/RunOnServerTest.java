package dev.hivetune.hivetests.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.hivetune.hivetests.HiveServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RunOnServerTest {
    /**
     * Tez in one process lets the running task end, and stops only the others. A cancel that meets the job's submission
     * stops none, and the gateway then waits for them all. So both stages are short.
     */
    private static final String SLOW = """
            SELECT reflect('java.lang.Thread', 'sleep', 6000 * count(*))
            FROM (SELECT explode(array(4000)) AS pause) one
            GROUP BY reflect('java.lang.Thread', 'sleep', CAST(pause AS bigint))""";

    @TempDir
    Path temporary;

    @Test
    void printsWhatTheEmbeddedEnginePrints() {
        String script = """
                \uFEFF-- It's a comment; with ${nothing} in it.
                SET hivevar:city=北京; -- 中文
                SET my.size=2;
                SELECT * FROM (SELECT '${city};' AS city, ${hiveconf:my.size} + ${first} /* ${no}'s */ AS n) t;
                SELECT '${hiveconf:hive.exec.reducers.max}' AS `most.reducers`, '${hiveconf:given}' AS given;
                RESET;
                SELECT * FROM (SELECT cast(1.1 AS float) f, 1e10 d, cast(1.5 AS decimal(9,3)) m, true b, 1Y y,
                  date '2024-02-29' `day`, timestamp '2021-03-14 02:30:00' whole, timestamp '2021-01-01 01:01:01.25' part,
                  cast('a\\tb' AS binary) bytes, array(1, NULL) a, map('k', 'v') kv, cast(NULL AS int) nothing) t;
                SELECT explode(split(concat_ws(',', repeat('a,', 2500)), ',')) AS many
                """.replace("\n", "\r\n");
        OnEachServer.run(temporary, (server, folder) -> {
            Files.writeString(folder.resolve("first.hql"), "SET hivevar:first=${one}0;");
            Files.writeString(folder.resolve("script.hql"), script);
            List<String> common = List.of(
                    "run", "-i", "first.hql", "-f", "script.hql", "--hivevar", "one=1", "--hiveconf", "given=a b");

            Command remote = run(folder, common, "-u", server.url()).succeeded();

            assertThat(remote.out())
                    .contains("| 北京; | 12 |")
                    .isEqualTo(run(folder, common).succeeded().out());
            assertThat(remote.err()).contains("2501 rows selected");
        });
    }

    @Test
    void aFailureHasItsPlaceInTheScript() {
        OnEachServer.run(temporary, (server, folder) -> {
            Files.writeString(folder.resolve("a.hql"), """
                    -- a comment
                    SELECT '${long}',
                      '${long}', nowhere FROM (SELECT 1 AS n) t;
                    SELECT '${missing}';
                    !connect jdbc:hive2://127.0.0.1 ann hunter2
                    source other.hql;
                    SELECT 'last';
                    """);

            Command run = Command.run(
                    folder, "run", "-u", server.url() + "#long=a-long-value", "-f", "a.hql", "--force", "--silent");

            assertThat(run.exitCode()).isEqualTo(2);
            assertThat(run.out()).contains("last");
            assertThat(run.err())
                    .containsSubsequence(
                            "a.hql:3:14: error: SemanticException [Error 10004]: Invalid table alias",
                            "a.hql:4:9: error: ${missing} has no value",
                            "a.hql:5:1: error: !connect is beeline's",
                            "a.hql:6:1: error: only beeline reads one script from another")
                    .doesNotContain("hunter2");
        });
    }

    @Test
    void aWriteWhoseAnswerIsLostIsNotSentAgain() {
        OnEachServer.run(temporary, (server, folder) -> {
            try (Gateway gateway = new Gateway(server.port())) {
                String write = "CREATE DATABASE remote_lost";
                gateway.losesTheAnswerTo(write::equals);

                Command run = run(
                        folder, through(gateway, ";retries=3"), "--force", "-e", "SELECT 1;\n" + write + ";\nSELECT 2");

                assertThat(gateway.calls()).containsOnlyOnce(write).last().isEqualTo(write);
                assertThat(run.exitCode()).isEqualTo(2);
                assertThat(run.err())
                        .containsOnlyOnce("error")
                        .contains("<-e>:2:1: error: lost the connection", "It was not sent again", write)
                        .doesNotContain("s3cret", "httpPath");
            }
        });
    }

    @Test
    void aResultThatLosesRowsIsAnError() {
        OnEachServer.run(temporary, (server, folder) -> {
            try (Gateway gateway = new Gateway(server.port())) {
                String query = "SELECT explode(array(1, 2, 3))";
                gateway.losesTheAnswerTo(call -> gateway.calls().stream()
                                .dropWhile(earlier -> !earlier.equals(query))
                                .filter("FetchResults"::equals)
                                .count()
                        == 2);

                Command run = run(folder, through(gateway, ";fetchSize=1"), "--silent", "-e", query);

                assertThat(run.exitCode()).isEqualTo(2);
                assertThat(run.err()).contains("lost the connection");
            }
        });
    }

    @Test
    void aRefusedLoginShowsNoCredentials() throws IOException {
        try (Gateway gateway = new Gateway(HiveServer.HIVE4.port())) {
            Command run = Command.run(
                    temporary, "run", "-u", gateway.url("") + ";user=ann;password=hunter2", "-e", "SELECT 1");

            assertThat(run.exitCode()).isEqualTo(2);
            assertThat(run.err())
                    .matches("hivetune: cannot connect to jdbc:hive2://127.0.0.1:\\d+/default: HTTP Response code: 401;"
                            + " check -n and -w, or for Kerberos the URL's principal\n");
        }
    }

    @Test
    void theTimeoutCancelsOnTheServer() {
        OnEachServer.run(temporary, (server, folder) -> {
            try (Gateway gateway = new Gateway(server.port())) {
                Command run = run(folder, through(gateway, ""), "--timeout", "2.5s", "-e", SLOW);

                assertThat(run.exitCode()).isEqualTo(2);
                assertThat(run.err()).containsPattern("<-e>:1:1: error: timed out after 2.5 s: .*cancelled\n");
                assertThat(gateway.calls()).containsSubsequence(SLOW, "CancelOperation");
            }
        });
    }

    /**
     * It cancels only once the job runs, and so comes before the timeout, which does not wait for that. A Hive 4 that is
     * stopped while its first job copies its jar keeps half of the jar, and fails every later job.
     */
    @Test
    @Order(1)
    void aSignalCancelsOnTheServer() {
        OnEachServer.run(temporary, (server, folder) -> {
            try (Gateway gateway = new Gateway(server.port())) {
                List<String> arguments = new ArrayList<>(through(gateway, ""));
                arguments.addAll(List.of("-e", SLOW));
                Process process = Command.inNewProcess(folder, arguments).start();
                try {
                    // Hive 2 tells its progress only through a log, which this server does not keep.
                    if (server != HiveServer.HIVE2) {
                        assertThat(process.errorReader()
                                        .lines()
                                        .filter(line -> line.startsWith("statement"))
                                        .findFirst())
                                .get(STRING)
                                .startsWith("statement 1 of 1, line 1: Map 1: ");
                    }
                    while (process.isAlive() && !gateway.calls().contains(SLOW)) {
                        Thread.sleep(20);
                    }
                    // Java treats this signal as it does Ctrl-C's, which a build in the background may be set to
                    // ignore.
                    process.toHandle().destroy();

                    assertThat(process.errorReader().lines())
                            .anyMatch(line -> line.matches("<-e>:1:1: error: .*cancelled"));
                    assertThat(process.waitFor()).isNotZero();
                    assertThat(gateway.calls()).containsSubsequence(SLOW, "CancelOperation");
                } finally {
                    process.destroyForcibly();
                }
            }
        });
    }

    private static List<String> through(Gateway gateway, String options) {
        return List.of("run", "-u", gateway.url("default") + options, "-n", "ann", "-w", "password");
    }

    private static Command run(Path folder, List<String> common, String... more) {
        return Command.run(
                folder, Stream.concat(common.stream(), Stream.of(more)).toArray(String[]::new));
    }
}
