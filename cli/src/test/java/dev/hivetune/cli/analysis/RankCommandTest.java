package dev.hivetune.cli.analysis;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.gson.Gson;
import dev.hivetune.cli.Invocation;
import dev.hivetune.report.RankedJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RankCommandTest {
    private static final String COPY = "insert overwrite table copy select a from web.small;\n";
    private static final String CUBE = """
            -- a report
            select site, page, day, count(distinct if(paid, visitor, null)) payers, count(distinct visitor) visitors
            from web.small
            group by site, page, day with cube;
            """;

    @TempDir
    Path folder;

    @Test
    void withoutStatisticsTheJobsAreRankedByShape() throws IOException {
        write("a-copy.hql", COPY);
        write("b-cube.hql", COPY + CUBE);
        write("c-ddl.hql", "create table web.other (a int); create view v as select * from web.other; select 1;");

        Invocation run = Invocation.of(folder, "rank", ".");

        assertThat(run.exitCode()).isZero();
        assertThat(run.out())
                .startsWith("2 jobs, by shape.")
                .containsSubsequence(
                        "1. ./b-cube.hql:3: ",
                        "2 queries on Hive",
                        "why:  an aggregation with 8 grouping sets and 2 distinct counts (line 3)",
                        "× shorter wait, by rewriting distinct-bottleneck",
                        "run:  hivetune optimize ./b-cube.hql --diff --context .\n",
                        "2. ./a-copy.hql:1: ",
                        "why:  a scan of web.small in full (line 1)",
                        "gain: no rewrite applies\n")
                .containsOnlyOnce("hivetune stats")
                .endsWith("  hivetune stats web.small -o statistics.json -u URL\n");
    }

    @Test
    void statisticsOutweighShapeAndSayWhatTheyLack() throws IOException {
        write(
                "statistics.json",
                "{\"version\": 1, \"tables\": [" + table("small", 1000) + "," + table("big", 5e9) + "]}");
        write("cube.hql", CUBE);
        write("scan.hql", "select a from web.big;");
        write("partly.hql", "select l.x from web.big b join web.lookup l on b.a = l.a;");
        write("unknown.hql", CUBE.replace("small", "elsewhere"));

        assertThat(jobs("--stats", "statistics.json"))
                .extracting(RankedJob::file, RankedJob::basis)
                .containsExactly(
                        tuple("./partly.hql", "statistics"),
                        tuple("./scan.hql", "statistics"),
                        tuple("./cube.hql", "statistics"),
                        tuple("./unknown.hql", "shape"));
        assertThat(Invocation.of(folder, "rank", ".", "--stats", "statistics.json")
                        .out())
                .containsSubsequence(
                        "3 jobs, by estimated rows",
                        "./partly.hql:1: at least ",
                        "./scan.hql:1: 5 billion rows",
                        "1 job, by shape",
                        "--context . --stats statistics.json\n",
                        "hivetune stats web.big web.elsewhere web.lookup web.small ");
    }

    @Test
    void guessesAboutAChainOfJoinsDoNotMultiply() throws IOException {
        write(
                "chain.hql",
                IntStream.range(0, 4)
                        .mapToObj(i -> " left join t t" + i + " on t.k = t" + i + ".k")
                        .collect(joining("", "select t.k, t0.v, t1.v, t2.v, t3.v from t", ";")));
        write("cube.hql", CUBE.replace("day with", "day, b, c, d, e with"));

        assertThat(jobs()).extracting(RankedJob::file).containsExactly("./cube.hql", "./chain.hql");
    }

    @Test
    void aStatementCountsOnceHoweverManyBranchesRunItAndACteOnceForEachReader() throws IOException {
        write("once.hql", COPY);
        write(
                "branches.sh",
                "a=\"" + COPY + "\"\ncase $1 in a) hive -e \"$a\";; all) hive -e \"set x=1; $a\";; esac\n");
        write(
                "doubling.hql",
                IntStream.range(0, 30)
                        .mapToObj(
                                i -> ", c%d as (select a from c%d union all select a from c%d)".formatted(i + 1, i, i))
                        .collect(joining("", "with c0 as (select a from t)", " select a from c30;")));

        List<RankedJob> jobs = jobs("--only", "typographic-punctuation");

        assertThat(jobs.get(0).reason()).startsWith("1,073,741,824 scans");
        assertThat(jobs.get(1).share()).isEqualTo(jobs.get(2).share());
    }

    @Test
    void textThatNeedsRespellingIsRankedAndAViewIsBlamedWhereItIsRead() throws IOException {
        write("pasted.hql", "\uFEFF\r\nselect a，b from v where c = ‘x’;");
        write("view.hql", "-- " + "long ".repeat(50) + "\n\n\ncreate view v as select a, b, c from web.small;");

        assertThat(jobs())
                .extracting(RankedJob::file, RankedJob::line, RankedJob::reason)
                .containsExactly(tuple("./pasted.hql", 2, "a scan of web.small (line 2)"));
    }

    @Test
    void theCommandSeesTheFileWithItsCallerAndChangesNoOther() throws IOException {
        write("it's.sql", CUBE);
        write("other.hql", CUBE + "selec 1;");
        write("run.sh", "spark-sql -f \"/etl/it's.sql\"\n");

        assertThat(jobs())
                .filteredOn(job -> job.engine().equals("Spark"))
                .extracting(RankedJob::command)
                .containsExactly("hivetune optimize './it'\\''s.sql' --diff --context .");
        Invocation run = Invocation.of(folder, "check", "./it's.sql", "--context", ".");
        assertThat(run.out()).contains("distinct-bottleneck").doesNotContain("other.hql");
        assertThat(run.err()).contains("Statements: 1 read for Spark.");
    }

    @Test
    void aJobWithoutARewriteSaysWhatStandsInTheWay() throws IOException {
        write("unnamed.hql", CUBE.replace(" payers", "").replace("day, count", "day,\ncount"));

        assertThat(jobs("--target", "spark3").get(0).gain())
                .startsWith("line 2 is left alone: Spark names a column after");
    }

    @Test
    void theListIsCutAndNoValueOfAVariableIsRepeated() throws IOException {
        write("a.hql", CUBE.replace("small", "${table}"));
        write("b.hql", COPY);

        Invocation run = Invocation.of(folder, "rank", ".", "--top", "1", "--hivevar", "key=Xq7rT2");

        assertThat(run.out())
                .startsWith("The costliest 1 of 2 jobs")
                .contains("1 table with a placeholder")
                .doesNotContain("b.hql", "Xq7rT2", "hivetune stats");
        assertThat(run.err()).contains("Add your --hivevar to the commands");
        assertThat(Invocation.of(folder, "rank", ".", "--top", "0").exitCode()).isEqualTo(2);
    }

    @Test
    void optimizeEndsWithOneStatsCommandAndItsPageOpensWithTheRanking() throws IOException {
        write(
                "a.hql",
                "select count(distinct a) from web.one; select a from x left join y on x.k = y.k where y.b = 1;");
        write("b.hql", "select count(distinct a), count(distinct b) from web.two; selec 1;");
        write("c.hql", "set mapreduce.job.reduces=50; select a, sum(b) from web.three group by a;");

        Invocation run = Invocation.of(folder, "optimize", ".", "--diff", "--target", "hive2", "--report", "page.html");

        assertThat(run.err())
                .contains("tables are taken to be big; statistics would give an estimate")
                .containsOnlyOnce("hivetune stats")
                .endsWith("""
                          changed  findings  fine  rule
                                2         0     0  distinct-bottleneck
                                0         1     0  cancelled-outer-join
                                0         0     1  reducer-settings

                        Statements: 5 read and 1 not read for Hive.
                        No rewrite is expected to help in 1 place.
                        To fix by hand: 1 finding and 1 syntax error in 2 of 3 files.
                        2 changes in 2 of 3 files.
                        For estimates, gather statistics from your server, then run again with --stats statistics.json:
                          hivetune stats web.one web.three web.two --scan -o statistics.json -u URL
                        Wrote page.html.
                        """);
        assertThat(folder.resolve("page.html"))
                .content()
                .containsSubsequence(
                        "<main>", "3 jobs, by shape", "href=\"#file-2\"", "Files, by gain", "id=\"file-2\"");
    }

    private List<RankedJob> jobs(String... options) {
        Invocation run = Invocation.of(
                folder,
                Stream.concat(Stream.of("rank", ".", "--format", "json"), Stream.of(options))
                        .toArray(String[]::new));
        assertThat(run.exitCode()).as(run.err()).isZero();
        return List.of(new Gson().fromJson(run.out(), RankedJob[].class));
    }

    private static String table(String name, double rows) {
        return """
                {"database": "web", "name": "%s", "format": "text", "files": 1, "bytes": %.0f, "rows": %.0f,
                 "columns": [%s], "partitionColumns": [], "partitions": []}
                """.formatted(
                        name,
                        rows * 50,
                        rows,
                        Stream.of("a", "site", "page", "day", "visitor", "paid")
                                .map(column -> "{\"name\": \"%s\", \"type\": \"%s\"}"
                                        .formatted(column, column.equals("paid") ? "boolean" : "string"))
                                .collect(joining(", ")));
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }
}
