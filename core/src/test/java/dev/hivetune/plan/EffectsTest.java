package dev.hivetune.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EffectsTest {
    /** The expected text is about each script's last statement. */
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            select * from t => ~~
            use d; from s insert into a select 1 insert overwrite directory '/x' select 2 => INSERT d.a, FILES
            create temporary table t as select 1 => CREATE_TEMPORARY default.t
            create external table t (a int) location '/x' => CREATE default.t, FILES
            load data inpath '/x' into table t => LOAD default.t, FILES
            alter table t rename to d.u => RENAME default.t, RENAME d.u
            alter table t exchange partition (p = 1) with table u => ALTER default.t, ALTER default.u
            alter table t add partition (p = 1) location '/x' => ALTER default.t, FILES
            alter table t add columns (b int) => ALTER_COLUMNS default.t
            set hivevar:name=d.t; MSCK REPAIR TABLE ${name} SYNC PARTITIONS => REPAIR d.t
            msck table t => METADATA
            msck repair table t partition (p = 1) => unknown
            explain analyze insert into t select 1 => METADATA
            analyze table t compute statistics => METADATA
            lock table t shared => METADATA
            set x => METADATA
            set x=1 => SETTINGS
            reset => SETTINGS
            use d => CURRENT_DATABASE
            add jar /x.jar => FUNCTIONS
            drop database d cascade => OTHER_TABLES
            source other.hql => unknown
            delete from t => unknown
            ${statement} => unknown
            select from where => unknown
            """)
    void saysWhatAStatementDoes(String script, String expected) {
        Source source = new Source("script", script);
        Catalog session = new Catalog(Settings.of(Target.HIVE4));
        Effects last = Effects.UNKNOWN;
        for (Statement statement : ScriptParser.parse(source).statements()) {
            last = Effects.of(source, statement, session);
            Binder.skim(source, statement, session);
        }

        assertThat(describe(last)).isEqualTo(expected);
    }

    private static String describe(Effects effects) {
        return effects.isUnknown()
                ? "unknown"
                : Stream.concat(
                                effects.writes().stream().map(write -> write.change() + " " + write.table()),
                                effects.areas().stream().map(Enum::name))
                        .collect(joining(", "));
    }
}
