package dev.hivetune.rules.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.rules.BoundScript;
import dev.hivetune.rules.Finding;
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
            hive4 | set hive.exec.paralel; set hive.${name}=1
            hive4 | set hive.merge.mapredfiles=true; set hive.merge.tezfiles=true
            hive4 | set mapreduce.reduce.memory.mb=6000; set hive.execution.engine=mr
            hive4 | set mapreduce.reduce.memory.mb=6000; select 1; set hive.execution.engine=mr
            hive2 | set spark.executor.memory=4g; set hive.execution.engine=${engine}
            hive3 | set hive.optimize.sort.dynamic.partition=true; set hive.only.in.three=1
            """)
    void findsNothing(String target, String script) {
        assertThat(findings(target, script)).isEmpty();
    }

    private static List<String> findings(String target, String script) {
        List<Finding> findings = new ArrayList<>();
        BoundScript.inParts(
                ScriptParser.parse(new Source("script", script + "; select 1")),
                new Catalog(Settings.of(Target.named(target).orElseThrow())),
                Statistics.NONE,
                part -> findings.addAll(SettingNames.inspect(part)));
        return findings.stream()
                .map(finding -> finding.message() + ": " + ((Finding.Suggestion) finding.advice()).text())
                .toList();
    }
}
