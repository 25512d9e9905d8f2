package dev.hivetune.target.hive.cost;

import dev.hivetune.cost.Volume;
import dev.hivetune.cost.WorkStep;
import java.util.List;

/** Ends a stage and opens the one that receives its rows. */
record Shuffler(HiveOptimizer hive) {
    /** {@code input} is the data by whose size Hive chooses the number of reducers. */
    WorkStep.TaskGroup reducers(String name, String busiest, Volume input, double largestShare) {
        return largestShare >= 1
                ? new WorkStep.TaskGroup(name, busiest, 1, 1)
                : new WorkStep.TaskGroup(name, busiest, hive.cluster().reduceTasks(input.bytes()), largestShare);
    }

    WorkStep shuffle(WorkStep from, double rows, WorkStep.TaskGroup reducers) {
        return receive(List.of(send(from, rows)), rows, reducers);
    }

    /** On MapReduce a reducer cannot send: it writes its rows, and the next job's map tasks read them. */
    WorkStep send(WorkStep from, double rows) {
        return hive.cluster().isMapReduce() && !from.isInScan()
                ? from.then(
                        HivePrice.WRITE_ROW.rows(rows),
                        start(),
                        HivePrice.READ_ROW.rows(rows),
                        HivePrice.SEND_ROW.rows(rows))
                : from.then(HivePrice.SEND_ROW.rows(rows));
    }

    WorkStep receive(List<WorkStep> senders, double rows, WorkStep.TaskGroup reducers) {
        return WorkStep.stage(reducers, senders, start(), HivePrice.RECEIVE_ROW.rows(rows));
    }

    WorkStep.Charge start() {
        return (hive.cluster().isMapReduce() ? HivePrice.START_MAP_REDUCE_TASK : HivePrice.START_TASK).onEachTask(1);
    }
}
