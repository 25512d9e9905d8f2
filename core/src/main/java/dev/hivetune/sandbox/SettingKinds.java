package dev.hivetune.sandbox;

import dev.hivetune.dialect.HiveSetting;
import java.util.List;
import java.util.regex.Pattern;

/** Which of a script's settings reach the engine. Hooks, folders and file systems are on none of these lists. */
final class SettingKinds {

    /** The starts of the keys that shape plans, tasks and answers. */
    private static final List<String> SENT = words("""
            hive.auto. hive.autogen. hive.cbo. hive.compat hive.compute. hive.convert. hive.datetime.
            hive.default.nulls. hive.enforce. hive.exec.compress. hive.exec.dynamic. hive.exec.max. hive.exec.mode.
            hive.exec.orc. hive.exec.parallel hive.exec.reducers. hive.execution. hive.fetch. hive.groupby.
            hive.hashtable. hive.ignore. hive.input.format hive.join. hive.limit. hive.local.time.zone hive.map.
            hive.mapjoin. hive.mapred. hive.merge. hive.multigroupby. hive.new.job. hive.optimize. hive.orderby.
            hive.parquet. hive.ppd. hive.remove. hive.skewjoin. hive.smalltable. hive.smbjoin. hive.stats.fetch.
            hive.strict. hive.support. hive.tez. hive.txn.manager hive.vectorized.
            mapred.child.java.opts mapred.compress. mapred.input. mapred.job.priority mapred.job.queue. mapred.map.
            mapred.max. mapred.min. mapred.output.compress mapred.reduce. mapred.task.
            mapreduce.input. mapreduce.job.maps mapreduce.job.priority mapreduce.job.queuename mapreduce.job.reduce
            mapreduce.job.running. mapreduce.map. mapreduce.output.fileoutputformat.compress mapreduce.reduce.
            mapreduce.task. orc. parquet. spark.driver.memory spark.executor. spark.yarn.queue tez.am.resource.
            tez.grouping. tez.queue. tez.runtime. tez.shuffle-vertex-manager. tez.task.
            yarn.app.mapreduce.am.command-opts yarn.app.mapreduce.am.resource.
            """);

    /** The starts of those that bear on nothing that is measured, or that the sandbox decides itself. */
    private static final List<String> IDLE = words("""
            hive.cli. hive.default.fileformat hive.query.name hive.query.results.cache. hive.resultset.
            hive.stats.autogather hive.stats.column.autogather hive.variable. mapred.job.name mapreduce.job.name
            spark.app.name tez.job.name
            """);

    /** The starts of those that choose which files are read, and which of their columns. */
    private static final List<String> READING = words("""
            hive.mapred.supports.subdirectories mapred.input.dir. mapreduce.input.fileinputformat.input.
            orc.force.positional. orc.schema.evolution. orc.skip.corrupt. orc.tolerate. parquet.column.index.access
            """);

    private static final Pattern ENGINE_KEY = Pattern.compile(
            "(?s)(metaconf|system):.*|(hive|mapred|mapreduce|tez|spark|yarn|hadoop|fs|dfs|io|orc|parquet|avro)\\..*");

    /** Without a slash it is no path. */
    private static final Pattern PLAIN_VALUE = Pattern.compile("[^/;\\p{Cc}]*");

    private SettingKinds() {}

    /** Any other key is a variable of the script's own, which is substituted before the engine sees the text. */
    static boolean concernsTheEngine(String key) {
        return ENGINE_KEY.matcher(key).matches() && IDLE.stream().noneMatch(key::startsWith);
    }

    static boolean maySend(String key, String value) {
        return isListed(key)
                && PLAIN_VALUE
                        .matcher(key.equals(HiveSetting.LOCAL_TIME_ZONE.key()) ? value.replace("/", "") : value)
                        .matches();
    }

    static boolean isListed(String key) {
        return key.matches("[\\w.-]+")
                && (SENT.stream().anyMatch(key::startsWith)
                        || key.equals(HiveSetting.RESULTS_CACHE.key())
                        || key.equals(HiveSetting.GATHER_COLUMN_STATISTICS.key()));
    }

    /** Whether SET would give a key just this value. */
    static boolean survivesSet(String value) {
        return value.matches("[^;\\p{Cc}]*") && !value.contains("${");
    }

    static boolean changesWhatIsRead(String key) {
        return READING.stream().anyMatch(key::startsWith);
    }

    private static List<String> words(String text) {
        return List.of(text.strip().split("\\s+"));
    }
}
