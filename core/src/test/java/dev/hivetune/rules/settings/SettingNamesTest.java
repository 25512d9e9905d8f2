package dev.hivetune.rules.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.KnownSettings;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingNamesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hive4 | set hive.exec.paralel=true                       | no setting hive.exec.paralel, so this SET fails: write hive.exec.parallel
            hive4 | set Hive.exec.parallel=true                      | so this SET does nothing: write hive.exec.parallel
            hive2 | set hiveconf:mapred.reduce.task=5                | so this SET does nothing: write mapred.reduce.tasks
            hive4 | set hive.my.day=1                                | write SET hivevar:hive.my.day
            hive4 | set hive.optimize.sort.dynamic.partition=true    | Hive 4 no longer has
            hive2 | set hive.auto.convert.anti.join=false            | Hive 2 does not yet have
            hive3 | set hive.auto.convert.anti.join=false            | Hive 3 does not yet have
            hive3 | set hive.exec.concatenate.check.index=true       | Hive 3 no longer has
            hive4 | set hive.combine.equivalent.work.optimization=1  | Hive 4 no longer has
            hive2 | set hive.combine.equivalent.work.optimization=1  | Hive 2 does not yet have
            hive3 | set hive.my.day=1                                | no setting hive.my.day, so this SET fails
            any   | set hive.exec.paralel=true                       | so this SET fails: write hive.exec.parallel
            any   | set hive.optimize.sort.dynamic.partitio=true     | write hive.optimize.sort.dynamic.partition
            any   | set hive.optimize.sort.dynamic.partition=true; set hive.auto.convert.anti.join=false | only Hive 4 has hive.auto.convert.anti.join, and only Hive 2 and 3 have hive.optimize.sort.dynamic.partition
            any   | set hive.execution.engine=tez; set mapreduce.reduce.memory.mb=6000 | which runs this script:
            hive2 | set hive.enforce.bucketing=true                  | was removed from Hive, and does nothing
            hive4 | set mapreduce.reduce.memory.mb=6000              | does nothing on Tez, which runs this script: set hive.tez.container.size instead
            hive2 | set tez.queue.name=etl                           | does nothing on MapReduce
            hive2 | set hive.merge.mapredfiles=true; set hive.execution.engine=tez | does nothing on Tez
            """)
    void finds(String target, String script, String text) {
        assertThat(findings(target, script)).singleElement().asString().contains(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hive4 | set hive.exec.parallel=true; set mapred.reduce.tasks=5; set my.own.name=1; set hivevar:hive.x=1
            hive4 | set hive.exec.orc.compression.strategy=COMPRESSION
            any   | set mapreduce.reduce.memory.mb=6000
            hive4 | set hive.exec.paralel; set hive.${name}=1
            hive4 | set hive.merge.mapredfiles=true; set hive.merge.tezfiles=true
            hive4 | set mapreduce.reduce.memory.mb=6000; set hive.execution.engine=mr
            hive4 | set mapreduce.reduce.memory.mb=6000; select 1; set hive.execution.engine=mr
            hive2 | set spark.executor.memory=4g; set hive.execution.engine=${engine}
            hive3 | set hive.optimize.sort.dynamic.partition=true; set hive.combine.equivalent.work.optimization=true
            any   | set hive.optimize.sort.dynamic.partition=true; set hive.combine.equivalent.work.optimization=true
            any   | set hive.auto.convert.anti.join=false; set hive.exec.parallel=true
            any   | set hive.conf.validation=false; set hive.optimize.sort.dynamic.partition=true; set hive.auto.convert.anti.join=false
            """)
    void findsNothing(String target, String script) {
        assertThat(findings(target, script)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "ANY_HIVE, hive.exec.parallel, true",
        "ANY_HIVE, hive.optimize.countdistinct, false",
        "HIVE3, hive.optimize.countdistinct, true",
        "HIVE3, hive.auto.convert.anti.join, false",
        "ANY_HIVE, tez.grouping.min-size, true",
        "ANY_HIVE, hive.enforce.bucketing, true"
    })
    void tellsWhetherEveryVersionTakesASetting(Target target, String key, boolean taken) {
        assertThat(KnownSettings.everyVersionTakes(target, key)).isEqualTo(taken);
    }

    private static List<String> findings(String target, String script) {
        List<Finding> findings = new ArrayList<>();
        BoundScript.inParts(
                ScriptParser.parse(new Source("script", script + "; select 1")),
                new Catalog(Settings.of(Target.named(target).orElse(Target.ANY_HIVE))),
                Statistics.NONE,
                part -> findings.addAll(SettingNames.inspect(part)));
        return findings.stream()
                .map(finding -> finding.message() + ": " + ((Finding.Suggestion) finding.advice()).text())
                .toList();
    }
}
