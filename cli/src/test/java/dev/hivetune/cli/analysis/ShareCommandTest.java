package dev.hivetune.cli.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.cli.Invocation;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShareCommandTest {
    private static final String DDL = """
            create table t (k int, x int, y int, day string);
            create table u (k int, x int, z int);
            """;
    private static final String TOTALS = "select k, sum(x) as total from t where day = '1' and y > 0 group by k";

    @TempDir
    Path folder;

    @BeforeEach
    void writeSchema() throws IOException {
        write("ddl.hql", DDL);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            select * from (SELECT SUM(T.x) amount, (T.k) FROM default.t T WHERE 0 = 0 GROUP BY T.k) s | select k, sum(x) total from t where 0 = 0 group by k
            with c as (select k, x from t), d as (select k, max(x) m from c group by k) select m from d | select k, max(v) m from (select x v, k from t) s group by k
            select k, count(*) n from t where y = 1 and '1' = day group by k | select k, count(*) n from t where day = '1' and y = 1 group by k
            use other; select 1 from default.u where k in (select max(k) k from default.t) | select max(k) m from t
            """)
    void findsTheSameWorkInAnotherSpelling(String one, String other) throws IOException {
        assertThat(share(one, other).out()).startsWith("== 1. The same query of default.t, in 2 jobs");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            select k, sum(x) s from t where day = 'a' group by k | select k, sum(x) s from t where day = 'A' group by k
            select k, sum(x) s from t group by k | select k, sum(y) s from t group by k
            select k, sum(x) s from t group by k | select k, sum(x) s from t group by k having sum(x) > 0
            select k, sum(x - y) s from t group by k | select k, sum(y - x) s from t group by k
            select max(a) m from (select x a, y b from t) s | select max(a) m from (select y a, x b from t) s
            select max(x) m from t | use other; select max(x) m from t
            select rank() over (order by x) r from t | select rank() over (order by x desc) r from t
            select sum(x) over (partition by k order by y) r from t | select sum(x) over (partition by k, y) r from t
            select max(t.x) m from t join u on t.k = u.k | select max(t.x) m from t left join u on t.k = u.k
            select max(z) m from t join u on t.k = u.k where day = '20260101' | select min(z) m from t join u on t.k = u.k where day = '20260102'
            set hivevar:d=1; select max(x) m from t where day = '${d}' | set hivevar:d=2; select max(x) m from t where day = '${d}'
            set hive.local.time.zone=UTC; select max(x) m from t | select max(x) m from t
            select max(x) m from t | insert into t select * from t; select max(x) m from t
            select max(x) m from t | create temporary table t (x int); select max(x) m from t
            insert overwrite table o select max(x) from t | insert overwrite table o select max(x) from t
            """)
    void keepsApartWhatOnlyLooksAlike(String one, String other) throws IOException {
        Invocation run = share(one, other);

        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("No work to share").doesNotContain("not read", "hivetune:");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            select max(x) m from t where rand() < 0.5
            select max(own_function(x)) m from t
            select max(x) m from t where day < current_timestamp()
            select max(x) m from (select x from t limit 5) s
            select max(x) m from t where ${condition}
            select max(x) m from ${table}
            select k, max(x) m from t group by k order by m
            select 1 from u where exists (select max(x) m from t where t.k = u.k group by y) limit 1
            """)
    void leavesWhatAnotherJobCouldNotCompute(String query) throws IOException {
        assertThat(share(query, query).out()).isEmpty();
    }

    @Test
    void theJobsGiveTheSameRowsWithThePlanAppliedAndNotBefore() throws Exception {
        write(
                "one.hql",
                "select a.y, sum(b.x) as total\r\nfrom t a join u b on a.k = b.k\r\nwhere a.y > 0 and (b.z = 1 or b.z = 2)\r\ngroup by a.y;\r\n");
        write("two.hql", "select max(u.x), min(t.x) from t join u on u.k = t.k where y > 0;\n");
        write(
                "three.hql",
                "select l.x, r.x, count(*) n from t l join u r on l.k = r.k where l.y > 0 and r.z = 3 group by l.x, r.x;\n");
        run("-e", DDL + """
                insert into t values (1, 10, 1, 'a'), (2, 20, 1, 'a'), (3, 30, 0, 'a'), (null, 40, 2, 'a');
                insert into u values (1, 5, 1), (1, 6, 3), (2, 7, 2), (3, 8, 1);""");
        List<String> before = answers();
        String original = Files.readString(folder.resolve("two.hql"));

        String plan = Invocation.of(folder, "share", ".").out();

        assertThat(plan).startsWith("== 1. The same join of default.t, default.u, in 3 jobs");
        assertThat(folder.resolve("two.hql")).hasContent(original);
        run("-e", plan.substring(plan.indexOf("DROP TABLE"), plan.indexOf("The readers:")));
        write("plan.txt", plan);
        assertThat(gitApply("plan.txt")).isZero();
        run("-e", "drop table t; drop table u");
        assertThat(answers()).isEqualTo(before).noneMatch(String::isBlank);
    }

    @Test
    void theInputsWritersComeFirstAndAJobThatFeedsThemIsNoReader() throws IOException {
        write("load.hql", "insert overwrite table t select k, x, z, '1' from u;");
        write("feeds.hql", "insert overwrite table u select k, total, 1 from (" + TOTALS + ") s;");

        assertThat(share(TOTALS, TOTALS).out())
                .contains("1. ./load.hql:1\n", "2. the new job, on Hive\n", "3. ./one.hql:1, ./two.hql:1\n")
                .doesNotContain("feeds.hql");
    }

    @Test
    void aShellScriptGetsAPatchUnderItsOwnQuotingAndKeepsItsSecrets() throws IOException {
        String query = "select k as \\`date\\`, sum(x) s from t where day = '$day' group by k";
        write("one.sh", "day=$1\nPASSWORD=hunter2secret\nhive -e \"" + query + "\"\n");
        write("two.sh", "day=$1\nhive -e \"" + query + "\"\n");

        assertThat(Invocation.of(folder, "share", ".").out())
                .contains("with the same ${day} as every reader", "+hive -e \"SELECT \\`date\\`, s\n")
                .doesNotContain("hunter2secret");
    }

    @Test
    void theLargerSavingComesFirst() throws IOException {
        for (String name : List.of("a.hql", "b.hql", "c.hql", "d.hql")) {
            write(name, "select max(z) m from u;");
        }
        write("one.hql", "select min(z) m from u;");
        write("two.hql", "select min(z) m from u;");

        Invocation run = Invocation.of(folder, "share", ".", "--top", "1");

        assertThat(run.out()).contains("in 4 jobs").doesNotContain("one.hql");
        assertThat(run.err()).contains("1 table to share; raise --top to verify and list up to 1 more");
    }

    @Test
    void aCteIsNotSharedAgainBesideTheQueryThatReadsIt() throws IOException {
        String query = "with c as (" + TOTALS + ") select max(total) m from c";

        Invocation run = share(query, query);

        assertThat(run.out()).contains("AS\nWITH c as (" + TOTALS + ")\nselect max(total) m from c;");
        assertThat(run.err()).contains("1 table to share.");
    }

    @Test
    void aPlanThatCannotBeVerifiedIsNotPrinted() throws IOException {
        write("three.hql", "select min(t.y) m from t join u on t.k = u.k where z = 1;");
        write("four.hql", "select sum(t.y) m from t join u on t.k = u.k where z = 1;");

        String plan = share(
                        "select transform (t.y) using 'cat' as a from t join u on t.k = u.k where z = 1",
                        "select max(t.y) m from t join u on t.k = u.k where z = 1")
                .out();

        assertThat(plan).contains("left alone", "could not be verified").doesNotContain("CREATE TABLE");
    }

    @Test
    void noSecretIsInAPlanOrInTheReasonAgainstOne() throws IOException {
        String queries = "select max(x) m from t where day rlike 'Otter77x(';\n"
                + "select min(x) m from v where password = 'otters'";

        assertThat(share(queries, queries).out())
                .contains("could not be verified", "password = '•••'", "copy what ••• hides from ./one.hql:2")
                .doesNotContainIgnoringCase("otter");
    }

    @Test
    void aPatchAppliesToAFileInAnotherFolderAndEncoding() throws Exception {
        Charset chinese = Charset.forName("GB18030");
        write("hivetune.toml", "[encodings]\n'one.hql' = 'GB18030'\n");
        Files.writeString(folder.resolve("one.hql"), "-- 访客\n" + TOTALS + ";\n", chinese);
        write("two.hql", "-- 访客\n" + TOTALS + ";\n");

        Invocation run = Invocation.of(Files.createDirectory(folder.resolve("elsewhere")), "share", "..");

        Files.write(folder.resolve("plan.txt"), run.outBytes().toByteArray());
        assertThat(gitApply("plan.txt")).isZero();
        assertThat(folder.resolve("one.hql")).content(chinese).contains("访客", "shared_t_");
        assertThat(folder.resolve("two.hql")).content(StandardCharsets.UTF_8).contains("访客", "shared_t_");
    }

    private int gitApply(String patch) throws IOException, InterruptedException {
        return new ProcessBuilder("git", "apply", patch)
                .directory(folder.toFile())
                .start()
                .waitFor();
    }

    private Invocation share(String one, String other) throws IOException {
        write("one.hql", one + ";\n");
        write("two.hql", other + ";\n");
        return Invocation.of(folder, "share", ".");
    }

    private List<String> answers() {
        return Stream.of("one.hql", "two.hql", "three.hql")
                .map(job -> run("-f", job))
                .toList();
    }

    private String run(String option, String script) {
        Invocation run = Invocation.of(
                folder, "run", "--warehouse", ".warehouse", "--silent", "--outputformat=tsv2", option, script);
        assertThat(run.exitCode()).as(run.err()).isZero();
        return run.out();
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }
}
