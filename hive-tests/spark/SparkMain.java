import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.internal.config.ConfigEntry$;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.HiveResult;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkSqlParser;
import org.apache.spark.sql.internal.SQLConf;
import scala.Option;

/**
 * Spark's process in the tests. Java runs it from this source, since the two versions share no binary interface. It ends
 * when its standard input does, so it never outlives the tests.
 *
 * <p>A request is a verb, a session's name and a text. A reply is a list of lists: the first holds the error, if there was
 * one. {@code run} adds the columns and the rows, and {@code stages} a line for each stage since it was last asked.
 * {@code settings} adds the names that Spark knows and those that it has removed. {@code parse} and {@code close} add nothing.
 */
public class SparkMain {
    private final Map<String, SparkSession> sessions = new HashMap<>();
    private final StageLog stages = new StageLog();
    private SparkSession spark;

    public static void main(String[] arguments) {
        OutputStream replies = new FileOutputStream(FileDescriptor.out);
        System.setOut(System.err);
        SparkMain server = new SparkMain();
        try {
            while (true) {
                String[] request = (String[]) new ObjectInputStream(System.in).readObject();
                ObjectOutputStream reply = new ObjectOutputStream(replies);
                reply.writeObject(server.replyTo(request[0], request[1], request[2]));
                reply.flush();
            }
        } catch (Throwable ended) {
            ended.printStackTrace();
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private List<List<String>> replyTo(String verb, String session, String text) {
        try {
            switch (verb) {
                case "run":
                    return run(sessions.computeIfAbsent(session, name -> spark().newSession()), text);
                case "stages":
                    spark().sparkContext().listenerBus().waitUntilEmpty();
                    return List.of(List.of(), stages.take());
                case "parse":
                    new SparkSqlParser().parsePlan(text);
                    return List.of(List.of());
                case "settings":
                    return settings();
                case "close":
                    sessions.remove(session);
                    return List.of(List.of());
                default:
                    throw new IllegalArgumentException(verb);
            }
        } catch (Exception | AssertionError | StackOverflowError failure) {
            return List.of(List.of(failure.toString()));
        }
    }

    private static List<List<String>> run(SparkSession session, String sql) {
        SparkSession.setActiveSession(session);
        Dataset<Row> result = session.sql(sql);
        // Spark echoes a setting, where Hive has no answer.
        if (result.schema().isEmpty() || sql.matches("(?is)\\s*set\\s.*=.*")) {
            return List.of(List.of(), List.of(), List.of());
        }
        List<String> columns = Stream.of(result.schema().fields())
                .map(field -> field.name() + " " + field.dataType().catalogString())
                .toList();
        QueryExecution query = result.queryExecution();
        var lines = SQLExecution.withNewExecutionId(
                query, Option.empty(), () -> HiveResult.hiveResultString(query.executedPlan()));
        List<String> rows = new ArrayList<>();
        for (var line = lines.iterator(); line.hasNext(); ) {
            rows.add(line.next());
        }
        return List.of(List.of(), columns, rows);
    }

    /** A setting is known once the object that declares it has been loaded. */
    private static List<List<String>> settings() throws ClassNotFoundException {
        for (String holder : List.of(
                "sql.internal.SQLConf$",
                "sql.internal.StaticSQLConf$",
                "sql.hive.HiveUtils$",
                "internal.config.package$",
                "internal.config.Network$")) {
            Class.forName("org.apache.spark." + holder);
        }
        List<String> known = new ArrayList<>();
        for (ConfigEntry<?> entry : ConfigEntry$.MODULE$.knownConfigs().values()) {
            known.add(entry.key());
            entry.alternatives().foreach(known::add);
        }
        List<String> removed = new ArrayList<>();
        SQLConf.removedSQLConfigs()
                .foreach(entry -> removed.add(entry._1() + "=" + entry._2().defaultValue()));
        return List.of(List.of(), known, removed);
    }

    private SparkSession spark() {
        if (spark == null) {
            String folder = System.getProperty("java.io.tmpdir");
            spark = SparkSession.builder()
                    .master("local[2]")
                    .enableHiveSupport()
                    .config("spark.ui.enabled", false)
                    .config("spark.driver.host", "127.0.0.1")
                    .config("spark.driver.bindAddress", "127.0.0.1")
                    .config("spark.sql.ui.retainedExecutions", 1)
                    .config("spark.sql.warehouse.dir", folder + "/warehouse")
                    .config("spark.sql.legacy.createHiveTableByDefault", true)
                    .config("spark.hadoop.hive.exec.scratchdir", folder + "/scratch")
                    .config("spark.hadoop.hive.exec.dynamic.partition.mode", "nonstrict")
                    .config("spark.hadoop.javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true")
                    .getOrCreate();
            spark.sparkContext().addSparkListener(stages);
        }
        return spark;
    }

    /** Its lines have the fields of {@code SparkStages.Stage}, with times in nanoseconds. */
    private static final class StageLog extends SparkListener {
        private final Map<Object, String> written = new HashMap<>();
        private final Map<Integer, Integer> endedBefore = new HashMap<>();
        private final Map<Integer, LongSummaryStatistics> tasks = new HashMap<>();
        private final List<String> lines = new ArrayList<>();

        /** A job also lists the stages that it skips because their shuffle is there already. */
        @Override
        public synchronized void onJobStart(SparkListenerJobStart job) {
            job.stageInfos()
                    .foreach(stage -> written.put(
                            stage.stageId(),
                            stage.shuffleDepId().isEmpty()
                                    ? ""
                                    : stage.shuffleDepId().get().toString()));
        }

        @Override
        public synchronized void onStageSubmitted(SparkListenerStageSubmitted event) {
            endedBefore.put(event.stageInfo().stageId(), lines.size());
        }

        @Override
        public synchronized void onTaskEnd(SparkListenerTaskEnd task) {
            if (task.taskMetrics() != null) {
                timesOf(task.stageId()).accept(task.taskMetrics().executorCpuTime());
            }
        }

        @Override
        public synchronized void onStageCompleted(SparkListenerStageCompleted event) {
            StageInfo stage = event.stageInfo();
            StringJoiner read = new StringJoiner(",");
            stage.parentIds().foreach(parent -> read.add(written.getOrDefault(parent, "")));
            LongSummaryStatistics times = timesOf(stage.stageId());
            lines.add("%s;%s;%d;%d;%d"
                    .formatted(
                            written.getOrDefault(stage.stageId(), ""),
                            read,
                            endedBefore.getOrDefault(stage.stageId(), 0),
                            times.getSum(),
                            Math.max(0, times.getMax())));
        }

        synchronized List<String> take() {
            List<String> taken = List.copyOf(lines);
            List.of(written, endedBefore, tasks).forEach(Map::clear);
            lines.clear();
            return taken;
        }

        private LongSummaryStatistics timesOf(int stage) {
            return tasks.computeIfAbsent(stage, first -> new LongSummaryStatistics());
        }
    }
}
