package dev.hivetune.target.hive.cost;

import dev.hivetune.cost.WorkStep;

/** What Hive's operators cost, fitted to the stages of Hive 4 on Tez. docs/performance.md has the method. */
enum HivePrice implements WorkStep.Price {
    START_TASK(15_000),
    /** For each task, beside {@link #START_TASK}. Not fitted: MapReduce starts a JVM for it. */
    START_MAP_REDUCE_TASK(200_000),
    READ_ROW(0.35),
    READ_BYTE(0.0022),
    /** Of the columns that are read from ORC or Parquet, uncompressed. */
    DECODE_BYTE(0.013),
    /** Looking a row's group up, once for each grouping set. */
    HASH_ROW(0.051),
    /** Beside the lookup, where the groups are too many for the processor's cache. */
    MISS_CACHE(0.066),
    /** Beside the lookup, for each grouping set, if any has many groups. From the times of whole jobs on Hive 2. */
    COPY_ROW_ON_MAP_REDUCE(1.2),
    HASH_ROW_UNVECTORIZED(0.12),
    /** For each aggregate and each row that is hashed. */
    UPDATE_AGGREGATE(0.0067),
    /** Making a group's entry in a map task's hash table, and flushing it. */
    NEW_GROUP(1.0),
    /** Serializing, sorting and spilling a row. */
    SEND_ROW(0.52),
    /** Fetching and merging a row. */
    RECEIVE_ROW(0.3),
    /** Beside sending it: the copy of a group that a map task makes for one distinct argument. */
    COPY_FOR_DISTINCT(0.36),
    /** Adding a received row to its group. */
    MERGE_GROUP(0.68),
    FIND_DISTINCT(0.24),
    MERGE_JOIN(0.86),
    BUILD_HASH_TABLE(0.25),
    PROBE_HASH_TABLE(0.05),
    /** For each pair of rows that a join compares. */
    MATCH_PAIR(0.13),
    WINDOW_ROW(0.54),
    GENERATE_ROW(0.24),
    WRITE_ROW(0.4),
    WRITE_BYTE(0.0063);

    private final double microseconds;

    HivePrice(double microseconds) {
        this.microseconds = microseconds;
    }

    @Override
    public double microseconds() {
        return microseconds;
    }

    WorkStep.Charge rows(double rows) {
        return WorkStep.Charge.forRows(this, rows);
    }

    WorkStep.Charge times(double units) {
        return WorkStep.Charge.forUnits(this, units);
    }

    WorkStep.Charge onEachTask(double units) {
        return WorkStep.Charge.forEachTask(this, units);
    }
}
