package dev.hivetune.engine.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.engine.Engine;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollectionDelimiterTest {
    private static final String SERDE = "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'";

    @TempDir
    Path warehouse;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            HIVE2 | SERDE WITH SERDEPROPERTIES ('colelction.delim'=',')           | colelction | true
            HIVE2 | TBLPROPERTIES ('colelction.delim'=',')                        | colelction | true
            HIVE2 | ; ALTER TABLE t SET SERDEPROPERTIES ('colelction.delim'=',')  | colelction | true
            HIVE2 | ROW FORMAT DELIMITED COLLECTION ITEMS TERMINATED BY ','       | colelction | true
            HIVE2 | SERDE WITH SERDEPROPERTIES ('collection.delim'=',')           | collection | false
            HIVE4 | SERDE WITH SERDEPROPERTIES ('colelction.delim'=',')           | colelction | false
            HIVE3 | ROW FORMAT DELIMITED COLLECTION ITEMS TERMINATED BY ','       | collection | true
            """)
    void eachVersionReadsAndPrintsItsOwnSpelling(Target target, String clause, String printed, boolean applies) {
        try (Engine engine =
                LocalEngine.open(EngineOptions.in(warehouse).withSettings(new Settings(target, Map.of(), Map.of())))) {
            engine.run("CREATE TABLE t (tags ARRAY<STRING>) " + clause.replaceFirst("^SERDE", SERDE)
                    + "; INSERT INTO t SELECT array('a', 'b')");
            assertThat(engine.query("SHOW CREATE TABLE t").lines())
                    .anyMatch(line -> line.contains("'" + printed + ".delim'=','"));
        }
        assertThat(warehouse.resolve("t/000000_0")).hasContent(applies ? "a,b" : "a\2b");
        try (Engine engine = LocalEngine.open(warehouse)) {
            assertThat(engine.query("SELECT size(tags) FROM t").lines()).containsExactly("2");
        }
    }
}
