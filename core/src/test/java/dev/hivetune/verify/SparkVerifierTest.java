package dev.hivetune.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.verify.table.AssumedTypes;
import dev.hivetune.verify.table.Schema;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparkVerifierTest {
    private static final Verifier VERIFIER = new Verifier();
    private static final String SCHEMA = """
            create table t (a int, b int, s string, xs array<int>) using orc;
            create table u (a int, s string);
            """;

    @AfterAll
    static void close() {
        VERIFIER.close();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '"', textBlock = """
            select a from (select a from t) | select a from t
            select a + 1, count(*) from t group by 1 | select a + 1 as k, count(*) from t group by k
            select a + 1 as k, k * 2 from t | select a + 1, (a + 1) * 2 from t
            select count(*) filter (where a > 1), sum(distinct b) filter (where a > 1) from t | select count_if(a > 1), sum(distinct if(a > 1, b, null)) from t
            select a, count(*) from t group by rollup(a) | select a, count(*) from t group by a union all select null, count(*) from t having count(*) > 0
            select a from t group by a grouping sets (a, a) | select a from t group by a union all select a from t group by a
            select a from t order by a | select a from t order by a nulls first
            select grouping(a), grouping_id() from t group by cube(a) | select cast(null as tinyint), grouping__id from t where false group by cube(a) union all select grouping(a), grouping__id from t group by cube(a)
            select greatest(a, b) from t where a > 1 | select g from (select greatest(a, b) g, a from t) where a > 1
            with v (select a from u), u as (select 1 as a) select a from v | select a from u
            create temporary view v as select a from t; select a from v | select a from t
            """)
    void followsSparksStructure(String first, String second) {
        assertThat(verify(first, second)).isInstanceOf(Verdict.NoDifferenceFound.class);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '"', textBlock = """
            select t.a from t left join u on t.a = u.a | select t.a from t join u on t.a = u.a
            select substr(t.s, 1, 2) from t left join u on t.a = u.a | select substr(t.s, 1, 2) from t join u on t.a = u.a
            select count(*) filter (where a > 1) from t | select count(*) from t
            select a, count(*) from t group by rollup(a) | select a, count(*) from t group by a union all select null, count(*) from t
            select a from t group by a grouping sets (a, a) | select a from t group by a
            select a from t order by a | select a from t order by a nulls last
            """)
    void aDifferenceInStructureIsOne(String first, String second) {
        assertThat(verify(first, second)).isInstanceOf(Verdict.Different.class);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '"', textBlock = """
            select greatest(a, b) from t | select if(a > b, a, if(a <= b, b, null)) from t | greatest()
            select greatest(a, 0) from t | select coalesce(greatest(a, 0), 0) from t | greatest()
            select a from t where greatest(a, b) > 0 | select a from t where greatest(a, b) > 0 and a is not null | greatest()
            select a from t where s = a | select a from t where cast(s as double) = a | string and int
            select cast(s as int) from t | select cast(cast(s as double) as int) from t | a cast from string to int
            select any_value(a) from t | select any_value(a) from (select distinct a from t) | any_value()
            select transform(xs, x -> x + 1) from t | select transform(xs, y -> 1 + y) from t | transform()
            """)
    void isUndecidedWhereSparkMayNotBeHive(String first, String second, String cause) {
        assertThat(verify(first, second))
                .isInstanceOfSatisfying(
                        Verdict.Undecided.class,
                        verdict -> assertThat(verdict.cause()).contains(cause, "Spark"));
    }

    @Test
    void theCounterexampleHasNoTemporaryTable() {
        assertThat(((Verdict.Different) verify("select a from u", "select a from u where a is not null")).asHiveQl())
                .contains("CREATE TABLE `u` USING orc AS\nSELECT CAST(NULL AS int) AS `a`");
    }

    private static Verdict verify(String first, String second) {
        Schema schema =
                Schema.of(List.of(ScriptParser.parse(new Source("schema", SCHEMA))), Settings.of(Target.SPARK3));
        return VERIFIER.verify(
                new Source("a", first),
                new Source("b", second),
                schema,
                new SearchOptions(1, 90, Duration.ofMinutes(2), AssumedTypes.NATURAL, Set.of()));
    }
}
