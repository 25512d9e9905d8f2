package dev.hivetune.target.spark.cost;

import dev.hivetune.cost.Cardinality;
import dev.hivetune.cost.ScanEstimate;
import dev.hivetune.cost.Volume;
import dev.hivetune.cost.WorkPlan;
import dev.hivetune.cost.WorkStep;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.target.spark.SparkOptimizer;
import java.util.IdentityHashMap;
import java.util.List;

/** Turns the relations of one statement into the steps that Spark would run. */
final class SparkPlanner {
    private final Cardinality rows;
    private final WorkPlan plan;
    private final SparkOptimizer spark;
    private final Exchange exchange;
    private final IdentityHashMap<Relation, WorkStep> steps = new IdentityHashMap<>();

    SparkPlanner(Cardinality rows, WorkPlan plan) {
        this.rows = rows;
        this.plan = plan;
        this.spark = new SparkOptimizer(rows.reading().statement().settings());
        this.exchange = new Exchange(spark);
    }

    List<WorkStep> results() {
        return rows.reading().statement().results().stream()
                .map(result -> of(result)
                        .then(SparkPrice.WRITE_ROW.rows(rows.of(result).rows())))
                .toList();
    }

    private WorkStep of(Relation relation) {
        WorkStep step = steps.get(relation);
        if (step == null) {
            step = derive(relation);
            // ORDER BY too is spread over all tasks, by ranges.
            if (!relation.arrangement().keys().isEmpty()) {
                step = exchange.shuffle(step, rows.of(relation).rows(), "sort", 0);
            }
            steps.put(relation, step);
        }
        return step;
    }

    private WorkStep derive(Relation relation) {
        if (relation instanceof Relation.Scan scan) {
            ScanEstimate read = rows.scan(scan);
            return WorkStep.stage(
                    WorkStep.TaskGroup.even("scan", spark.scanTasks(read.output())),
                    List.of(),
                    Exchange.START,
                    SparkPrice.READ_ROW.rows(read.rowsRead()),
                    SparkPrice.READ_BYTE.times(read.rowsRead() * read.bytesRead()));
        } else if (relation instanceof Relation.Block block) {
            return block(block);
        } else if (relation instanceof Relation.Join join) {
            return join(join);
        } else if (relation instanceof Relation.Lateral lateral) {
            return of(lateral.input())
                    .then(SparkPrice.MAKE_ROW.rows(rows.of(lateral).rows()));
        }
        return together(relation.inputs());
    }

    private WorkStep together(List<Relation> inputs) {
        if (inputs.isEmpty()) {
            return WorkStep.stage(WorkStep.TaskGroup.even("make constants", 1), List.of(), Exchange.START);
        }
        return inputs.size() == 1
                ? of(inputs.get(0))
                : WorkStep.union(inputs.stream().map(this::of).toList(), 0, false);
    }

    private WorkStep block(Relation.Block block) {
        WorkStep step = together(block.from().stream().toList());
        for (Relation.Result subquery : block.subqueries()) {
            step = step.with(
                    of(subquery), SparkPrice.MAKE_ROW.rows(rows.input(block).rows()));
        }
        SparkGrouping grouping = new SparkGrouping(block, rows, exchange);
        if (rows.reading().aggregates(block)) {
            step = grouping.aggregate(step);
        }
        if (Blocks.hasWindow(block)) {
            double count = rows.rowsAfterGrouping(block);
            step = exchange.shuffle(step, count, "compute a window", largestPartition(block))
                    .then(SparkPrice.SORT_ROW.rows(count), SparkPrice.WINDOW_ROW.rows(count));
        }
        return block.syntax().projection().distinct() ? grouping.deduplicate(step) : step;
    }

    /** Adaptive execution splits no partition of a window. */
    private double largestPartition(Relation.Block block) {
        return block.resultCalls().stream()
                .flatMap(call -> call.over().stream())
                .filter(window -> window.base().isEmpty())
                .mapToDouble(window -> rows.largestShare(block, window.partitionBy()))
                .max()
                .orElse(0);
    }

    private WorkStep join(Relation.Join join) {
        Cardinality.JoinEstimate estimate = rows.join(join);
        WorkStep.Charge pairs = SparkPrice.MAKE_ROW.rows(estimate.pairs());
        for (JoinSide small : List.of(JoinSide.RIGHT, JoinSide.LEFT)) {
            Volume copied = rows.of(small.of(join));
            if (small.canBeCopied(join) && spark.broadcasts(copied)) {
                return of(small.other().of(join))
                        .with(of(small.of(join)), SparkPrice.BUILD_HASH_TABLE.times(copied.rows()), pairs);
            }
        }
        double left = rows.of(join.left()).rows();
        double right = rows.of(join.right()).rows();
        double shuffled = estimate.shuffled();
        boolean isSplit = spark.splitsSkew(join, left >= right ? JoinSide.LEFT : JoinSide.RIGHT);
        WorkStep.TaskGroup tasks =
                exchange.tasks("shuffle and join", isSplit ? 0 : estimate.largestGroup() / Math.max(1, shuffled));
        if (tasks.isOverloadedBy(shuffled)) {
            join.syntax().on().ifPresent(on -> plan.addOverload(on.span()));
        }
        double kept = shuffled / Math.max(1, left + right);
        return WorkStep.stage(
                        tasks,
                        List.of(
                                of(join.left()).then(SparkPrice.SEND_ROW.rows(left * kept)),
                                of(join.right()).then(SparkPrice.SEND_ROW.rows(right * kept))),
                        Exchange.START,
                        SparkPrice.RECEIVE_ROW.rows(shuffled))
                .then(SparkPrice.SORT_ROW.rows(shuffled), pairs);
    }
}
