package dev.hivetune.cost;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import java.util.List;
import java.util.OptionalLong;

/** How Hive divides work and memory under some settings. Where a script sets nothing, Hive's defaults hold. */
public record Cluster(Settings settings) {
    public static final String AUTO_CONVERT = "hive.auto.convert.join";

    public static final String UNCONDITIONAL_SIZE = "hive.auto.convert.join.noconditionaltask.size";

    public static final String BYTES_PER_REDUCER = "hive.exec.reducers.bytes.per.reducer";
    public static final String MAX_REDUCERS = "hive.exec.reducers.max";
    public static final String TEZ_CONTAINER = "hive.tez.container.size";
    public static final String MAP_CONTAINER = "mapreduce.map.memory.mb";
    public static final String REDUCE_CONTAINER = "mapreduce.reduce.memory.mb";

    /** What one map task reads. */
    public static final long SPLIT_BYTES = 256_000_000;

    /** Two names of one setting. */
    public static final List<String> REDUCER_COUNT = List.of("mapreduce.job.reduces", "mapred.reduce.tasks");

    /** A job that is worth tuning is taken to get at least this many tasks a stage, unless the script says otherwise. */
    private static final int LEAST_TASKS = 16;

    private static final String UNCONDITIONAL = "hive.auto.convert.join.noconditionaltask";
    private static final String SMALL_FILE_SIZE = "hive.mapjoin.smalltable.filesize";
    private static final long DEFAULT_CONTAINER_MEGABYTES = 1024;
    private static final long DEFAULT_UNCONDITIONAL_SIZE = 10_000_000;

    public boolean isMapReduce() {
        return settings.engine().equals("mr");
    }

    /** Only inside one statement. */
    public boolean sharesScans() {
        return settings.engine().equals("tez")
                && settings.target() != Target.HIVE2
                && settings.isOn("hive.optimize.shared.work", true);
    }

    /** Whether a grouping gets one more stage, whose reducers take their rows at random. */
    public boolean spreadsAtRandom() {
        return settings.isOn("hive.groupby.skewindata", false);
    }

    public long mapTasks(double diskBytes) {
        return Math.max(LEAST_TASKS, (long) Math.ceil(diskBytes / SPLIT_BYTES));
    }

    /** The reducers that the model spreads a shuffle over. */
    public long reduceTasks(double bytes) {
        return fixedReducers().orElse(Math.min(maxReducers(), Math.max(LEAST_TASKS, reducersFor(bytes))));
    }

    /** Hive's own formula. */
    public long reducersFor(double bytes) {
        return (long) Math.max(1, Math.min((double) maxReducers(), Math.ceil(bytes / (double) bytesPerReducer())));
    }

    public OptionalLong fixedReducers() {
        OptionalLong count = positive(REDUCER_COUNT.get(0));
        return count.isPresent() ? count : positive(REDUCER_COUNT.get(1));
    }

    public long bytesPerReducer() {
        return positive(BYTES_PER_REDUCER).orElse(256_000_000);
    }

    public long maxReducers() {
        return positive(MAX_REDUCERS).orElse(1009);
    }

    /** The setting that sizes the tasks which hold a map join's table. */
    public String mapContainerKey() {
        return isMapReduce()
                        || (positive(TEZ_CONTAINER).isEmpty()
                                && positive(MAP_CONTAINER).isPresent())
                ? MAP_CONTAINER
                : TEZ_CONTAINER;
    }

    /** Tez runs every task in containers of one size. */
    public String reduceContainerKey() {
        return isMapReduce() ? REDUCE_CONTAINER : mapContainerKey();
    }

    public long containerBytes(String key) {
        return positive(key).orElse(DEFAULT_CONTAINER_MEGABYTES) * Amounts.MEGABYTE;
    }

    /** A third of a container: the rest is for the sort buffer, the other operators and the collector. */
    public long mapJoinMemory() {
        return containerBytes(mapContainerKey()) / 3;
    }

    public boolean convertsJoins() {
        return settings.isOn(AUTO_CONVERT, true);
    }

    /** The setting that {@link #mapJoinLimit} is raised with. On MapReduce it is the one that keeps a fallback plan. */
    public String mapJoinLimitKey() {
        return isMapReduce() ? SMALL_FILE_SIZE : UNCONDITIONAL_SIZE;
    }

    /** The largest table, by Hive's own measure, that it loads into memory. */
    public long mapJoinLimit() {
        long unconditional = number(UNCONDITIONAL_SIZE).orElse(DEFAULT_UNCONDITIONAL_SIZE);
        return isMapReduce()
                ? Math.max(
                        settings.isOn(UNCONDITIONAL, true) ? unconditional : 0,
                        number(SMALL_FILE_SIZE).orElse(25_000_000))
                : unconditional;
    }

    /** Whoever lowers it knows something about the cluster that the statistics do not say. */
    public boolean hasLoweredMapJoinLimit() {
        return mapJoinLimit()
                < new Cluster(settings.reset(List.of(UNCONDITIONAL, UNCONDITIONAL_SIZE, SMALL_FILE_SIZE)))
                        .mapJoinLimit();
    }

    /** MapReduce reads the hint only on request, and the cost-based optimizer drops it. Tez never reads it. */
    public boolean obeysMapJoinHint() {
        return isMapReduce()
                && !settings.isOn("hive.ignore.mapjoin.hint", true)
                && !settings.isOn("hive.cbo.enable", true);
    }

    public OptionalLong positive(String key) {
        OptionalLong number = number(key);
        return number.orElse(0) > 0 ? number : OptionalLong.empty();
    }

    private OptionalLong number(String key) {
        String value = settings.get(key).orElse("");
        return !value.isEmpty() && value.matches("-?\\d{1,15}")
                ? OptionalLong.of(Long.parseLong(value))
                : OptionalLong.empty();
    }
}
