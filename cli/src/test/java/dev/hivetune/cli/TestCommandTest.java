package dev.hivetune.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

class TestCommandTest {
    private static final String JOB = """
            insert overwrite table dw.spend partition (day = '${day}')
            select o.buyer, count(distinct o.shop), sum(nvl(o.price, 5)), max(if(o.price >= 100, 'big', 'small'))
            from dw.orders o left join buyers b on o.buyer = b.id
            where o.day = '${day}' and b.banned is null
            group by o.buyer;
            """;

    private static final String HEAD = "hivetune test 1\njob copy.hql\n";

    @TempDir
    Path folder;

    @BeforeEach
    void writeRepository() throws IOException {
        Files.createDirectories(folder.resolve(".git"));
        write("ddl/tables.hql", """
                create table dw.orders (buyer int, shop string, price decimal(8,2), note string) partitioned by (day string);
                create table dw.spend (buyer int, shops bigint, total decimal(18,2), size string) partitioned by (day string);
                create table odd (s string, n tinyint, at timestamp, tags array<string>, attrs map<int,struct<a:double>>);
                """);
        write("jobs/spend.hql", JOB);
        write("copy.hql", "select * from odd;");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            count(distinct o.shop)     | count(o.shop)
            nvl(o.price, 5)            | o.price
            >= 100                     | > 100
            left join                  | join
            o.day = '${day}' and       | true and
            and b.banned is null       | and true
            """)
    void aRecordedTestCatchesASlip(String right, String wrong) throws IOException {
        assertThat(run("--record", "jobs/spend.hql").out()).startsWith("jobs/spend.hql.test: ");
        assertThat(run(".").err()).isEqualTo("Tests: 1 passed.\n");
        write("jobs/spend.hql", JOB.replace(right, wrong));
        Invocation run = run("jobs/spend.hql");
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out()).contains("table dw.spend has");
    }

    @Test
    void aRecordingHasItsVariablesAndTheTypesOfTablesWithoutDdl() throws IOException {
        run("--record", "jobs/spend.hql", "--hivevar", "day=2030-05-06");
        String test = read("jobs/spend.hql.test");
        assertThat(test)
                .startsWith("hivetune test 1\njob spend.hql\nset day = 2030-05-06\n")
                .containsPattern("given dw.orders\n\\| buyer +\\| shop +\\| price +\\| day +\\|")
                .containsPattern("given default.buyers\n.*\\| id \\w+");
        Invocation again = run("--record", "jobs/spend.hql");
        assertThat(again.exitCode()).isEqualTo(2);
        assertThat(read("jobs/spend.hql.test")).isEqualTo(test);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '"', textBlock = """
            select cast(n * 1.0 as timestamp) t from odd
            insert into seen select id, name, 1 from new n where not exists (select 1 from seen s where s.name = n.name)
            insert overwrite table a partition (day = '1') select b.id, b.n from b left join a on a.id = b.id
            select g.north, size(g.tags), host(ip)['name'] from (select geo(ip) g, ip from hits) h
            select case when is_bot(ua) then coalesce(tags, array()) end x from hits
            select page, entropy(clean(n)) from hits group by page
            select array_contains(coalesce(a, b), 'x'), date_add(d, n) from hits
            select n from old union all select count(*) from hits
            select x from hits tablesample (bucket 1 out of 1 on host)
            select page from hits left join p on p.name = page left join q on q.name = page
            select y from (select k from a where m = 1) s join b on s.k = b.k where m = 2
            select x from hits where concat(y, m, d) = '20190701' and concat_ws('-', p, q) = 'a-b'
            select x from hits where array_contains(groups, 'bot') and info['project'] = 'en' and e.kind = 'add' and e.n > 5
            select x from hits where concat(y, '-', m) = '${year}-${month}' and length(m) = 2
            """)
    void aJobIsRecordedWithRowsAndNoOtherHelp(String job) throws IOException {
        write("job.hql", job);
        assertThat(run("--record", "job.hql").out()).containsPattern(" in, [1-9]\\d* rows? out");
        assertThat(run("job.hql").err()).isEqualTo("Tests: 1 passed.\n");
    }

    @Test
    void loadedFilesAreInputsAndAlterMovesRows() throws IOException {
        write("swap.hql", """
                create table fresh like dw.orders;
                load data inpath '/in/a' into table fresh partition (day = '1');
                load data inpath '/in/b' overwrite into table fresh partition (day = '2');
                insert into fresh partition (day) select * from dw.orders;
                alter table fresh drop partition (day = '3'), partition (day > '5');
                truncate table fresh partition (day = '4');
                alter table fresh add partition (day = '9');
                alter table fresh rename to dw.latest;
                """);
        write("swap.test", """
                hivetune test 1
                job swap.hql
                given fresh (file 1)
                | shop |
                | a    |
                given fresh (file 2)
                | shop |
                | b    |
                given dw.orders
                | shop | day |
                | c    | 3   |
                | d    | 4   |
                | e    | 5   |
                | f    | 6   |
                expect dw.latest
                | shop | day |
                | a    | 1   |
                | b    | 2   |
                | e    | 5   |
                """);
        Invocation run = run("swap.test");
        assertThat(run.out() + run.err()).isEqualTo("Tests: 1 passed.\n");
        assertThat(Invocation.of(folder, "verify", "swap.hql", "swap.hql", "--schema", "ddl")
                        .out())
                .contains("Undecided", "LOAD");
    }

    @Test
    void aSecretStaysOutOfTheFile() throws IOException {
        write("load.hql", "set fs.s3a.secret.key=${secret_key};\nselect s from odd;");
        run("--record", "load.hql", "--hivevar", "secret_key=hunter2hunter2");
        assertThat(read("load.hql.test")).contains("expect result 1").doesNotContain("hunter2");
    }

    @Test
    void aShellScriptIsReadAndNeverRun() throws IOException {
        write("nightly.sh", """
                #!/bin/bash
                touch %s
                day=$(date +%%F)
                sql="insert into table shops select shop from dw.orders where day = '$day';"
                if [ "$1" = all ]; then hive -e "$sql"; else hive -e "$sql"; fi
                """.formatted(folder.resolve("ran")));
        write("nightly.test", """
                hivetune test 1
                job nightly.sh
                set day = 2026-02-03
                given dw.orders
                | shop | day        |
                | a    | 2026-02-03 |
                | b    | 2026-02-04 |
                expect shops
                | column1 |
                | a       |
                """);
        Invocation run = run(".");
        assertThat(run.out() + run.err()).isEqualTo("Tests: 1 passed.\n");
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    void anOpenAnswerIsTheSameEachTime() throws IOException {
        write(
                "any.hql",
                "select collect_list(s) l, max(rand()) r from (select s, row_number() over () k from odd limit 3) o;");
        run("--record", "any.hql");
        for (int i = 0; i < 3; i++) {
            assertThat(run("any.hql").exitCode()).isZero();
        }
    }

    @Test
    void aSparkJobIsRecordedOnlyIfHiveHasItsAnswers() throws IOException {
        write("same.hql", "select s, count(*) n from odd group by s;");
        write("other.hql", "select s from odd where s = n;");
        Invocation run = run("--record", "--target", "spark4", "same.hql", "other.hql");
        assertThat(run.out())
                .contains("same.hql.test: ")
                .containsPattern("other.hql:1:\\d+: tests run with Hive's answers");
        assertThat(folder.resolve("other.hql.test")).doesNotExist();
    }

    @Test
    void anUpdateKeepsAllElseAsWindowsSavedIt() throws IOException {
        String given = """
                # Every kind of cell.
                given odd
                | s        | n    | at                    | tags       | attrs           |
                | "a|b"    | -128 | 2026-01-02 03:04:05.5 | ["x",null] | {1:{"a":0.5}}   |
                | ""       | null | 2026-01-02            | []         | NULL            |
                | "NULL"   | 1    | NULL                  | NULL       | NULL            |
                | 城 市\\n | 2    | NULL                  | NULL       | NULL            |
                expect result 1
                """;
        String start = "\uFEFF" + (HEAD + given).replace("\n", "\r\n");
        write("copy.test", start + "| gone |\r\n");
        assertThat(run("--update", "copy.test").out()).isEqualTo("copy.test: updated\n");
        assertThat(read("copy.test")).isEqualTo(start + """
                | s      | n    | at                    | tags       | attrs         |
                | ""     | NULL | 2026-01-02 00:00:00.0 | []         | NULL          |
                | "NULL" | 1    | NULL                  | NULL       | NULL          |
                | "a|b"  | -128 | 2026-01-02 03:04:05.5 | ["x",null] | {1:{"a":0.5}} |
                | 城 市\\n  | 2    | NULL                  | NULL       | NULL          |
                """.replace("\n", "\r\n"));
        assertThat(run("copy.test").exitCode()).isZero();
    }

    @Test
    void differingRowsAreATableAndAFailureInJUnit() throws Exception {
        write("a.test", HEAD + "given odd\n| s |\n| <b> |\n| same |\nexpect result 1\n| s |\n| same |\n| & |\n");
        write("b.test", HEAD + "expect result 1\n| s |\n");
        Invocation run = run(".", "--junit", "tests.xml");
        assertThat(run.out()).isEqualTo("""
                a.test:7:1: result 1 has 1 missing and 1 unexpected row
                +------------+-----+
                |            | s   |
                +------------+-----+
                | missing    | &   |
                | unexpected | <b> |
                +------------+-----+
                """);
        Element suite = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("tests.xml").toFile())
                .getDocumentElement();
        assertThat(suite.getAttribute("tests") + " " + suite.getAttribute("failures"))
                .isEqualTo("2 1");
        assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
                .isEqualTo(run.out());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '"', textBlock = """
            given odd/| n |/| 128 |/expect result 1/| n |  @ 5:3: 128 is not a value of the type tinyint
            given odd/| m |/expect result 1/| n |          @ 4:3: default.odd has no such column as m
            given odd/| n | s |/| 1 |                      @ 5:1: this row has 1 cells, for 2 columns
            given odd/| n |/|  |                           @ 5:4: this cell is blank
            given odd/| n                                  @ 4:1: expected a cell and then |
            expect result 2/| n |                          @ 3:1: the job leaves no result 2, but result 1
            gven odd                                       @ 3:1: expected a line that starts with
            given odd/| n |                                @ 1:1: the test expects nothing
            """)
    void aFaultInATestHasItsPlace(String lines, String message) throws IOException {
        write("a.test", HEAD + lines.replace('/', '\n'));
        Invocation run = run("a.test");
        assertThat(run.out()).startsWith("a.test:" + message);
        assertThat(run.exitCode()).isEqualTo(1);
    }

    private Invocation run(String... arguments) {
        return Invocation.of(
                folder, Stream.concat(Stream.of("test"), Stream.of(arguments)).toArray(String[]::new));
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }
}
