package dev.hivetune.hivetests.rewrites;

import static dev.hivetune.hivetests.SparkServer.SPARK4;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Spark's hazards are real: a rewrite that is correct SQL gives another answer or fails. */
class HazardsOnSparkTest {
    private static final String SETUP = """
            create table t (id int, k string) stored as orc;
            insert into t values (1, '1'), (2, 'b'), (3, 'f');
            create table huge (id int, n bigint) stored as orc;
            insert into huge values (1, 1), (99, 9223372036854775807), (99, 9223372036854775807);
            """;

    private static final List<HazardProof> PROOFS = List.of(
            HazardProof.of(
                    "FallibleValueBeforeJoin",
                    SPARK4,
                    "select id from (select a.id, max(b.n) n from t a join (select ? id, cast(k as int) n from t) b on a.id = b.id"
                            + " group by a.id) w",
                    "",
                    "distinct"),
            HazardProof.of(
                    "OverflowBeforeJoin",
                    SPARK4,
                    "select sum(h.n) s from t join ? h on t.id = h.id",
                    "huge",
                    "(select id, sum(n) n from huge group by id)"),
            HazardProof.of(
                    "FallibleArgumentBelowFilter",
                    SPARK4,
                    "select id, ? group by id with cube having id = 1",
                    "max(cast(k as int)) m from t",
                    "max(m) m from (select id, max(cast(k as int)) m from t group by id) g"),
            HazardProof.of(
                    "PrunedDistinctArgument",
                    SPARK4,
                    "select n from (select ?) w",
                    "count(*) n, count(distinct cast(k as int)) d from t group by id with cube",
                    "sum(n) n, count(distinct v) d from (select id, cast(k as int) v, count(*) n from t group by id, cast(k as int)) g"
                            + " group by id with cube"));

    @Test
    void theServerGivesAnotherAnswerOrFails() {
        HazardProof.assertAllHold(
                PROOFS,
                SETUP,
                failure -> Stream.of("overflow", "CAST_INVALID_INPUT")
                        .anyMatch(String.valueOf(failure.getCause())::contains));
    }
}
