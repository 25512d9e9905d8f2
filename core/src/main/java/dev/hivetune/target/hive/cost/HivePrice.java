package dev.hivetune.target.hive.cost;

import dev.hivetune.cost.WorkStep;

/** What Hive's operators cost, fitted to the stages of Hive 4 on Tez. docs/performance.md has the method. */
enum HivePrice implements WorkStep.Price {
    START_TASK(20_000),
    /** For each task, beside {@link #START_TASK}. Not fitted: MapReduce starts a JVM for it. */
    START_MAP_REDUCE_TASK(200_000),
    READ_ROW(0.3),
    READ_BYTE(0.003),
    /** Looking a row's group up, once for each grouping set. */
    HASH_ROW(0.1),
    HASH_ROW_UNVECTORIZED(0.4),
    /** For each aggregate and each row that is hashed. */
    UPDATE_AGGREGATE(0.01),
    /** Making a group's entry in a map task's hash table, and flushing it. */
    NEW_GROUP(0.3),
    /** Serializing, sorting and spilling a row. */
    SEND_ROW(0.8),
    /** Fetching and merging a row. */
    RECEIVE_ROW(0.4),
    FIND_DISTINCT(0.25),
    MERGE_JOIN(0.6),
    BUILD_HASH_TABLE(0.3),
    PROBE_HASH_TABLE(0.1),
    /** For each pair of rows that a join compares. */
    MATCH_PAIR(0.12),
    WINDOW_ROW(1.2),
    GENERATE_ROW(0.2),
    WRITE_ROW(0.5),
    WRITE_BYTE(0.01);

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
