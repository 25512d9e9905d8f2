package dev.hivetune.cli.analysis;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.hivetune.cli.ExitCode;
import dev.hivetune.cli.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineageCommandTest {
    private static final String DDL = """
            create table a (k int, x int, y int, l array<int>) partitioned by (day string);
            create table b (k int, z int);
            create table o (p int, q int);
            create table od (p int) partitioned by (day string, hour string);
            """;

    @TempDir
    Path folder;

    /** The tables u, v and w have no DDL. An assumed edge ends in a question mark. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            insert into o select y, x + k from a where day = '1'                            | a.y>o.p a.k>o.q a.x>o.q
            insert into o (q, p) select x, y from a                                         | a.y>o.p a.x>o.q
            insert into od partition (day = '1', hour) select x, y from a                   | a.y>od.hour a.x>od.p
            insert into o select * from (select z, k from b) s                              | b.z>o.p b.k>o.q
            insert into o select count(*), sum(x) from a group by y                         | a.x>o.q
            insert into o select hash(b.*), 1 from a join b on a.k = b.k                    | b.k>o.p b.z>o.p
            insert into o select e, 1 from a lateral view explode(l) t as e                 | a.l>o.p
            insert into o select posexplode(l) as (i, e) from a                             | a.l>o.p a.l>o.q
            insert into o select transform (x) using 'cat' as m, n from a                   | a.x>o.p a.x>o.q
            insert into o select x, 1 from a union all select 1, z from b                   | a.x>o.p b.z>o.q
            insert into o select x, y from a except select k, z from b                      | a.x>o.p a.y>o.q
            insert into o select (select max(z) from b), 1 from a                           | b.z>o.p
            insert into o select sum(x) over w, 1 from a window w as (partition by y)       | a.x>o.p a.y>o.p
            insert into o select grouping__id, x from a group by x with cube                | a.x>o.q
            with c (m, n) as (select x, y from a) insert into o select n, m from c          | a.y>o.p a.x>o.q
            from a insert into o select x, 1 insert into b select 1, y                      | a.y>b.z a.x>o.p
            insert into o select m, 1 from u join v on u.k = v.k                            | u.m>o.p? v.m>o.p?
            insert into o select m, 1 from u join v on u.m = v.k                            | u.m>o.p
            insert into o select m, 1 from u left semi join v on u.k = v.k                  | u.m>o.p
            insert into o select m, 1 from (select u.*, b.z from u join b on u.k = b.k) s   | u.m>o.p
            insert into o select m, 1 from (select * from u union all select * from v) s    | u.m>o.p v.m>o.p?
            insert into w partition (day) select x as m, y from a                           | a.y>w.day a.x>w.m?
            insert into o select * from u                                                   | u.*>o.*
            set hive.support.quoted.identifiers=none; insert into o select `(d)?+.+` from u | u.*>o.*
            create table n as select b.*, x as m from a join b on a.k = b.k                 | b.k>n.k a.x>n.m b.z>n.z
            create view n (m) as select x from a; insert into o select m, 1 from n          | a.x>n.m n.m>o.p
            create temporary table t as select * from u; insert into o select m, 1 from t   | u.m>o.p
            create temporary table t (m int); insert into t select x from a; insert overwrite table t select y from a; insert into o select m, 1 from t | a.y>o.p
            create temporary table b as select x as z from a; drop table b; insert into o select z, 1 from b | b.z>o.p
            create table n (m int); alter table n rename to r                               | n.m>r.m
            """)
    void followsColumns(String script, String expected) throws IOException {
        write("ddl.hql", DDL);
        write("job.hql", script + ";\n");

        assertThat(edges("--columns")).containsExactly(expected.split(" "));
    }

    @Test
    void twoSessionsTemporaryTablesOfOneNameAreTwo() throws IOException {
        write("one.hql", "create temporary table t as select x from a;\ninsert into b select x from t;");
        write("two.hql", "create temporary table t as select x from c;\ninsert into d select x from t;");

        assertThat(edges()).containsExactly("a>b", "c>d");
        assertThat(lineage().out()).contains("default.a -> default.b  ./one.hql:2  (through the temporary t)");
    }

    @Test
    void seesThroughSparksTemporaryViews() throws IOException {
        write("job.hql", "create temporary view t as select x + 1 as m from a;\ncreate table b as select m from t;");

        assertThat(edges("--columns", "--target", "spark3")).containsExactly("a.x>b.m");
    }

    @Test
    void aViewOfTheSchemaIsFollowedInItsOwnDatabase() throws IOException {
        write(
                "schema.ddl",
                "use m; create view inner_view as select x from a; create view outer_view as select x from inner_view;");
        write("job.hql", "create table b as select x from m.outer_view;");

        assertThat(edges("--columns", "--schema", "schema.ddl"))
                .containsExactly("m.outer_view.x>b.x", "m.a.x>m.inner_view.x", "m.inner_view.x>m.outer_view.x");
    }

    @Test
    void joinsShellScriptsAndPlaceholdersWithThePlaceOfEachEdge() throws IOException {
        write("load.sh", "#!/bin/bash\nday=$1\nhive -e \"\nuse dw;\ninsert into T_${day} select * from ods.a\"\n");
        write("report.hql", "\uFEFF-- daily\r\ninsert into dw.r\r\nselect\r\n  x from dw.t_${day};\r\n");

        assertThat(JsonParser.parseString(lineage("--format", "json").out())).isEqualTo(JsonParser.parseString("""
                [{from: 'dw.t_${day}', to: 'dw.r', file: './report.hql', line: 2},
                 {from: 'ods.a', to: 'dw.t_${day}', file: './load.sh', line: 5}]"""));
        assertThat(lineage("--columns").out()).contains("dw.t_${day}.x -> dw.r.x  ./report.hql:4");
    }

    @Test
    void followsUpAndDownButNotSideways() throws IOException {
        write("job.hql", """
                create table b as select x, y from a;
                create table sibling as select x from a;
                create table c as select b.x, other.z from b join other on b.y = other.y;
                create table d as select x, z from c;
                """);

        assertThat(edges("--of", "B")).containsExactly("a>b", "b>c", "c>d");
        assertThat(edges("--of", "default.c", "--upstream")).containsExactly("b>c", "other>c", "a>b");
        assertThat(edges("--of", "a.x", "--downstream"))
                .containsExactly("a.x>b.x", "a.x>sibling.x", "b.x>c.x", "c.x>d.x");
        assertThat(edges("--of", "d", "--columns"))
                .containsExactly("c.x>d.x", "c.z>d.z", "b.x>c.x", "other.z>c.z", "a.x>b.x");
        assertThat(lineage("--of", "b.y", "--downstream").out()).isEqualTo("""
                Downstream of default.b.y: none

                Statements that name default.b.y: 1
                  ./job.hql:3
                """);
    }

    @Test
    void aStarWithoutDdlDoesNotEndThePath() throws IOException {
        write("one.hql", "insert into b select * from a;");
        write("two.hql", "create table c as select x from b;");

        assertThat(edges("--of", "a.x")).containsExactly("a.*>b.*", "b.x>c.x");
    }

    @Test
    void refusesANameThatIsUnknownOrAmbiguous() throws IOException {
        write("job.hql", "create table dw.orders as select amount from ods.orders;");

        assertThat(lineage("--of", "dw.order").err()).contains("a table dw.order; did you mean dw.orders?");
        assertThat(lineage("--of", "dw.orders.amont").err()).contains("did you mean amount?");
        assertThat(lineage("--of", "orders").err()).contains("name one, as in: dw.orders, ods.orders");
        assertThat(lineage("--of", "orders").exitCode()).isEqualTo(ExitCode.ERROR);
        assertThat(lineage("--upstream").err()).contains("--upstream needs --of");
    }

    @Test
    void listsWhatDeservesALookAndWhatWasNotRead() throws IOException {
        write("one.hql", """
                create table idle (x int);
                insert into b select x from a;
                insert into a select x from b;
                insert into exported select x from a;
                insert overwrite table own select x from own;
                insert into own select 1;
                """);
        write("two.hql", """
                load data inpath '/in' into table b;
                insert overwrite directory '/out' select x from exported;
                select from where;
                delete from b where x = 1;
                """);

        Invocation run = lineage();

        assertThat(run.out()).endsWith("""
                Tables that nothing reads: 2
                  default.idle
                  default.own

                Tables with several writers: 1
                  default.b  ./one.hql:2, ./two.hql:1

                Cycles: 2
                  default.a, default.b feed one another
                  default.own feeds itself
                """);
        assertThat(run.err()).contains("9 read and 1 not read", "left out: ./two.hql:3", "not followed: ./two.hql:4");
        assertThat(run.exitCode()).isEqualTo(ExitCode.DONE);
    }

    @Test
    void followsEachReusedCteOnce() throws IOException {
        String doubling = IntStream.range(0, 60)
                .mapToObj(i ->
                        ", c%d as (select l.x + r.x as x from c%d l join c%2$d r on l.x = r.x)".formatted(i + 1, i))
                .collect(joining());
        write("ddl.hql", DDL);
        write("job.hql", "with c0 as (select x from a)" + doubling + " insert into o select x, 1 from c60;");

        assertThat(edges("--columns")).containsExactly("a.x>o.p");
    }

    @Test
    void aNameStaysTextInDot() throws IOException {
        write("job.hql", "create table `b\"];x&lt;\\` as select x from a;");

        assertThat(lineage("--format", "dot").out())
                .contains("  \"default.a\" -> \"default.b\\\"];x&amp;lt;\\\\\" [tooltip=\"./job.hql:1\"];\n");
    }

    @Test
    void writesAJobEventForEachTableOfAFile() throws IOException {
        write("job.hql", "create table c as select k, sum(x) as total from a where k in (select k from b) group by k;");

        JsonArray events = JsonParser.parseString(lineage("--format", "openlineage", "--columns", "--namespace", "n")
                        .out())
                .getAsJsonArray();

        assertThat(Instant.parse(
                        events.get(0).getAsJsonObject().remove("eventTime").getAsString()))
                .isBeforeOrEqualTo(Instant.now());
        assertThat(events).isEqualTo(JsonParser.parseString("""
                [{producer: 'urn:hivetune:lineage',
                  schemaURL: 'https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/JobEvent',
                  job: {namespace: hivetune, name: './job.hql:default.c'},
                  inputs: [{namespace: n, name: default.a}, {namespace: n, name: default.b}],
                  outputs: [{namespace: n, name: default.c, facets: {columnLineage: {
                    _producer: 'urn:hivetune:lineage',
                    _schemaURL: 'https://openlineage.io/spec/facets/1-2-0/ColumnLineageDatasetFacet.json#/$defs/ColumnLineageDatasetFacet',
                    fields: {
                      k: {inputFields: [{namespace: n, name: default.a, field: k,
                          transformations: [{type: DIRECT, subtype: IDENTITY}]}]},
                      total: {inputFields: [{namespace: n, name: default.a, field: x,
                          transformations: [{type: DIRECT, subtype: AGGREGATION}]}]}}}}}]}]"""));
    }

    @Test
    void aRenameListsTheStatementsThatItBreaks() throws IOException {
        write("ddl.hql", DDL);
        write("jobs/job.hql", """
                select k from a where x > 0;
                insert into u select * from a;
                select x from u;
                select s.x from (select * from a) s;
                create view everything as select * from a;
                create table copy as select * from a;
                select x from copy;
                insert into a partition (day = '1') (x) values (1);
                select z from a join b on a.k = b.k;
                select b.z from a join b on a.k = b.k;
                select 1 from a join u using (x);
                create temporary table t as select x from a;
                select x from t;
                select x from (select y as x from a) s;
                """);
        write("jobs/run.sh", "hive -e \"\nselect X from A\"\n");

        Invocation run =
                Invocation.of(folder, "generate", "rename-column", "a", "x", "z", "jobs", "--schema", "ddl.hql");

        assertThat(run.out()).contains("ALTER TABLE").endsWith("""
                -- The rename breaks 9 statements in the 2 files searched:
                --   jobs/job.hql:1: names default.a.x
                --   jobs/job.hql:4: names default.a.x
                --   jobs/job.hql:5: the view default.everything keeps the names that its * had when it was created
                --   jobs/job.hql:7: names default.copy.x, which got that name through a SELECT *
                --   jobs/job.hql:8: names default.a.x
                --   jobs/job.hql:9: z becomes ambiguous in this join
                --   jobs/job.hql:11: names default.a.x
                --   jobs/job.hql:12: names default.a.x
                --   jobs/run.sh:2: names default.a.x
                """);
    }

    @Test
    void aRenameSearchesTheSchemaWhenGivenNoOtherScripts() throws IOException {
        write("ddl.hql", DDL + "create view shown as select x from a;");

        assertThat(Invocation.of(folder, "generate", "rename-column", "a", "x", "n", "--schema", "ddl.hql")
                        .out())
                .endsWith("--   ddl.hql:5: names default.a.x\n");
        assertThat(Invocation.of(folder, "generate", "rename-column", "a", "y", "n", "--schema", "ddl.hql")
                        .out())
                .doesNotContain("breaks");
    }

    private List<String> edges(String... options) {
        Invocation run = lineage(
                Stream.concat(Stream.of("--format", "json"), Stream.of(options)).toArray(String[]::new));
        assertThat(run.err()).doesNotContain("not read", "not followed", "hivetune:");
        return JsonParser.parseString(run.out()).getAsJsonArray().asList().stream()
                .map(JsonElement::getAsJsonObject)
                .map(edge -> edge.get("from").getAsString() + ">"
                        + edge.get("to").getAsString() + (edge.has("assumed") ? "?" : ""))
                .map(edge -> edge.replace("default.", ""))
                .toList();
    }

    private Invocation lineage(String... options) {
        return Invocation.of(
                folder,
                Stream.concat(Stream.of("lineage", "."), Stream.of(options)).toArray(String[]::new));
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }
}
