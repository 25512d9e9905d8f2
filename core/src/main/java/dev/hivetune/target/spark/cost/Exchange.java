package dev.hivetune.target.spark.cost;

import dev.hivetune.cost.WorkStep;
import dev.hivetune.target.spark.SparkOptimizer;
import java.util.List;

/** Ends a stage and opens the one that receives its rows. */
record Exchange(SparkOptimizer spark) {
    static final WorkStep.Charge START = WorkStep.Charge.forEachTask(SparkPrice.START_TASK, 1);

    /** One task gets {@code largestShare} of the rows, beside its even part of the rest. */
    WorkStep.TaskGroup tasks(String name, double largestShare) {
        return largestShare >= 1
                ? new WorkStep.TaskGroup(name, "every row", 1, 1)
                : new WorkStep.TaskGroup(name, "every row of a key", spark.shuffleTasks(), largestShare);
    }

    WorkStep shuffle(WorkStep from, double rows, String name, double largestShare) {
        return WorkStep.stage(
                tasks(name, largestShare),
                List.of(from.then(SparkPrice.SEND_ROW.rows(rows))),
                START,
                SparkPrice.RECEIVE_ROW.rows(rows));
    }
}
