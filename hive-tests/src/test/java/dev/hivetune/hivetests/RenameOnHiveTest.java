package dev.hivetune.hivetests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.engine.remote.RemoteOptions;
import dev.hivetune.engine.remote.Server;
import dev.hivetune.engine.remote.metadata.ServerSurvey;
import dev.hivetune.generate.ColumnRename;
import dev.hivetune.generate.KnownTables;
import dev.hivetune.generate.TableArgument;
import dev.hivetune.syntax.Source;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Renames a column, and reads the partitions that were written before. */
class RenameOnHiveTest {
    private static final String COMMENT = "it's; ${x} 名";

    @ParameterizedTest
    @ValueSource(strings = {"textfile", "orc", "parquet"})
    void oldPartitionsKeepTheirValues(String format) {
        HiveServer.onEach(server -> {
            String table = "renames.t_" + format;
            String ddl = "create table " + table + " (id int, old_name string comment 'it\\'s\\073 $\\{x} 名', age int)"
                    + " partitioned by (day string) stored as " + format + " tblproperties ('owner_team' = 'web')";
            // Text is the same on every Hive, so it needs no target.
            ColumnRename rename = rename(format.equals("textfile") ? Target.ANY_HIVE : server.target(), ddl, table);
            try (HiveSession session = server.connect()) {
                session.run("create database if not exists renames; " + ddl + "; insert into " + table
                        + " partition (day='1') values (1, 'a', 30)");
                if (server != HiveServer.HIVE2 || format.equals("textfile")) {
                    assertRenames(session, table, rename);
                } else {
                    assertOnlyAViewHelps(session, table, rename);
                }
            }
        });
    }

    @ParameterizedTest
    @CsvSource({"HIVE4, parquet", "HIVE3, parquet", "HIVE3, orc"})
    void filesInAnotherOrderStopTheScriptBeforeItRenames(HiveServer server, String format) {
        String table = "renames.swapped_" + format;
        String ddl = "create table " + table + " (old_name string, other string) stored as " + format;
        try (HiveSession session = server.connect()) {
            session.run("""
                    create database if not exists renames;
                    create table %1$s (other string, old_name string) stored as %2$s;
                    insert into %1$s values ('a', 'b');
                    alter table %1$s replace columns (old_name string, other string)""".formatted(table, format));

            assertThatThrownBy(() ->
                            session.run(rename(server.target(), ddl, table).script()))
                    .hasMessageContaining("SELECT assert_true");
            assertThat(rows(session, "select old_name from " + table)).containsExactly("b");
        }
    }

    @Test
    void namedKeysAreKeptOnAnyHive() {
        String ddl = """
                create database rename_keys;
                use rename_keys;
                create table parent (old_name int, part int,
                  constraint parent_key primary key (old_name, part) disable novalidate rely);
                create table child (a int, b int,
                  constraint child_key foreign key (a, b) references parent (old_name, part) disable novalidate);
                """;
        ColumnRename rename = rename(Target.ANY_HIVE, ddl, "rename_keys.parent");
        HiveServer.onEach(server -> {
            try (HiveSession session = server.connect()) {
                session.run(ddl + rename.script());
                // Hive 2 cannot describe a key here. Its rollback shows that they exist, since it drops them by name.
                if (server != HiveServer.HIVE2) {
                    assertThat(constraints(session, "parent")).contains("[select,part]");
                    assertThat(constraints(session, "child")).contains("parent.select, Column Name: a", "parent.part");
                }
                session.run(rename.rollback());
            }
        });
    }

    @ParameterizedTest
    @CsvSource({"HIVE4, true, false", "HIVE4, false, true", "HIVE3, true, false", "HIVE3, true, true"})
    void everyKindOfConstraintIsKept(HiveServer server, boolean fromDdl, boolean fromServer) {
        String database = "rename_rules_" + fromDdl + "_" + fromServer;
        String ddl = """
                create database %1$s;
                use %1$s;
                create table t (
                  old_name int constraint %1$s_1 default 7 comment 'kept',
                  top int constraint %1$s_2 check (top > old_name),
                  note string constraint %1$s_3 default 'a;b',
                  must int constraint %1$s_4 not null,
                  constraint %1$s_5 unique (old_name, note) disable rely) partitioned by (day string);
                create table child (a int, b string, constraint %1$s_6 foreign key (a, b) references t (old_name, note) disable);
                """.formatted(database);
        try (HiveSession session = server.connect()) {
            session.run(ddl);
            List<String> before = entries(session);
            for (String column : List.of("must", "old_name")) {
                String script;
                String rollback;
                try (ServerSurvey survey = new ServerSurvey(RemoteOptions.on(Server.at(server.url())), warning -> {})) {
                    KnownTables tables = new KnownTables(
                            fromDdl ? List.of(new Source("ddl", ddl)) : List.of(),
                            Settings.of(server.target()),
                            Optional.of(survey).filter(asked -> fromServer));
                    ColumnRename rename =
                            new ColumnRename(tables, TableArgument.parse(database + ".t"), column, "renamed");
                    script = rename.script();
                    rollback = rename.rollback();
                }
                session.run(script);
                assertThat(entries(session))
                        .as(script)
                        .containsExactlyInAnyOrderElementsOf(before.stream()
                                .map(entry -> entry.replace(column, "renamed"))
                                .toList());
                session.run(rollback);
            }

            assertThat(entries(session)).containsExactlyInAnyOrderElementsOf(before);
            session.run("insert into t partition (day='1') (top, must) values (8, 1)");
            assertThat(rows(session, "select * from t")).containsExactly("7\t8\ta;b\t1\t1");
            for (String row : List.of("(9, 8, 'x', 1)", "(1, 8, 'x', null)")) {
                assertThatThrownBy(() -> session.run("insert into t partition (day='1') values " + row))
                        .hasStackTraceContaining("constraint violated");
            }
        }
    }

    @Test
    void onHive4AConstraintOfTheColumnAloneNeedsNoName() {
        String ddl = """
                create database rename_unnamed;
                use rename_unnamed;
                create table t (old_name int not null, other int default 1, primary key (old_name) disable rely) stored as orc;
                create table child (a int references t (old_name) disable);
                """;
        try (HiveSession session = HiveServer.HIVE4.connect()) {
            session.run(ddl + rename(Target.HIVE4, ddl, "rename_unnamed.t").script());

            assertThat(constraints(session, "t")).contains("t:[select]", "Column Name: select}", "Default Value: 1");
            assertThat(constraints(session, "child")).containsOnlyOnce("t.select, Column Name: a");
        }
    }

    /** Each constraint of both tables, and whether the first is external, however Hive quotes them. */
    private static List<String> entries(HiveSession session) {
        String described = constraints(session, "t") + constraints(session, "child");
        String type = rows(session, "describe formatted t").stream()
                .filter(row -> row.startsWith("Table Type"))
                .collect(joining());
        return Stream.concat(
                        Stream.of(type),
                        Pattern.compile("\\{[^}]*}")
                                .matcher(described.replace("`", "").replace("\\073", ";"))
                                .results()
                                .map(MatchResult::group))
                .toList();
    }

    private static String constraints(HiveSession session, String table) {
        return rows(session, "describe extended " + table).stream()
                .filter(row -> row.contains("Constraint Name"))
                .collect(joining());
    }

    private static void assertRenames(HiveSession session, String table, ColumnRename rename) {
        session.run(rename.script());
        session.run("insert into " + table + " partition (day='2') values (2, 'b', 40)");

        assertThat(rows(session, bothPartitions("`select`", table))).containsExactly("a\tb\t70");
        assertThat(rows(session, "describe " + table + " partition (day='1')"))
                .anyMatch(row -> row.startsWith("select") && row.contains(COMMENT));
        assertThat(rows(session, "show tblproperties " + table)).contains("owner_team\tweb");

        session.run(rename.rollback());
        assertThat(rows(session, bothPartitions("old_name", table))).containsExactly("a\tb\t70");
    }

    private static void assertOnlyAViewHelps(HiveSession session, String table, ColumnRename rename) {
        assertThatThrownBy(rename::script).hasMessageContaining("would read as NULL");
        session.run(rename.view(TableArgument.parse(table + "_view")));
        assertThat(rows(session, "select max(`select`) from " + table + "_view"))
                .containsExactly("a");

        session.run("alter table " + table
                + " set tblproperties ('parquet.column.index.access'='true', 'orc.force.positional.evolution'='true');"
                + "alter table " + table + " change column old_name renamed string cascade");
        assertThat(rows(session, "select max(renamed) from " + table))
                .as("the reason to refuse")
                .containsExactly("NULL");
    }

    /** A job and a filter, since a plain SELECT is read by other code. */
    private static String bothPartitions(String column, String table) {
        return "select min(%1$s), max(%1$s), sum(age) from %2$s where %1$s >= 'a'".formatted(column, table);
    }

    private static ColumnRename rename(Target target, String ddl, String table) {
        KnownTables tables = new KnownTables(List.of(new Source("ddl", ddl)), Settings.of(target), Optional.empty());
        return new ColumnRename(tables, TableArgument.parse(table), "old_name", "select");
    }

    private static List<String> rows(HiveSession session, String query) {
        return session.execute(query).orElseThrow().rows();
    }
}
