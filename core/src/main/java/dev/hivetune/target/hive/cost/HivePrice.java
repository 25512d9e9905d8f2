package dev.hivetune.target.hive.cost;

import dev.hivetune.cost.WorkStep;

/** What Hive's operators cost, fitted to the stages of Hive 4 on Tez. docs/performance.md has the method. */
enum HivePrice implements WorkStep.Price {
    START_TASK(15_000),
    /** In place of {@link #START_TASK}. From the times of whole jobs on Hive 2 in local mode. */
    START_MAP_REDUCE_TASK(20_000),
    READ_ROW(0.32),
    READ_BYTE(0.0024),
    /** Of the columns that are read from ORC or Parquet, uncompressed. */
    DECODE_BYTE(0.016),
    /** Looking a row's group up, once for each grouping set. */
    HASH_ROW(0.047),
    /** Beside the lookup, where the groups are too many for the processor's cache. */
    MISS_CACHE(0.043),
    /** Beside the lookup, for each grouping set, if any has many groups. From the times of whole jobs on Hive 2. */
    COPY_ROW_ON_MAP_REDUCE(1.2),
    /** The same on Tez, where each copy carries the keys of all the sets. */
    COPY_ROW(0.061),
    HASH_ROW_UNVECTORIZED(0.081),
    /** For each aggregate and each row that is hashed. */
    UPDATE_AGGREGATE(0.0069),
    /** Making a group's entry in a map task's hash table, and flushing it. */
    NEW_GROUP(1.1),
    /** Serializing, sorting and spilling a row. */
    SEND_ROW(0.57),
    /** Fetching and merging a row. */
    RECEIVE_ROW(0.28),
    /** Beside sending it: the copy of a group that a map task makes for one distinct argument. */
    COPY_FOR_DISTINCT(0.32),
    /** The same on MapReduce. From the times of whole jobs on Hive 2. */
    COPY_FOR_DISTINCT_ON_MAP_REDUCE(2.2),
    /** Adding a received row to its group. */
    MERGE_GROUP(0.67),
    FIND_DISTINCT(0.28),
    MERGE_JOIN(0.87),
    BUILD_HASH_TABLE(0.24),
    PROBE_HASH_TABLE(0.043),
    /** For each pair of rows that a join compares. */
    MATCH_PAIR(0.14),
    WINDOW_ROW(0.4),
    GENERATE_ROW(0.26),
    WRITE_ROW(0.35),
    WRITE_BYTE(0.005);

    private final double microseconds;

    HivePrice(double microseconds) {
        this.microseconds = microseconds;
    }

    @Override
    public double microseconds() {
        return microseconds;
    }

    WorkStep.Charge onEachTask(double units) {
        return WorkStep.Charge.forEachTask(this, units);
    }
}
