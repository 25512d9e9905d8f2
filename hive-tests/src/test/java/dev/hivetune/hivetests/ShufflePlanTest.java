package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Target;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.optimize.Options;
import dev.hivetune.optimize.Ungated;
import dev.hivetune.syntax.Source;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads EXPLAIN: a rewrite gains nothing if Hive folds its two groupings back into one shuffle. */
class ShufflePlanTest {
    private static final Pattern FIRST_SHUFFLE = Pattern.compile(
            "key expressions: (.*)(?:\\n.*sort order: .*)+(?:\\n *Map-reduce partition columns: (.*))?");

    @BeforeAll
    static void createTable() {
        HiveServer.onEach(server -> {
            try (HiveSession session = server.connect()) {
                session.run(
                        "create database plans; create table plans.log (site string, area string, visitor string, ip string, ms int);"
                                + "create table plans.daily (visitor string, ip string) partitioned by (day string);"
                                + "alter table plans.daily add partition (day = 'd1') partition (day = 'd2')");
            }
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select site, count(distinct visitor) from plans.log group by site",
                "select site, count(distinct visitor), count(distinct ip) from plans.log group by site",
                "select site, count(*), count(distinct visitor), count(distinct if(ms > 1, visitor, null)) from plans.log group by site",
                "select site, count(*), count(distinct visitor), count(distinct ip) from plans.log group by site",
                "select site, count(*), count(distinct visitor) from plans.log where site = 'a' group by site",
                "select site, area, count(distinct visitor) from plans.log where site = 'a' group by site, area"
            })
    void theFirstShuffleSpreadsRowsByTheDistinctArgument(String query) {
        HiveServer.onEach(server -> {
            Target target = Target.valueOf(server.name());
            String rewritten = Ungated.optimizer(Options.of(target))
                    .optimize(new Source("query", query))
                    .text();
            try (HiveSession session = server.connect()) {
                assertThat(spreads(session, query))
                        .as("as written, on %s", server)
                        .isFalse();
                assertThat(spreads(session, rewritten))
                        .as("rewritten, on %s", server)
                        .isTrue();
            }
        });
    }

    /** The strategy is named, since on MapReduce only statistics can tell whether the second set pays. */
    @Test
    void aSetOfItsOwnForAnAverageKeepsTheRowsSpread() {
        String query = "select site, area, avg(ms), count(distinct visitor) from plans.log group by site, area";
        HiveServer.onEach(server -> {
            try (HiveSession session = server.connect()) {
                assertThat(spreads(session, query)).isFalse();
                assertThat(spreads(session, rewritten(query, server, "dedup-first")))
                        .isTrue();
            }
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select count(distinct visitor), sum(ms) from plans.log",
                "select count(distinct visitor), count(distinct ip) from plans.log",
                "set hive.optimize.reducededuplication=false; select site, count(distinct visitor), count(distinct ip) from plans.log group by site"
            })
    void hive4SpreadsWhatIsLeftAloneForThatReason(String query) {
        Optimized result = Ungated.optimizer(Options.of(Target.HIVE4)).optimize(new Source("query", query));
        assertThat(result.leftAlone().get(0).reason()).contains("already spreads");
        try (HiveSession session = HiveServer.HIVE4.connect()) {
            assertThat(spreads(session, query)).isTrue();
        }
    }

    @Test
    void theBranchesOfAUnionKeepTheirOwnScansAndShuffles() {
        String query =
                "select site, count(*), count(distinct visitor), count(distinct ip) from plans.log group by site";
        HiveServer.onEach(server -> {
            try (HiveSession session = server.connect()) {
                String plan = plan(session, rewritten(query, server, "union-all"));
                assertThat(plan).containsPattern("(?s)alias: log.*alias: log");
                assertThat(FIRST_SHUFFLE
                                .matcher(plan)
                                .results()
                                .filter(shuffle -> shuffle.group(1).contains(",")))
                        .hasSize(2)
                        .allMatch(shuffle -> shuffle.group(1).equals(shuffle.group(2)));
            }
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"dedup-first", "grouping-sets", "union-all"})
    void anOuterFilterOnAKeyStillPrunesPartitions(String strategy) {
        String query =
                "select * from (select day, count(*) n, count(distinct visitor) v, count(distinct ip) i from plans.daily group by day) t where day = 'd1'";
        HiveServer.onEach(server -> {
            try (HiveSession session = server.connect()) {
                assertThat(session.run("explain dependency " + rewritten(query, server, strategy))
                                .get(0)
                                .rows()
                                .get(0))
                        .contains("day=d1")
                        .doesNotContain("day=d2");
            }
        });
    }

    private static String rewritten(String query, HiveServer server, String strategy) {
        Optimized result = Ungated.optimizer(Options.of(Target.valueOf(server.name()))
                        .withStrategies(Map.of("distinct-bottleneck", strategy)))
                .optimize(new Source("query", query));
        assertThat(result.isChanged()).isTrue();
        return result.text();
    }

    private static String plan(HiveSession session, String script) {
        String explained = "set hive.explain.user=false;" + script.replaceFirst("select", "explain select");
        return String.join("\n", session.run(explained).get(0).rows());
    }

    /** Whether the first shuffle deals rows out by all that it sorts them by, the distinct arguments included. */
    private static boolean spreads(HiveSession session, String script) {
        Matcher shuffle = FIRST_SHUFFLE.matcher(plan(session, script));
        assertThat(shuffle.find()).isTrue();
        return shuffle.group(1).equals(shuffle.group(2));
    }
}
