package dev.hivetune.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Source;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KnownTablesTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            alter table d.t change a b int => [b]
            create temporary table d.t (a int); drop table d.t => [a]
            create temporary table d.t (a int); alter table d.t change a b int => [a]
            set hivevar:db=d; drop database ${db} cascade => none
            """)
    void aDefinitionFollowsOnlyItsOwnTable(String later, String columns) {
        Source ddl = new Source("ddl", "create table d.t (a int);" + later);
        KnownTables tables = new KnownTables(List.of(ddl), Settings.of(Target.HIVE4), Optional.empty());

        assertThat(tables.definitionWithAllFormats(TableArgument.parse("d.t"))
                        .map(definition -> definition.columnNames().toString())
                        .orElse("none"))
                .isEqualTo(columns);
    }
}
