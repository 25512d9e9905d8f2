package dev.hivetune.target.spark.cost;

import dev.hivetune.cost.Cardinality;
import dev.hivetune.cost.GroupingSet;
import dev.hivetune.cost.WorkStep;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.syntax.tree.Expression;
import java.util.ArrayList;
import java.util.List;

/**
 * The steps of one block's aggregates. Spark copies each row for each grouping set, and each copy again for each distinct
 * argument. It shuffles by the keys and the argument together, so no task gets a whole group.
 */
record SparkGrouping(Relation.Block block, Cardinality rows, Exchange exchange) {
    /** The rows of one key often lie together in a file, so a task folds this power of a group's rows. */
    private static final double LOCALITY = 0.5;

    WorkStep aggregate(WorkStep from) {
        List<GroupingSet> sets = GroupingSet.of(block, rows.reading());
        List<List<Expression>> arguments = rows.reading().distinctArguments(block);
        List<Expression.Call> aggregates = block.resultCalls().stream()
                .filter(rows.reading().statement().functions()::isGroupAggregate)
                .toList();
        long plain = aggregates.stream().filter(call -> !call.distinct()).count();
        List<GroupingSet> copies = new ArrayList<>();
        arguments.forEach(argument -> sets.forEach(set -> copies.add(set.with(argument))));
        // Beside a single argument without a FILTER, the other aggregates need no copy of their own.
        boolean expands = arguments.size() > 1
                || aggregates.stream()
                        .anyMatch(call -> call.distinct() && call.filter().isPresent());
        if (arguments.isEmpty() || (expands && plain > 0)) {
            copies.addAll(sets);
        }
        WorkStep grouped = group(from, copies, arguments.size() + plain);
        if (arguments.isEmpty()) {
            return grouped;
        }
        double counts = Math.min(
                sent(copies, from),
                rows.rowsAfterGrouping(block) * (double) grouped.tasks().tasks());
        return exchange.shuffle(grouped, counts, "add up each group", 0);
    }

    WorkStep deduplicate(WorkStep from) {
        double count = rows.rowsAfterGrouping(block);
        double sent = Math.min(count, sent(List.of(new GroupingSet(Blocks.distinctBy(block), 1)), from));
        return exchange.shuffle(from.then(SparkPrice.HASH_ROW.rows(count)), sent, "deduplicate", 0);
    }

    private WorkStep group(WorkStep from, List<GroupingSet> copies, long columns) {
        double hashed = rows.input(block).rows() * GroupingSet.count(copies);
        return exchange.shuffle(
                from.then(SparkPrice.HASH_ROW.rows(hashed), SparkPrice.HASH_COLUMN.times(hashed * (double) columns)),
                sent(copies, from),
                "group",
                0);
    }

    /** The rows that are left after each task's partial aggregation. */
    private double sent(List<GroupingSet> copies, WorkStep from) {
        double input = rows.input(block).rows();
        double sent = 0;
        for (GroupingSet copy : copies) {
            double groups = Math.max(1, rows.groups(block, copy.keys()));
            double folded = groups * Math.pow(Math.max(1, input / groups), 1 - LOCALITY);
            sent += copy.count()
                    * Math.min(
                            input,
                            Math.min(folded, groups * (double) from.tasks().tasks()));
        }
        return sent;
    }
}
