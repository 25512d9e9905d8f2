package dev.hivetune.rules.settings;

import static java.util.Objects.requireNonNull;

import dev.hivetune.cost.Amounts;
import dev.hivetune.cost.Cluster;
import dev.hivetune.cost.Shuffles;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.build.ScopedSettings;
import dev.hivetune.rewrite.build.ScopedSettings.Setting;
import dev.hivetune.rewrite.script.ScriptStatement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Memory for reducers, shuffles and map joins. Only the cluster knows its largest container, so these are suggestions. */
final class TaskMemory {
    /** Of a container; the rest is the JVM's own. */
    private static final double HEAP_SHARE = 0.8;

    /** Of the heap: {@code mapreduce.reduce.shuffle.input.buffer.percent}, and Tez's like share. */
    private static final double BUFFER_SHARE = 0.7;

    /** Merging a few buffers' worth from disk takes one pass, and is normal. */
    private static final double BUFFERS_MERGED_AT_EASE = 4;

    private static final double MERGE_STARTS_AT = 0.66;
    private static final int FETCHERS = 5;
    private static final long GIGABYTE = 1024 * Amounts.MEGABYTE;
    private static final long LARGEST_SUGGESTED = 16 * GIGABYTE;
    private static final Pattern HEAP = Pattern.compile("-Xmx(\\d{1,6})([mMgG])");
    private static final Map<HiveSetting, HiveSetting> JAVA_OPTIONS = Map.of(
            HiveSetting.REDUCE_CONTAINER, HiveSetting.REDUCE_JAVA_OPTIONS,
            HiveSetting.MAP_CONTAINER, HiveSetting.MAP_JAVA_OPTIONS,
            HiveSetting.TEZ_CONTAINER, HiveSetting.TEZ_JAVA_OPTIONS);

    private TaskMemory() {}

    /** A reducer that gets far more than it can buffer, although there are as many as Hive allows. */
    static Optional<Finding> forReducers(Cluster cluster, Shuffles.Shuffle shuffle, long reducers) {
        double each = shuffle.bytes() / (double) reducers;
        double container = (double) cluster.containerBytes(cluster.reduceContainerKey());
        double buffer = container * HEAP_SHARE * BUFFER_SHARE;
        if (each <= buffer * BUFFERS_MERGED_AT_EASE || container >= LARGEST_SUGGESTED) {
            return Optional.empty();
        }
        double wanted = each / BUFFERS_MERGED_AT_EASE / HEAP_SHARE / BUFFER_SHARE;
        long megabytes = Math.min(LARGEST_SUGGESTED, (long) Math.ceil(wanted / GIGABYTE) * GIGABYTE) / Amounts.MEGABYTE;
        HiveSetting key = cluster.isMapReduce() ? HiveSetting.REDUCE_CONTAINER : HiveSetting.TEZ_CONTAINER;
        // Fetches that are under way when the merge starts must fit into the rest of the buffer.
        String fetchShare = String.valueOf(Math.floor((1 - MERGE_STARTS_AT) / FETCHERS * 100) / 100);
        List<Setting> settings = new ArrayList<>(List.of(
                new Setting(key, String.valueOf(megabytes)),
                new Setting(
                        requireNonNull(JAVA_OPTIONS.get(key)),
                        "-Xmx" + (long) ((double) megabytes * HEAP_SHARE) + "m")));
        String arithmetic = "%s / %d merged buffers / %s / %s = %s"
                .formatted(
                        Amounts.bytes(each),
                        Math.round(BUFFERS_MERGED_AT_EASE),
                        BUFFER_SHARE,
                        HEAP_SHARE,
                        Amounts.bytes(wanted));
        if (cluster.isMapReduce()) {
            settings.add(new Setting(HiveSetting.SHUFFLE_FETCH_SHARE, fetchShare));
            arithmetic += ", and (1 - %s) / %d fetchers = %s".formatted(MERGE_STARTS_AT, FETCHERS, fetchShare);
        }
        return Optional.of(Finding.warning(
                shuffle.span(),
                "a reducer gets about %s / %d = %s, but its shuffle buffer holds only %s x %s x %s = %s"
                        .formatted(
                                Amounts.bytes(shuffle.bytes()),
                                reducers,
                                Amounts.bytes(each),
                                Amounts.bytes(container),
                                HEAP_SHARE,
                                BUFFER_SHARE,
                                Amounts.bytes(buffer)),
                arithmetic + "; if the cluster has such containers, " + ScopedSettings.asText(settings)));
    }

    /** Settings that contradict the container size that the script itself asks for. Each is reported at its SET. */
    static List<Finding> contradictions(ScriptStatement statement) {
        Cluster cluster = statement.cluster();
        List<Finding> findings = new ArrayList<>();
        for (HiveSetting key : new LinkedHashSet<>(List.of(cluster.mapContainerKey(), cluster.reduceContainerKey()))) {
            if (cluster.positive(key).isPresent()) {
                heapPastContainer(statement, cluster, key).ifPresent(findings::add);
            }
        }
        mapJoinPastContainer(statement, cluster).ifPresent(findings::add);
        return findings;
    }

    private static Optional<Finding> heapPastContainer(
            ScriptStatement statement, Cluster cluster, HiveSetting containerKey) {
        HiveSetting key = requireNonNull(JAVA_OPTIONS.get(containerKey));
        long container = cluster.containerBytes(containerKey);
        return statement.settings().get(key).stream()
                .flatMap(options -> HEAP.matcher(options).results())
                .map(heap -> Long.parseLong(heap.group(1))
                        * (heap.group(2).equalsIgnoreCase("g") ? GIGABYTE : Amounts.MEGABYTE))
                .reduce((earlier, later) -> later)
                .filter(heap -> heap >= container)
                .flatMap(heap -> statement
                        .earlier()
                        .lastSet(key.key())
                        .map(span -> Finding.warning(
                                span,
                                "a heap of %s leaves no room in a container of %s (%s), so YARN kills a task that fills it"
                                        .formatted(
                                                Amounts.bytes((double) heap),
                                                Amounts.bytes((double) container),
                                                containerKey),
                                "give the heap %d%% of the container: -Xmx%dm"
                                        .formatted(
                                                Math.round(HEAP_SHARE * 100),
                                                (long) ((double) container * HEAP_SHARE) / Amounts.MEGABYTE))));
    }

    private static Optional<Finding> mapJoinPastContainer(ScriptStatement statement, Cluster cluster) {
        HiveSetting containerKey = cluster.mapContainerKey();
        long limit = cluster.positive(HiveSetting.UNCONDITIONAL_MAP_JOIN_SIZE).orElse(0);
        if (!cluster.convertsJoins()
                || cluster.positive(containerKey).isEmpty()
                || limit <= cluster.containerBytes(containerKey) / 2) {
            return Optional.empty();
        }
        return statement
                .earlier()
                .lastSet(HiveSetting.UNCONDITIONAL_MAP_JOIN_SIZE.key())
                .map(span -> Finding.warning(
                        span,
                        "a map join may load %s into a container of %s (%s), and the query fails if that runs out of memory"
                                .formatted(
                                        Amounts.bytes((double) limit),
                                        Amounts.bytes((double) cluster.containerBytes(containerKey)),
                                        containerKey),
                        "keep the limit within a third of the container: "
                                + ScopedSettings.asText(List.of(new Setting(
                                        HiveSetting.UNCONDITIONAL_MAP_JOIN_SIZE,
                                        String.valueOf(cluster.mapJoinMemory()))))));
    }
}
