package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Target;
import dev.hivetune.optimize.Options;
import dev.hivetune.optimize.Ungated;
import dev.hivetune.syntax.Source;
import dev.hivetune.testing.Samples;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads EXPLAIN: settings and made-up keys gain nothing if Hive plans the join as before. */
class JoinPlanTest {
    private static final String USE = "use join_plans; set hive.explain.user=false;\n";

    @BeforeAll
    static void createTables() {
        HiveServer.onEach(server -> {
            try (HiveSession session = server.connect()) {
                session.run("create database join_plans; " + USE + """
                        create table clicks (cookie string, member string, host string, page string, product int);
                        create table channels (host string, title string);
                        create table members (id string, city string);
                        create table pages (page string, owner string);
                        create table products (id int, label string);
                        """);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/*+ MAPJOIN(c) */"})
    void aSmallTableGetsAMapJoinAndTheNextStatementDoesNot(String hint) {
        String query = "select " + hint + " k.cookie, c.title from channels c join clicks k on c.host = k.host;\n";
        String script = "set hive.auto.convert.join=false;\n" + query;
        HiveServer.onEach(server -> {
            List<String> plans = plans(server, optimized(server, script) + query);
            assertThat(plans.get(0)).as("rewritten, on %s", server).contains("Map Join Operator");
            assertThat(plans.get(1)).as("after it, on %s", server).doesNotContain("Map Join Operator");
        });
    }

    @Test
    void aRaisedLimitIsBackAtItsDefaultAfterwards() {
        HiveServer.onEach(server -> {
            String show = "set hive.mapjoin.smalltable.filesize; set hive.auto.convert.join.noconditionaltask.size;\n";
            String rewritten = optimized(server, "select p.label from clicks k join products p on k.product = p.id;\n");
            assertThat(rewritten).startsWith("set ");
            List<String> answers = plans(server, show + rewritten + show);
            assertThat(answers.subList(3, 5)).isEqualTo(answers.subList(0, 2));
        });
    }

    @Test
    void theSaltIsPartOfTheShuffleKey() {
        String script =
                "set hive.auto.convert.join=false;\nselect p.owner from clicks k join pages p on k.page = p.page;";
        HiveServer.onEach(server -> assertThat(
                        plans(server, optimized(server, script)).get(0))
                .containsPattern("Map-reduce partition columns: .*\\(type: string\\), .*\\(type: int\\)"));
    }

    private static String optimized(HiveServer server, String script) {
        Options options = Options.of(Target.valueOf(server.name())).withStatistics(Samples.statistics("shop"));
        return Ungated.optimizer(options).optimize(new Source("query", script)).text();
    }

    private static List<String> plans(HiveServer server, String script) {
        try (HiveSession session = server.connect()) {
            return session.run(USE + script.replaceAll("(?m)^select", "explain select")).stream()
                    .map(answer -> String.join("\n", answer.rows()))
                    .toList();
        }
    }
}
