package dev.hivetune.target.hive.cost;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.cost.Cluster;
import dev.hivetune.dialect.HiveSetting;
import java.util.OptionalLong;

/** What each Hive does by itself under some settings, read from its optimizer and confirmed with EXPLAIN. */
record HiveOptimizer(Settings settings) {
    /** Hive numbers its own grouping sets with the bits of a BIGINT. */
    private static final int MOST_EXPANDED_COLUMNS = 63;

    Cluster cluster() {
        return new Cluster(settings);
    }

    String title() {
        return settings.target().assumed().title();
    }

    boolean aggregatesOnMapSide() {
        return settings.isOn(HiveSetting.MAP_AGGREGATION);
    }

    boolean isVectorized() {
        return settings.isOn(HiveSetting.VECTORIZATION);
    }

    /** {@code ReduceSinkDeDuplication}: a grouping by some of an earlier grouping's keys shares its shuffle. */
    boolean mergesShuffles() {
        return settings.isOn(HiveSetting.REDUCE_DEDUPLICATION) && !cluster().spreadsAtRandom();
    }

    /** MapReduce runs the jobs of a statement one after another. */
    boolean runsJobsInTurn() {
        return cluster().isMapReduce() && !settings.isOn(HiveSetting.PARALLEL_JOBS);
    }

    /** Past this many, Hive groups by all the keys first, and refuses distinct aggregates. */
    long mostGroupingSets() {
        return settings.number(HiveSetting.GROUPING_SET_CARDINALITY);
    }

    /** Tez groups splits up to a size. */
    long mapTasks(double diskBytes) {
        OptionalLong size = cluster().positive(HiveSetting.TEZ_MAX_SPLIT);
        return size.isPresent() && !cluster().isMapReduce()
                ? (long) Math.max(1, Math.ceil(diskBytes / (double) size.getAsLong()))
                : cluster().mapTasks(diskBytes);
    }

    /** {@code HiveExpandDistinctAggregatesRule}: several distinct counts and nothing else become grouping sets. */
    boolean expandsDistinctCounts(int keys, int counts) {
        return counts > 1
                && counts + keys <= MOST_EXPANDED_COLUMNS
                && (keys == 0 || settings.target().assumed() == Target.HIVE4)
                && !cluster().isMapReduce()
                && settings.isOn(HiveSetting.COST_BASED_OPTIMIZER)
                && settings.isOn(HiveSetting.DISTINCT_REWRITE);
    }

    /** {@code CountDistinctRewriteProc}: one distinct count of one argument over the whole input gets a stage more. */
    boolean splitsSingleCount() {
        return settings.supports(HiveSetting.SPLIT_COUNT_DISTINCT)
                && !cluster().isMapReduce()
                && settings.isOn(HiveSetting.SPLIT_COUNT_DISTINCT)
                && aggregatesOnMapSide();
    }
}
