package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.optimize.generate.ColumnRename;
import dev.hivetune.optimize.generate.GivenTable;
import dev.hivetune.optimize.generate.KnownTables;
import dev.hivetune.syntax.Source;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
            ColumnRename rename = rename(server, ddl, table);
            try (HiveSession session = server.connect()) {
                session.run("create database if not exists renames; " + ddl + "; insert into " + table
                        + " partition (day='1') values (1, 'a', 30)");
                if (server == HiveServer.HIVE4 || format.equals("textfile")) {
                    assertRenames(session, table, rename);
                } else {
                    assertOnlyAViewHelps(session, table, rename);
                }
            }
        });
    }

    @Test
    void parquetFilesInAnotherOrderStopTheScriptBeforeItRenames() {
        String ddl = "create table renames.swapped (old_name string, other string) stored as parquet";
        try (HiveSession session = HiveServer.HIVE4.connect()) {
            session.run("""
                    create database if not exists renames;
                    create table renames.swapped (other string, old_name string) stored as parquet;
                    insert into renames.swapped values ('a', 'b');
                    alter table renames.swapped replace columns (old_name string, other string)""");

            assertThatThrownBy(() -> session.run(
                            rename(HiveServer.HIVE4, ddl, "renames.swapped").script()))
                    .hasMessageContaining("SELECT assert_true");
            assertThat(rows(session, "select old_name from renames.swapped")).containsExactly("b");
        }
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
        session.run(rename.view(GivenTable.parse(table + "_view")));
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

    private static ColumnRename rename(HiveServer server, String ddl, String table) {
        KnownTables tables = new KnownTables(
                List.of(new Source("ddl", ddl)), Settings.of(Target.valueOf(server.name())), Optional.empty());
        return new ColumnRename(tables, GivenTable.parse(table), "old_name", "select");
    }

    private static List<String> rows(HiveSession session, String query) {
        return session.execute(query).orElseThrow().rows();
    }
}
