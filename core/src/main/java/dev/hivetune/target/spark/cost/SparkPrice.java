package dev.hivetune.target.spark.cost;

import dev.hivetune.cost.WorkStep;

/** What Spark's operators cost in processor time, read off a few jobs on Spark 3.5. Only their ratios decide. */
enum SparkPrice implements WorkStep.Price {
    START_TASK(5_000),
    READ_ROW(0.15),
    READ_BYTE(0.003),
    /** Making a row's copy for a grouping set or a distinct argument, and looking its group up. */
    HASH_ROW(0.1),
    /** Each copy has a column for every distinct argument, and updates every other aggregate. */
    HASH_COLUMN(0.01),
    /** Flushing, serializing and writing a row. */
    SEND_ROW(0.8),
    RECEIVE_ROW(0.6),
    SORT_ROW(0.5),
    /** Buffering a sorted row, in code that is not generated. */
    WINDOW_ROW(0.25),
    BUILD_HASH_TABLE(0.3),
    /** For each pair of rows that a join compares, and each row that a table function makes. */
    MAKE_ROW(0.1),
    WRITE_ROW(0.5);

    private final double microseconds;

    SparkPrice(double microseconds) {
        this.microseconds = microseconds;
    }

    @Override
    public double microseconds() {
        return microseconds;
    }
}
