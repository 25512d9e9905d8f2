package dev.hivetune.target.hive.cost;

import dev.hivetune.cost.Broadcast;
import dev.hivetune.cost.Cardinality;
import dev.hivetune.cost.ScanEstimate;
import dev.hivetune.cost.Volume;
import dev.hivetune.cost.WorkPlan;
import dev.hivetune.cost.WorkStep;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.syntax.tree.Arrangement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns the relations of one statement into the steps that Hive would run. */
final class StatementPlanner {
    private final Cardinality rows;
    private final BoundStatement statement;
    private final WorkPlan plan;
    private final ScanSharing sharing;
    private final int number;
    private final HiveOptimizer hive;
    private final Shuffler shuffler;
    private final Set<Relation> underUnion = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Relation> nearUnion;
    private final IdentityHashMap<Relation, WorkStep> steps = new IdentityHashMap<>();

    StatementPlanner(Cardinality rows, WorkPlan plan, ScanSharing sharing) {
        this.rows = rows;
        this.statement = rows.reading().statement();
        this.plan = plan;
        this.sharing = sharing;
        this.number = sharing.nextStatement();
        this.hive = new HiveOptimizer(statement.settings());
        this.shuffler = new Shuffler(hive);
        this.nearUnion = ScanSharing.feedingUnions(rows.reading());
        underUnion.addAll(Relation.withDescendants(statement.relations().stream()
                .filter(Relation.SetOperation.class::isInstance)
                .toList()));
    }

    List<WorkStep> results() {
        List<WorkStep> results = new ArrayList<>();
        for (Relation.Result result : statement.results()) {
            Volume written = rows.of(result);
            results.add(of(result)
                    .then(HivePrice.WRITE_ROW.rows(written.rows()), HivePrice.WRITE_BYTE.times(written.bytes())));
        }
        return results;
    }

    private WorkStep of(Relation relation) {
        WorkStep step = steps.get(relation);
        if (step == null) {
            step = arranged(relation, derive(relation));
            steps.put(relation, step);
        }
        return step;
    }

    private WorkStep derive(Relation relation) {
        if (relation instanceof Relation.Scan scan) {
            return scan(scan);
        } else if (relation instanceof Relation.Block block) {
            return block(block);
        } else if (relation instanceof Relation.Join join) {
            return subqueries(join(join), join.subqueries(), rows.of(join));
        } else if (relation instanceof Relation.SetOperation operation) {
            return setOperation(operation);
        } else if (relation instanceof Relation.Lateral lateral) {
            return of(lateral.input())
                    .then(HivePrice.GENERATE_ROW.rows(rows.of(lateral).rows()));
        } else if (relation instanceof Relation.Special special) {
            Volume all = rows.of(special);
            return shuffler.shuffle(union(special.inputs()), all.rows(), shuffler.reducers("shuffle", "", all, 0));
        }
        return relation.inputs().isEmpty() ? constants() : of(relation.inputs().get(0));
    }

    private WorkStep constants() {
        return WorkStep.stage(WorkStep.TaskGroup.even("make constants", 1), List.of(), shuffler.start());
    }

    private WorkStep scan(Relation.Scan scan) {
        ScanEstimate read = rows.scan(scan);
        WorkStep step = WorkStep.stage(
                WorkStep.TaskGroup.even("scan", hive.mapTasks(read.output().diskBytes())),
                List.of(),
                shuffler.start(),
                HivePrice.READ_ROW.rows(read.rowsRead()),
                (read.columnar() ? HivePrice.DECODE_BYTE : HivePrice.READ_BYTE)
                        .times(read.rowsRead() * read.bytesRead()));
        Optional<ScanSharing.Pass> pass = hive.cluster().sharesScans() && !nearUnion.contains(scan)
                ? Optional.of(new ScanSharing.Pass(number, rows.reading().partitionsOf(scan)))
                : Optional.empty();

        sharing.add(scan, step, read.bytesRead(), pass, hive);
        return step;
    }

    /** Tez merges equal work above a shared scan too, unless it leads to a union. */
    private boolean isShared(Relation relation) {
        return hive.cluster().sharesScans() && !underUnion.contains(relation);
    }

    private WorkStep block(Relation.Block block) {
        WorkStep step = rows.reading().aggregates(block) ? aggregated(block, 0) : input(block);
        Volume input = rows.input(block);
        double count = rows.rowsAfterGrouping(block);
        for (List<Expression> keys : windowPartitions(block)) {
            WorkStep.TaskGroup reducers = shuffler.reducers(
                    "compute a window",
                    keys.isEmpty() ? "every row" : "every row of a partition",
                    input,
                    rows.largestShare(block, keys));
            step = shuffler.shuffle(step, count, reducers).then(HivePrice.WINDOW_ROW.rows(count));
        }
        if (block.syntax().projection().distinct()) {
            step = groupingOf(block).deduplicate(step, count, 0);
        }
        if (isShared(block) && !step.isInScan()) {
            plan.runOnce(step);
        }
        return step;
    }

    private WorkStep input(Relation.Block block) {
        WorkStep from = block.from().isPresent() ? of(block.from().orElseThrow()) : constants();
        if (block.syntax().from().filter(Select.From::shared).isPresent()) {
            plan.runOnce(from);
        }
        return subqueries(from, block.subqueries(), rows.input(block));
    }

    /** {@code largestShare} is that of a later grouping's keys, if it takes this one's shuffle over. */
    private WorkStep aggregated(Relation.Block block, double largestShare) {
        GroupingPlanner grouping = groupingOf(block);
        // Hive drops a key that a filter pins, and does not merge a grouping that has none left.
        boolean mayMerge =
                hive.mergesShuffles() && rows.groups(block, rows.reading().groupingKeys(block)) > 1;
        Optional<Relation.Block> earlier =
                mayMerge ? new ShuffleMerge(rows.reading()).earlierOf(block) : Optional.empty();
        if (earlier.isEmpty()) {
            return grouping.plan(input(block), largestShare);
        }
        Relation.Block inner = earlier.get();
        double share =
                Math.max(largestShare, rows.largestShare(block, rows.reading().groupingKeys(block)));
        WorkStep merged = rows.reading().aggregates(inner)
                ? aggregated(inner, share)
                : groupingOf(inner).deduplicate(input(inner), rows.input(inner).rows(), share);
        return merged.then(HivePrice.HASH_ROW.rows(rows.input(block).rows()));
    }

    private GroupingPlanner groupingOf(Relation.Block block) {
        return new GroupingPlanner(block, rows, shuffler, plan);
    }

    /** Windows with the same partitions and order share a shuffle. */
    private Collection<List<Expression>> windowPartitions(Relation.Block block) {
        Map<List<CanonicalExpression>, List<Expression>> different = new LinkedHashMap<>();
        for (Expression.Call call : block.resultCalls()) {
            call.over()
                    .map(window -> block.syntax().windows().stream()
                            .filter(named -> window.base()
                                    .map(Name::key)
                                    .equals(Optional.of(named.name().key())))
                            .map(Select.NamedWindow::window)
                            .findFirst()
                            .orElse(window))
                    .ifPresent(window -> different.putIfAbsent(
                            window.expressions().stream()
                                    .map(statement.bindings()::canonical)
                                    .toList(),
                            window.partitionBy()));
        }
        return different.values();
    }

    /** Hive makes a join of a subquery in an expression. */
    private WorkStep subqueries(WorkStep outer, List<Relation.Result> subqueries, Volume input) {
        WorkStep step = outer;
        for (Relation.Result subquery : subqueries) {
            Volume other = rows.of(subquery);
            if (new Broadcast(other, input, hive.cluster()).happensAlready()) {
                step = mapJoin(step, input, of(subquery), other, input.rows());
            } else {
                double both = input.rows() + other.rows();
                step = shuffler.receive(
                                List.of(shuffler.send(step, input.rows()), shuffler.send(of(subquery), other.rows())),
                                both,
                                shuffler.reducers("shuffle and join", "", input, 0))
                        .then(HivePrice.MERGE_JOIN.rows(both));
            }
        }
        return step;
    }

    private WorkStep join(Relation.Join join) {
        WorkStep left = of(join.left());
        WorkStep right = of(join.right());
        Cardinality.JoinEstimate estimate = rows.join(join);
        Optional<JoinSide> copied = Arrays.stream(JoinSide.values())
                .filter(side -> side.canBeCopied(join) && broadcast(join, side).happensAlready())
                .min(Comparator.comparingDouble(side -> broadcast(join, side).plannedBytes()));
        if (copied.isPresent()) {
            Broadcast sizes = broadcast(join, copied.get());
            boolean isLeft = copied.get() == JoinSide.LEFT;
            return mapJoin(isLeft ? right : left, sizes.big(), isLeft ? left : right, sizes.small(), estimate.pairs());
        }
        Volume both = rows.of(join.left()).plus(rows.of(join.right()));
        double kept = estimate.shuffled() / Math.max(1, both.rows());
        double share = Math.max(
                estimate.largestGroup() / Math.max(1, estimate.shuffled()),
                estimate.pairs() > estimate.shuffled() ? estimate.largestShare() : 0);
        WorkStep.TaskGroup reducers =
                shuffler.reducers("shuffle and join", share >= 1 ? "every row" : "every row of a key", both, share);
        if (reducers.isOverloadedBy(estimate.shuffled())) {
            join.syntax().on().ifPresent(on -> plan.addOverload(on.span()));
        }
        return shuffler.receive(
                        List.of(
                                shuffler.send(left, rows.of(join.left()).rows() * kept),
                                shuffler.send(right, rows.of(join.right()).rows() * kept)),
                        estimate.shuffled(),
                        reducers)
                .then(HivePrice.MERGE_JOIN.rows(estimate.shuffled()), HivePrice.MATCH_PAIR.rows(estimate.pairs()));
    }

    private Broadcast broadcast(Relation.Join join, JoinSide small) {
        return new Broadcast(rows.of(small.of(join)), rows.of(small.other().of(join)), hive.cluster());
    }

    private static WorkStep mapJoin(WorkStep big, Volume bigRows, WorkStep small, Volume smallRows, double pairs) {
        return big.with(
                small,
                HivePrice.BUILD_HASH_TABLE.onEachTask(smallRows.rows()),
                HivePrice.PROBE_HASH_TABLE.rows(bigRows.rows()),
                HivePrice.MATCH_PAIR.rows(pairs));
    }

    /** Any but UNION ALL groups by the whole row. */
    private WorkStep setOperation(Relation.SetOperation operation) {
        WorkStep all = union(operation.inputs());
        if (operation.syntax().steps().stream()
                .allMatch(step -> step.all() && step.kind() == Query.SetOperation.Kind.UNION)) {
            return all;
        }
        Volume input = rows.beforeLimit(operation);
        return shuffler.shuffle(
                all.then(HivePrice.HASH_ROW.rows(input.rows())),
                input.rows(),
                shuffler.reducers("deduplicate", "", input, 0));
    }

    private WorkStep union(List<Relation> operands) {
        List<WorkStep> sources = new ArrayList<>();
        double all = 0;
        double busiest = 0;
        for (Relation operand : operands) {
            WorkStep source = of(operand);
            sources.add(source);
            all += rows.of(operand).rows();
            busiest = Math.max(busiest, rows.of(operand).rows() * source.tasks().busiestShare());
        }
        return WorkStep.union(sources, busiest / Math.max(1, all), hive.runsJobsInTurn());
    }

    /** With a LIMIT, each task sends only its first rows. */
    private WorkStep arranged(Relation relation, WorkStep step) {
        Arrangement arrangement = relation.arrangement();
        if (arrangement.keys().isEmpty()) {
            return step;
        }
        Volume all = rows.beforeLimit(relation);
        double sent = Math.min(
                all.rows(), rows.of(relation).rows() * (double) step.tasks().tasks());
        if (!arrangement.orderBy().isEmpty()) {
            return shuffler.shuffle(step, sent, shuffler.reducers("sort", "every row", all, 1));
        }
        List<Expression> keys =
                arrangement.clusterBy().isEmpty() ? arrangement.distributeBy() : arrangement.clusterBy();
        double share = relation instanceof Relation.Block block && !keys.isEmpty() ? rows.largestShare(block, keys) : 0;
        return shuffler.shuffle(step, sent, shuffler.reducers("distribute", "every row of a key", all, share));
    }
}
