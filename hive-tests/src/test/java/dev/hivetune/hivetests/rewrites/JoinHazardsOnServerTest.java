package dev.hivetune.hivetests.rewrites;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.hivetests.HiveServer;
import dev.hivetune.hivetests.HiveSession;
import dev.hivetune.hivetests.SparkServer;
import dev.hivetune.hivetests.SqlSession;
import dev.hivetune.hivetests.TestServer;
import dev.hivetune.target.JoinHazards;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each hazard of the rewrites of joins is real: on the server that it names, a correct rewrite gives another answer or fails. */
class JoinHazardsOnServerTest {
    private static final String SETUP = """
            create table t (id int, k string) stored as orc;
            insert into t values (1, 'a'), (2, 'b'), (3, 'f'), (4, 'a'), (1, 'c'), (5, 'd'), (6, 'e'), (7, 'e'), (2, 'z');
            create table former (id int, k string) stored as textfile tblproperties ('bucketing_version' = '1');
            insert into former select id, k from t;
            create table nothing (id int, k string) partitioned by (day string) stored as orc;
            create table huge (id int, n bigint) stored as orc;
            insert into huge values (1, 1), (99, 9223372036854775807), (99, 9223372036854775807);
            """;
    private static final String REDUCERS = "set mapreduce.job.reduces=4;";
    private static final String SHUFFLED = REDUCERS + "set hive.auto.convert.join=false;";

    private record Proof(String hazard, TestServer server, String before, String after) {
        /** The two forms differ in what stands for each {@code ?}. */
        static Proof of(String hazard, TestServer server, String template, String before, String after) {
            return new Proof(hazard, server, template.replace("?", before), template.replace("?", after));
        }
    }

    private static final List<Proof> PROOFS = List.of(
            Proof.of(
                    "JoinOverFinerGroups",
                    HiveServer.HIVE3,
                    REDUCERS
                            + "select distinct a.k, b.k from (select ? id, k from t) a left join (select ? id, k from t) b on a.id = b.id",
                    "",
                    "distinct"),
            Proof.of(
                    "GroupingBetweenJoins",
                    HiveServer.HIVE3,
                    SHUFFLED + "select count(distinct x.k), count(distinct c.k)"
                            + " from (select ? a.id, b.k from former a join former b on a.id = b.id) x join former c on x.id = c.id",
                    "",
                    "distinct"),
            Proof.of(
                    "DistinctOverUnreadTotal",
                    HiveServer.HIVE4,
                    "select 'done' s from (select ? x.u, x.n from (select max(k) u, count(*) n from t) x) w",
                    "distinct",
                    ""),
            Proof.of("RenumberedUnion", HiveServer.HIVE3, "select 1 n union ? select 2 union all select 3", "", "all"),
            Proof.of(
                    "GrandTotalOverNewShuffle",
                    HiveServer.HIVE4,
                    "select a.k, count(distinct b.k) from (select ? id, k from nothing) a left join t b on a.id = b.id group by a.k with rollup",
                    "",
                    "distinct"),
            Proof.of(
                    "FallibleValueBeforeJoin",
                    SparkServer.SPARK4,
                    "select id from (select a.id, max(b.n) n from t a join (select ? id, cast(k as int) n from t) b on a.id = b.id"
                            + " group by a.id) w",
                    "",
                    "distinct"),
            Proof.of(
                    "OverflowBeforeJoin",
                    SparkServer.SPARK4,
                    "select sum(h.n) s from t join ? h on t.id = h.id",
                    "huge",
                    "(select id, sum(n) n from huge group by id)"));

    @Test
    void everyHazardHasAProof() {
        assertThat(Stream.concat(JoinHazards.HIVE.stream(), JoinHazards.SPARK.stream()))
                .map(hazard -> hazard.getClass().getSimpleName())
                .containsExactlyInAnyOrderElementsOf(
                        PROOFS.stream().map(Proof::hazard).toList());
    }

    @Test
    void theServerGivesAnotherAnswerOrFails() {
        TestServer.onEach(PROOFS.stream().map(Proof::server).distinct().toList(), server -> {
            try (SqlSession session = server.connect()) {
                session.run("create database join_hazards; use join_hazards;" + SETUP);
            }
            assertThat(PROOFS)
                    .filteredOn(proof -> proof.server() == server && !differs(proof))
                    .extracting(Proof::hazard)
                    .isEmpty();
        });
    }

    private static boolean differs(Proof proof) {
        HiveSession.Answer before = answer(proof.server(), proof.before());
        try {
            return !answer(proof.server(), proof.after()).equals(before);
        } catch (AssertionError failure) {
            // A mistake in the test's own SQL proves nothing.
            return Stream.of("overflow", "CAST_INVALID_INPUT").anyMatch(String.valueOf(failure.getCause())::contains);
        }
    }

    private static HiveSession.Answer answer(TestServer server, String script) {
        try (SqlSession session = server.connect()) {
            return session.run("use join_hazards;" + script).get(0).sorted();
        }
    }
}
