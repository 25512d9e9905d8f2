package dev.hivetune.cost;

import dev.hivetune.catalog.Settings;
import dev.hivetune.dialect.HiveSetting;
import java.util.List;
import java.util.OptionalLong;

/** How Hive divides work and memory under some settings. Where a script sets nothing, Hive's defaults hold. */
public record Cluster(Settings settings) {
    /** What one map task reads. */
    public static final long SPLIT_BYTES = 256_000_000;

    /** Two names of one setting. */
    public static final List<HiveSetting> REDUCER_COUNT = List.of(HiveSetting.REDUCERS, HiveSetting.LEGACY_REDUCERS);

    /** A job that is worth tuning is taken to get at least this many tasks a stage, unless the script says otherwise. */
    private static final int LEAST_TASKS = 16;

    private static final long DEFAULT_CONTAINER_MEGABYTES = 1024;

    public boolean isMapReduce() {
        return settings.engine().equals("mr");
    }

    /** Only inside one statement. */
    public boolean sharesScans() {
        return settings.engine().equals("tez")
                && settings.supports(HiveSetting.SHARED_WORK)
                && settings.isOn(HiveSetting.SHARED_WORK);
    }

    /** Whether a grouping gets one more stage, whose reducers take their rows at random. */
    public boolean spreadsAtRandom() {
        return settings.isOn(HiveSetting.SKEW_IN_DATA);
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
        return positiveOrDefault(HiveSetting.BYTES_PER_REDUCER);
    }

    public long maxReducers() {
        return positiveOrDefault(HiveSetting.MAX_REDUCERS);
    }

    /** The setting that sizes the tasks which hold a map join's table. */
    public HiveSetting mapContainerKey() {
        return isMapReduce()
                        || (positive(HiveSetting.TEZ_CONTAINER).isEmpty()
                                && positive(HiveSetting.MAP_CONTAINER).isPresent())
                ? HiveSetting.MAP_CONTAINER
                : HiveSetting.TEZ_CONTAINER;
    }

    /** Tez runs every task in containers of one size. */
    public HiveSetting reduceContainerKey() {
        return isMapReduce() ? HiveSetting.REDUCE_CONTAINER : mapContainerKey();
    }

    public long containerBytes(HiveSetting key) {
        return positive(key).orElse(DEFAULT_CONTAINER_MEGABYTES) * Amounts.MEGABYTE;
    }

    /** A third of a container: the rest is for the sort buffer, the other operators and the collector. */
    public long mapJoinMemory() {
        return containerBytes(mapContainerKey()) / 3;
    }

    public boolean convertsJoins() {
        return settings.isOn(HiveSetting.AUTO_CONVERT_JOIN);
    }

    /** The setting that {@link #mapJoinLimit} is raised with. On MapReduce it is the one that keeps a fallback plan. */
    public HiveSetting mapJoinLimitKey() {
        return isMapReduce() ? HiveSetting.SMALL_TABLE_FILE_SIZE : HiveSetting.UNCONDITIONAL_MAP_JOIN_SIZE;
    }

    /** The largest table, by Hive's own measure, that it loads into memory. */
    public long mapJoinLimit() {
        long unconditional = settings.number(HiveSetting.UNCONDITIONAL_MAP_JOIN_SIZE);
        return isMapReduce()
                ? Math.max(
                        settings.isOn(HiveSetting.UNCONDITIONAL_MAP_JOIN) ? unconditional : 0,
                        settings.number(HiveSetting.SMALL_TABLE_FILE_SIZE))
                : unconditional;
    }

    /** Whoever lowers it knows something about the cluster that the statistics do not say. */
    public boolean hasLoweredMapJoinLimit() {
        return mapJoinLimit()
                < new Cluster(settings.reset(List.of(
                                HiveSetting.UNCONDITIONAL_MAP_JOIN.key(),
                                HiveSetting.UNCONDITIONAL_MAP_JOIN_SIZE.key(),
                                HiveSetting.SMALL_TABLE_FILE_SIZE.key())))
                        .mapJoinLimit();
    }

    /** MapReduce reads the hint only on request, and the cost-based optimizer drops it. Tez never reads it. */
    public boolean obeysMapJoinHint() {
        return isMapReduce()
                && !settings.isOn(HiveSetting.IGNORE_MAP_JOIN_HINT)
                && !settings.isOn(HiveSetting.COST_BASED_OPTIMIZER);
    }

    /** What the session has set it to, if that is a number above zero. */
    public OptionalLong positive(HiveSetting key) {
        OptionalLong number = settings.getNumber(key);
        return number.orElse(0) > 0 ? number : OptionalLong.empty();
    }

    private long positiveOrDefault(HiveSetting key) {
        return positive(key).orElseGet(() -> Settings.of(settings.target()).number(key));
    }
}
