package dev.hivetune.optimize;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Source;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptTargetsTest {
    private static final List<String> FILES =
            List.of("repo/a/insert.hql", "repo/b/insert.hql", "repo/b/daily_load.hql", "repo/lib/init.sql");

    /** The script is repo/a/job.sh. The last column has the targets of each of the files. */
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '§', textBlock = """
            spark-sql -f /mnt/deployed/b/insert.hql => ANY_HIVE ANY_SPARK ANY_HIVE ANY_HIVE
            t=b; dir="/mnt/x/$t"; spark3-sql -f ${dir}/insert.hql => ANY_HIVE SPARK3 ANY_HIVE ANY_HIVE
            /opt/spark/bin/spark-sql -f "$(dirname "$0")/insert.hql" => ANY_SPARK ANY_HIVE ANY_HIVE ANY_HIVE
            spark2-sql -i ../lib/init.sql -f insert.hql => ANY_SPARK ANY_HIVE ANY_HIVE ANY_SPARK
            $SPARK_HOME/bin/spark-sql -f $HOME/../b/insert.hql => ANY_HIVE ANY_SPARK ANY_HIVE ANY_HIVE
            spark-sql -f /opt/jobs/daily_load.hql => ANY_HIVE ANY_HIVE ANY_SPARK ANY_HIVE
            spark-sql -f /mnt/repo/b/${1}_load.hql => ANY_HIVE ANY_HIVE ANY_SPARK ANY_HIVE
            spark-sql -f ${1}_load.hql => ANY_HIVE ANY_HIVE ANY_HIVE+ANY_SPARK ANY_HIVE
            spark-sql -f /mnt/repo/c/insert.hql => ANY_HIVE+ANY_SPARK ANY_HIVE ANY_HIVE ANY_HIVE
            spark-sql -f $dir/$1.hql => ANY_HIVE ANY_HIVE ANY_HIVE ANY_HIVE
            spark3-sql -f insert.hql; spark4-sql -f insert.hql => ANY_SPARK ANY_HIVE ANY_HIVE ANY_HIVE
            spark-sql -f insert.hql; hive -f insert.hql => ANY_HIVE+ANY_SPARK ANY_HIVE ANY_HIVE ANY_HIVE
            if [ $1 ]; then c=hive; else c=spark-sql; fi; $c -f insert.hql => ANY_HIVE+ANY_SPARK ANY_HIVE ANY_HIVE ANY_HIVE
            echo spark-sql -f insert.hql => ANY_HIVE ANY_HIVE ANY_HIVE ANY_HIVE
            """)
    void aFileIsForTheEnginesThatRunIt(String shell, String expected) {
        List<Document> files = FILES.stream()
                .map(name -> Document.of(new Source(name, "select 1")))
                .toList();
        ScriptTargets targets = new ScriptTargets(
                Settings.of(Target.ANY_HIVE),
                Stream.concat(files.stream(), Stream.of(Document.of(new Source("repo/a/job.sh", shell))))
                        .toList());

        assertThat(files.stream().map(file -> names(targets.of(file))).collect(joining(" ")))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '§', textBlock = """
            HIVE3 => select /*+ REPARTITION(1) */ a from t => ANY_SPARK
            HIVE3 => select /*+ mapjoin(u), rebalance */ a from t => ANY_SPARK
            SPARK4 => select /*+ COALESCE(1) */ a from t => SPARK4
            HIVE3 => select /*+ MAPJOIN(broadcast) */ a from t => HIVE3
            HIVE3 => select '/*+ REPARTITION(1) */' from t -- /*+ COALESCE(1) */ => HIVE3
            """)
    void aHintThatOnlySparkReadsMakesItSpark(Target ofRun, String sql, String expected) {
        assertThat(names(new ScriptTargets(Settings.of(ofRun), List.of()).of(Document.of(new Source("a.sql", sql)))))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "HIVE2, spark-sql, ANY_SPARK",
        "SPARK4, spark3-sql, SPARK4",
        "SPARK3, beeline, SPARK3",
        "SPARK3, hive, ANY_HIVE",
        "HIVE2, hive, HIVE2"
    })
    void aCallSaysWhichEngineAndTheRunWhichVersion(Target ofRun, String program, Target expected) {
        Document job = Document.of(new Source("job.sh", program + " -e 'select 1'"));
        assertThat(new ScriptTargets(Settings.of(ofRun), List.of())
                        .of(job, job.wrapper().orElseThrow().scripts().get(0))
                        .target())
                .isEqualTo(expected);
    }

    @Test
    void aFileStartsWithWhatItsCallsAgreeOn() {
        Document file = Document.of(new Source("a.sql", "select 1"));
        Document job = Document.of(new Source("job.sh", """
                spark-sql --database web --conf "spark.a=1" --conf spark.b=1 -d day=1 -f a.sql
                spark-sql --database web --conf=spark.a=1 --hiveconf spark.b=2 -d day=1 -f a.sql
                """));

        ScriptTargets.Start start = new ScriptTargets(Settings.of(Target.HIVE4), List.of(file, job))
                .of(file)
                .get(0);

        assertThat(start.database()).contains("web");
        assertThat(start.settings().get("spark.a")).contains("1");
        assertThat(start.settings().isUndecided("spark.b")).isTrue();
        assertThat(start.settings().variables()).isEmpty();
    }

    private static String names(List<ScriptTargets.Start> starts) {
        return starts.stream().map(start -> start.target().name()).collect(joining("+"));
    }
}
