package dev.hivetune.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
    private static final TableName NAME = new TableName("default", "t");
    private static final Table IN_USE = new Table(
            List.of(new Table.Attribute("in_use", Optional.of("string"))), List.of(), false, Optional.empty());

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            create table if not exists t (written int) => in_use
            create table t (written int) => written
            create temporary table if not exists t (written int) => written
            drop table t; create table if not exists t (written int) => written
            alter table t rename to u; create table if not exists t (written int) => written
            drop database default cascade; create table if not exists t (written int) => written
            create temporary table t (a int); drop table t; create table if not exists t (written int) => in_use
            """)
    void ifNotExistsYieldsToATableThatTheServerHas(String script, String column) {
        Catalog catalog = new Catalog(
                Settings.of(Target.HIVE4),
                "default",
                Functions.BUILT_IN,
                name -> name.equals(NAME) ? IN_USE : Table.UNKNOWN);
        follow(script, catalog);
        assertThat(catalog.find(NAME).columns())
                .extracting(Table.Attribute::name)
                .containsExactly(column);
    }

    @Test
    void aSessionLeavesTheSchemaAsItWas() {
        Catalog schema = new Catalog(Settings.of(Target.HIVE4));
        follow("create table t (a int)", schema);
        Table before = schema.find(NAME);
        Catalog session = schema.newSession(schema.settings());
        follow("alter table t add columns (b int)", session);
        assertThat(session.find(NAME).columns()).hasSize(2);
        assertThat(schema.find(NAME)).isEqualTo(before);
    }

    private static void follow(String script, Catalog catalog) {
        ScriptParser.parse(new Source("test", script))
                .statements()
                .forEach(statement -> catalog.apply(statement, () -> Table.UNKNOWN));
    }
}
