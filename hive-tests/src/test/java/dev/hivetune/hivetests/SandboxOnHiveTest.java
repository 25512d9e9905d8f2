package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.hivetune.engine.Engine;
import dev.hivetune.engine.remote.RemoteEngine;
import dev.hivetune.engine.remote.RemoteOptions;
import dev.hivetune.engine.remote.Server;
import dev.hivetune.sandbox.Sandbox;
import dev.hivetune.sandbox.Skipped;
import dev.hivetune.syntax.Source;
import dev.hivetune.testing.RealData;
import dev.hivetune.verify.real.Agreement;
import dev.hivetune.verify.real.DataVerdict;
import dev.hivetune.verify.real.DataVerifier;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** With {@code -Devery=1}, all the scripts and pairs that the embedded engine's tests have. */
class SandboxOnHiveTest {
    private static final boolean EVERY = Integer.getInteger("every", 0) == 1;

    private static final String WIDE = """
            SELECT 'a\\nb\\001', '\\\\N', CAST(NULL AS string), CAST(1.5 AS decimal(5,2)), CAST('a' AS char(3)) AS c,
                CAST('NaN' AS double) AS nan, %s AS rounded, named_struct('from', map(%s)) AS nested""";

    private static final RealData.Rows ROUNDED = new RealData.Rows(
            "all that may differ",
            WIDE.formatted("0.1D + 0.2D", "'a', 1, 'b', 2"),
            WIDE.formatted("0.3D", "'b', 2, 'a', 1"),
            true);

    @Test
    void queriesSeeWhatTheyWouldAfterRealWrites() {
        onEach("sandbox_writes", engine -> {
            engine.run(RealData.TABLES);
            try (Sandbox sandbox = Sandbox.on(engine, RealData.protection())) {
                assertThat(RealData.run(sandbox, "TRUNCATE TABLE pages; SELECT * FROM busy")
                                .skipped())
                        .extracting(Skipped::reason)
                        .containsExactly(
                                "the view sandbox_writes.busy would not show what the script wrote to sandbox_writes.pages");
            }
            for (String script : EVERY ? RealData.WRITES : RealData.WRITES.subList(1, 2)) {
                List<List<String>> answers;
                try (Sandbox sandbox = Sandbox.on(engine, RealData.protection())) {
                    answers = RealData.answers(sandbox, RealData.run(sandbox, script));
                }
                assertThat(engine.query("SHOW TABLES").lines()).noneMatch(table -> table.startsWith("hivetune"));
                assertThat(answers).as(script).isEqualTo(RealData.sorted(engine.run(script)));
            }
        });
    }

    @Test
    void rowsAreCompared() {
        onEach("sandbox_rows", engine -> {
            try (Sandbox sandbox = Sandbox.on(engine, RealData.protection())) {
                for (RealData.Rows pair : EVERY ? RealData.PAIRS : List.<RealData.Rows>of()) {
                    assertThat(RealData.compare(sandbox, pair))
                            .as(pair.title())
                            .isInstanceOf(pair.same() ? Agreement.Same.class : Agreement.OtherRows.class);
                }
                assertThat(RealData.compare(sandbox, ROUNDED)).isEqualTo(new Agreement.Same(1));
            }
        });
    }

    @Test
    void theRowsThatDifferAreShown() {
        onEach("sandbox_examples", engine -> {
            DataVerdict verdict = DataVerifier.verify(
                    engine,
                    RealData.protection(),
                    new Source("a", "SELECT explode(array('x', 'x', 'NULL'))"),
                    new Source("b", "SELECT explode(array('x', NULL, 'NULL'))"),
                    work -> {});

            Agreement.Examples examples = ((Agreement.OtherRows)
                            verdict.compared().get(0).agreement())
                    .examples()
                    .orElseThrow();
            assertThat(examples.first().lines()).containsExactly("x");
            assertThat(examples.second().rows()).containsExactly(Collections.singletonList(null));
        });
    }

    @Test
    void theSessionIsLeftAsItWasFound() {
        String fromUrl =
                "?hive.tez.java.opts=-Xloggc:logs/gc;hive.map.aggr=false" + ";hive.stats.column.autogather=true";
        String questions = """
                SET hive.tez.java.opts; SET hive.map.aggr; SET hive.stats.column.autogather;
                SET hive.vectorized.execution.enabled; SELECT current_database()""";
        HiveServer.onEach(server -> {
            try (Engine engine = RemoteEngine.open(RemoteOptions.on(Server.at(server.url() + fromUrl)))) {
                engine.run("CREATE DATABASE sandbox_session");
                List<List<String>> before = RealData.sorted(engine.run(questions));
                try (Sandbox sandbox = Sandbox.on(engine, RealData.protection())) {
                    String script = "SET hive.tez.java.opts=-Xmx1g; SET hive.map.aggr=true; USE sandbox_session";
                    assertThat(RealData.run(sandbox, script).skipped()).isEmpty();
                    sandbox.query(sandbox.start(), "SELECT 1");
                    assertThat(RealData.sorted(engine.run(questions)))
                            .as("for the next script")
                            .startsWith(before.get(0), before.get(1));
                    RealData.run(sandbox, script);
                }
                assertThat(RealData.sorted(engine.run(questions))).isEqualTo(before);
            }
        });
    }

    @Test
    void aScriptDoesNotRunWithAnothersSettingThatHiveCannotUnset() {
        onEach("sandbox_unset", engine -> {
            try (Sandbox sandbox = Sandbox.on(engine, RealData.protection())) {
                String setting = "SET hive.map.aggr=false; SET parquet.column.index.access=true;";
                RealData.run(sandbox, setting + "SET tez.grouping.min-size=1024");

                assertThat(RealData.run(sandbox, "SELECT 1").skipped())
                        .singleElement()
                        .extracting(Skipped::reason, STRING)
                        .contains("cannot unset parquet.column.index.access");
                assertThat(RealData.run(sandbox, setting + "SELECT 1").skipped())
                        .isEmpty();
            }
        });
    }

    private static void onEach(String database, Consumer<Engine> test) {
        HiveServer.onEach(server -> {
            try (Engine engine = RemoteEngine.open(RemoteOptions.on(Server.at(server.url())))) {
                engine.run("CREATE DATABASE %1$s; USE %1$s".formatted(database));
                test.accept(engine);
            }
        });
    }
}
