package dev.hivetune.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.verify.table.Schema;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaTest {
    /** The search never tries rows that break a constraint, so one that is wrongly kept hides differences. */
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            create table t (k int, constraint c primary key (k) disable) => 1
            create table t (k int); create temporary table t (k int not null) => 0
            create table t (k int); create table if not exists t (k int not null) => 0
            create table t (k int not null); create temporary table t (k int); drop table t => 1
            create table u (k int not null); alter table u rename to t => 1
            create table t (k int not null); drop table t; create table u (k int); alter table u rename to t => 0
            create table t (k int not null, constraint c unique (k) disable); alter table t drop constraint `C` => 1
            create table t (k int not null); alter table t drop constraint nn_1593 => 0
            create table t (k int not null, n int not null); alter table t change k k bigint => 1
            create table t (k int not null); alter table t replace columns (k int) => 0
            """)
    void constraintsFollowTheirTable(String ddl, int left) {
        Schema schema = Schema.of(List.of(ScriptParser.parse(new Source("ddl", ddl))), Settings.of(Target.HIVE4));

        assertThat(schema.constraints().getOrDefault(new TableName("default", "t"), List.of()))
                .hasSize(left);
    }
}
