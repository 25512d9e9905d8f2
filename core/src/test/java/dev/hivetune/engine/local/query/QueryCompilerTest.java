package dev.hivetune.engine.local.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.catalog.Target;
import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.engine.local.duck.PreparedQuery;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.Source;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryCompilerTest {
    private static DuckSession session;
    private TablesInMemory tables;

    /** A user's function, which counts its calls. */
    @SuppressWarnings("deprecation")
    public static final class Shout extends UDF {
        static final AtomicInteger CALLS = new AtomicInteger();

        public String evaluate(String text) {
            CALLS.incrementAndGet();
            return text == null ? "silence" : text + "!";
        }
    }

    @BeforeAll
    static void open() {
        session = TablesInMemory.newSession();
    }

    @AfterAll
    static void close() {
        session.close();
    }

    @BeforeEach
    void createTables() {
        tables = tables(Target.HIVE4, true);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            select nope from t                                   | nope              | there is no column nope
            select k from t, t u                                 | k                 | more than one column is called k
            select * from missing                                | missing           | there is no table default.missing
            select x.* from t                                    | x.*               | there is no table x
            select frobnicate(k) from t                          | frobnicate        | there is no function frobnicate
            select 1 + length(k, k) from t                       | length(k, k)      | length:
            select s, count(*) from t group by k                 | s                 | neither in GROUP BY
            select k from t where sum(k) > 1                     | sum(k)            | is not allowed here
            select k from t where rank() over () = 1             | rank() over ()    | is not allowed here
            select transform(k) using 'cat' from t               | select transform(k) using 'cat' | TRANSFORM is not supported
            select k from t union select s from t                | select s from t   | int on one side and string on the other
            select k from t tablesample(10 percent)              | tablesample(10 percent) | TABLESAMPLE
            select k, explode(array(1)) from t                   | explode(array(1)) | use LATERAL VIEW
            select k from t order by 2                           | 2                 | no column 2
            select distinct k from t order by s                  | s                 | only selected columns
            select date '2020-13-01'                             | date '2020-13-01' | not a valid date
            select if(k > 1, cast(s as char(2)), 1) from t | if(k > 1, cast(s as char(2)), 1) | a char and a constant number
            select row__id from t                                | row__id           | virtual column
            select k from t group by k, (k) with rollup          | (k)               | repeated key
            select k from t where k in (select k, s from t)      | k in (select k, s from t) | one column
            create view v as select nope from t; select * from v | v                 | in the view v: there is no column nope
            create temporary macro m(x int) m(x); select m(1)    | m(1)              | in the macro m: there is no function m
            """)
    void refusalsPointAtTheConstruct(String script, String construct, String reason) {
        assertThatThrownBy(() -> tables.run(script)).isInstanceOfSatisfying(Refusal.class, refusal -> {
            assertThat(new Source("test", script).text(refusal.problem().span()))
                    .isEqualTo(construct);
            assertThat(refusal).hasMessageContaining(reason);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            select * from p where day = '2'                                                     | 2
            select * from p where substr(day, 1, 1) > 1 and k = 1                               | 2 3
            select * from p where (day = '1' and k = 1) or (day = '3' and k = 2)                | 1 3
            select * from p where day = '1' or k = 2                                            | 1 2 3
            select * from p where day = '1' or rand() < 2                                       | 1 2 3
            select * from (select day d, count(*) from p group by day) x where d = '1'          | 1
            select * from (select day, count(*) from p group by day with rollup) x where day is null | 1 2 3
            select * from (select * from p limit 1) x where day = '1'                           | 1 2 3
            select * from (select *, rank() over (partition by day order by k) from p) x where day = '1' | 1
            select * from (select *, rank() over (order by k) from p) x where day = '1'         | 1 2 3
            select * from (select day from p union all select s from t) x where day = '3'       | 3
            select * from t join p on t.s = p.day where t.s = '2'                               | 2
            select * from t left join p on t.k = p.k and p.day = '1'                            | 1
            select * from t left join p on t.k = p.k where p.day = '1'                          | 1
            select * from t left join p on t.k = p.k where p.day is null                        | 1 2 3
            select * from p left join t on t.k = p.k and p.day = '1'                            | 1 2 3
            select * from t full join p on t.k = p.k and p.day = '1'                            | 1 2 3
            select * from p left anti join t on t.k = p.k and p.day = '1'                       | 1 2 3
            """)
    void scansSkipOnlyPartitionsThatCannotMatter(String query, String days) {
        tables.compile(query);
        TableSource.Scan scan = tables.scans.stream()
                .filter(read -> read.table().name().equals("p"))
                .findFirst()
                .orElseThrow();
        assertThat(Stream.of("1", "2", "3")
                        .filter(day -> scan.mayMatch().test(List.of(day)))
                        .collect(joining(" ")))
                .isEqualTo(days);
    }

    @Test
    void scansAskOnlyForTheColumnsInUse() {
        tables.compile("select k from (select *, upper(s) from t) x");
        assertThat(tables.scans.get(0).columns())
                .extracting(TableSource.ScanColumn::name)
                .containsExactly("k");
    }

    @Test
    void theTargetDecidesWhereNullsSort() {
        assertThat(tables.run("select k from t order by k")).containsExactly("1", "2", "NULL");
        assertThat(tables(Target.HIVE2, true).run("select k from t order by k")).containsExactly("NULL", "1", "2");
    }

    @Test
    void theClockIsTheEnvironments() {
        assertThat(tables.run("select current_date, current_timestamp, unix_timestamp()"))
                .containsExactly("2024-02-29\t2024-02-29 12:34:56.789\t1709210096");
    }

    @Test
    void aUsersFunctionMayHideABuiltInOne() {
        assertThat(tables.run(
                        "create temporary function upper as '" + Shout.class.getName() + "'; select upper(s) from t"))
                .containsExactly("a!", "b!", "silence");
    }

    @Test
    void withoutUserCodeNothingOfTheUsersRuns() {
        TablesInMemory sealed = tables(Target.HIVE4, false);
        Shout.CALLS.set(0);
        String query = "select shout('x'), shout(s), unheard_of(k), reflect('" + Shout.class.getName()
                + "', 'evaluate', 'x') from t";
        List<String> rows = sealed.run("create temporary function shout as '" + Shout.class.getName() + "';" + query);
        assertThat(rows).hasSize(3).doesNotHaveDuplicates().isEqualTo(sealed.run(query));
        assertThat(Shout.CALLS).hasValue(0);
    }

    @Test
    void aFailureInHivesClassSurfacesOnlyIfARowReachesIt() {
        assertThat(tables.run("select if(k > 5, assert_true(false), 0) from t where k = 1"))
                .containsExactly("0");
        assertThatThrownBy(() -> tables.run("select assert_true(k = 1) from t"))
                .isInstanceOf(HiveFailure.class)
                .hasMessageContaining("assert_true failed");
    }

    @Test
    void aPreparedQuerySeesTheTablesAsTheyAreNow() {
        CompiledQuery compiled = tables.compile("select count(*), max(k) from t where k > 2");
        try (PreparedQuery query = session.prepare(compiled.sql(), compiled.types())) {
            assertThat(query.rows()).containsExactly(Arrays.asList(0L, null));
            tables.run("insert into t values (7, 'x')");
            assertThat(query.rows()).containsExactly(List.of(1L, 7));
        }
    }

    @Test
    void aSeededRandGoesOnFromOneChunkToTheNext() {
        assertThat(tables.run("select count(distinct rand(1)) from (select explode(split(space(9999), ' '))) x"))
                .containsExactly("10000");
    }

    @Test
    void aDecimalSumThatOverflowsIsNull() {
        assertThat(
                        tables.run(
                                "select sum(cast(concat(k + 7, repeat('0', 37)) as decimal(38,0))), sum(cast(k as decimal(38,0))) from t"))
                .containsExactly("NULL\t3");
    }

    @Test
    void longChainsCompile() {
        String sum = String.join(" + ", Collections.nCopies(100, "k"));
        String list = IntStream.range(2, 5000).mapToObj(String::valueOf).collect(joining(", "));
        String nested = "substr(lower(".repeat(20) + "s" + "), 1, 5)".repeat(20);
        assertThat(tables.run("select " + sum + ", " + nested + " from t where k in (" + list + ")"))
                .containsExactly("200\tb");
    }

    @Test
    void explainNamesTheCallsThatGoThroughHive() {
        assertThat(tables.compile("select soundex(reverse(s)), lower(s), k + 1 from t")
                        .explanation())
                .anyMatch(line -> line.contains("lower(s_2)"))
                .anyMatch(line -> line.endsWith(": soundex(reverse(string))"))
                .anyMatch(line -> line.endsWith(": lower(string), for unusual values only"));
        assertThat(tables.compile("select k + 1 from t").hiveCalls()).isEmpty();
    }

    private static TablesInMemory tables(Target target, boolean runsUserCode) {
        TablesInMemory tables = new TablesInMemory(session, target, runsUserCode);
        tables.run("""
                create table t (k int, s string);
                insert into t values (1, 'a'), (2, 'b'), (null, null);
                create table p (k int) partitioned by (day string)""");
        return tables;
    }
}
