package dev.hivetune.target.hive.cost;

import dev.hivetune.cost.Cardinality;
import dev.hivetune.cost.GroupingSet;
import dev.hivetune.cost.Volume;
import dev.hivetune.cost.WorkPlan;
import dev.hivetune.cost.WorkStep;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.syntax.tree.Expression;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The steps of one block's GROUP BY and aggregates, or of its DISTINCT. */
final class GroupingPlanner {
    /**
     * The rows of one key often lie together in a file, as a session's do. A map task then folds this power of the rows
     * that a group has, even where its share of the table is small. Several such keys seldom all lie together.
     */
    private static final double LOCALITY = 0.6;

    /** {@code hive.vectorized.groupby.maxentries}. A task with more groups flushes some, and sends them again later. */
    private static final double HASH_ENTRIES = 1_000_000;

    private static final double CACHED_ENTRIES = 20_000;

    private static final Set<String> VECTORIZED = Set.of(
            "avg",
            "count",
            "max",
            "min",
            "std",
            "stddev",
            "stddev_pop",
            "stddev_samp",
            "sum",
            "var_pop",
            "var_samp",
            "variance");

    private static final String FIND_DISTINCT = "find each group's distinct values";
    private static final String ADD_UP = "add up each group";
    private static final String DEDUPLICATE = "deduplicate";
    private static final String OF_A_GROUP = "every row of a group";

    private final Relation.Block block;
    private final Cardinality rows;
    private final Shuffler shuffler;
    private final HiveOptimizer hive;
    private final GroupingRemarks remarks;
    private final Volume input;
    private final List<Expression> keys;
    private final List<GroupingSet> sets;
    private final List<List<Expression>> arguments;
    private final List<Expression.Call> aggregates;

    GroupingPlanner(Relation.Block block, Cardinality rows, Shuffler shuffler, WorkPlan plan) {
        BoundStatement statement = rows.reading().statement();
        this.block = block;
        this.rows = rows;
        this.shuffler = shuffler;
        this.hive = shuffler.hive();
        this.remarks = new GroupingRemarks(block, rows, hive, plan);
        this.input = rows.input(block);
        this.keys = rows.reading().groupingKeys(block);
        this.sets = GroupingSet.of(block, rows.reading());
        this.arguments = rows.reading().distinctArguments(block);
        Set<CanonicalExpression> seen = new HashSet<>();
        this.aggregates = block.resultCalls().stream()
                .filter(call -> statement.functions().isGroupAggregate(call)
                        && seen.add(statement.bindings().canonical(call)))
                .toList();
    }

    /** {@code mergedShare} is the largest share of a later grouping's keys, if the rows are shuffled by those. */
    WorkStep plan(WorkStep from, double mergedShare) {
        if (!arguments.isEmpty()) {
            return withDistinct(from);
        }
        if (GroupingSet.count(sets) > (double) hive.mostGroupingSets()) {
            double copies = rows.groups(block, keys) * GroupingSet.count(sets);
            WorkStep finest = group(from, List.of(new GroupingSet(keys, 1)), 0);
            remarks.onManySets(finest);
            return shuffler.shuffle(finest, copies, shuffler.reducers(ADD_UP, OF_A_GROUP, input, mergedShare))
                    .then(HivePrice.MERGE_GROUP.rows(copies));
        }
        WorkStep grouped = group(from, sets, mergedShare);
        if (Blocks.hasGroupingSets(block)) {
            remarks.onPlainSets(grouped);
        }
        return hive.cluster().spreadsAtRandom() ? addUp(grouped, rows.rowsAfterGrouping(block)) : grouped;
    }

    WorkStep deduplicate(WorkStep from, double count, double mergedShare) {
        double sent = Math.min(count, sent(Blocks.distinctBy(block), from));
        return shuffler.shuffle(
                        from.then(hashing(true).rows(count), HivePrice.NEW_GROUP.times(sent)),
                        sent,
                        shuffler.reducers(DEDUPLICATE, OF_A_GROUP, input, mergedShare))
                .then(HivePrice.MERGE_GROUP.rows(sent));
    }

    /** Each map task sends a group once, so no reducer gets many rows of one. */
    private WorkStep group(WorkStep from, List<GroupingSet> by, double mergedShare) {
        double sent = by.stream()
                .mapToDouble(set -> set.count() * sent(set.keys(), from))
                .sum();
        double share = by.stream().allMatch(set -> set.keys().isEmpty())
                ? 1
                : Math.max(
                        mergedShare,
                        hive.aggregatesOnMapSide() || hive.cluster().spreadsAtRandom()
                                ? 0
                                : rows.largestShare(block, keys));
        boolean isFine = sent > input.rows() / 100;
        return shuffler.shuffle(
                        hash(from, by, sent, aggregates.stream().allMatch(GroupingPlanner::canBeVectorized)),
                        sent,
                        shuffler.reducers(isFine ? "group" : ADD_UP, OF_A_GROUP, input, share))
                .then(HivePrice.MERGE_GROUP.rows(sent));
    }

    private WorkStep hash(WorkStep from, List<GroupingSet> by, double sent, boolean canBeVectorized) {
        double forEachSet = hive.aggregatesOnMapSide() ? input.rows() : 0;
        double hashed = forEachSet * GroupingSet.count(by);
        double missed = forEachSet
                * GroupingSet.count(by.stream()
                        .filter(set -> rows.groups(block, set.keys()) > CACHED_ENTRIES)
                        .toList());
        return from.then(
                hashing(canBeVectorized).rows(hashed),
                HivePrice.MISS_CACHE.times(missed),
                (hive.cluster().isMapReduce() ? HivePrice.COPY_ROW_ON_MAP_REDUCE : HivePrice.COPY_ROW)
                        .times(by.size() > 1 && missed > 0 ? hashed : 0),
                HivePrice.UPDATE_AGGREGATE.times(hashed * aggregates.size()),
                HivePrice.NEW_GROUP.times(Math.min(hashed, sent)));
    }

    private static boolean canBeVectorized(Expression.Call aggregate) {
        return VECTORIZED.contains(aggregate.name())
                && aggregate.arguments().stream()
                        .noneMatch(argument -> argument instanceof Expression.Call call
                                && call.name().endsWith("struct"));
    }

    private HivePrice hashing(boolean canBeVectorized) {
        return canBeVectorized && hive.isVectorized() ? HivePrice.HASH_ROW : HivePrice.HASH_ROW_UNVECTORIZED;
    }

    /** The rows that are left of one grouping set after the map side. */
    private double sent(List<Expression> by, WorkStep from) {
        if (!hive.aggregatesOnMapSide()) {
            return input.rows();
        }
        double groups = Math.max(1, rows.groups(block, by));
        double folded = groups
                * Math.pow(
                        Math.max(1, input.rows() / groups),
                        1 - LOCALITY / (double) Math.max(1, rows.fineColumns(block, by)));
        double onceByEachTask =
                groups <= HASH_ENTRIES ? groups * (double) from.tasks().tasks() : folded;
        return Math.min(input.rows(), Math.min(folded, onceByEachTask));
    }

    /** The second half of a grouping that Hive has split, whose reducers have added up what they could. */
    private WorkStep addUp(WorkStep from, double count) {
        double sent = Math.min(
                count, rows.rowsAfterGrouping(block) * (double) from.tasks().tasks());
        return shuffler.shuffle(
                from.then(hashing(true).rows(count)),
                sent,
                shuffler.reducers(ADD_UP, OF_A_GROUP, input, keys.isEmpty() ? 1 : 0));
    }

    private WorkStep withDistinct(WorkStep from) {
        List<GroupingSet> deduplicating =
                arguments.stream().map(sets.get(0)::with).toList();
        double distinctRows = deduplicating.stream()
                .mapToDouble(set -> rows.groups(block, set.keys()))
                .sum();
        Optional<String> spread = whyHiveSpreads();
        WorkStep step;
        if (spread.isPresent()) {
            step = addUp(group(from, deduplicating, 0), distinctRows);
        } else if (isExpanded()) {
            // Hive 4 merges the two shuffles of its own rewrite into one on the keys.
            step = group(from, deduplicating, rows.largestShare(block, keys))
                    .then(HivePrice.HASH_ROW.rows(distinctRows));
        } else {
            step = onKeysAlone(from);
        }
        remarks.onDistinct(step, spread);
        return step;
    }

    private Optional<String> whyHiveSpreads() {
        if (isExpanded() && (keys.isEmpty() || !hive.mergesShuffles())) {
            return Optional.of(
                    hive.title() + " on Tez already spreads several distinct counts when there is no other aggregate");
        }
        List<Expression.Call> distinct =
                aggregates.stream().filter(Expression.Call::distinct).toList();
        if (keys.isEmpty()
                && distinct.size() == 1
                && isDistinctCount(distinct.get(0))
                && distinct.get(0).arguments().size() == 1
                && hive.splitsSingleCount()) {
            return Optional.of(hive.title() + " on Tez already spreads a single distinct count without GROUP BY");
        }
        return hive.cluster().spreadsAtRandom() && arguments.size() == 1 && !Blocks.hasGroupingSets(block)
                ? Optional.of("hive.groupby.skewindata already spreads it")
                : Optional.empty();
    }

    private boolean isExpanded() {
        return !Blocks.hasGroupingSets(block)
                && aggregates.stream().allMatch(GroupingPlanner::isDistinctCount)
                && hive.expandsDistinctCounts(keys.size(), aggregates.size());
    }

    private static boolean isDistinctCount(Expression.Call call) {
        return call.distinct() && call.name().equals("count");
    }

    /** The map side groups by the keys and all arguments, and sends a copy of each group for each argument. */
    private WorkStep onKeysAlone(WorkStep from) {
        List<Expression> all = arguments.stream().flatMap(List::stream).toList();
        double groups = 0;
        double largest = 0;
        for (GroupingSet set : sets) {
            double sent = sent(set.with(all).keys(), from);
            groups += set.count() * sent;
            largest = Math.max(largest, sent * rows.largestShare(block, set.keys()));
        }
        double copies = groups * arguments.size();
        HivePrice copying =
                hive.cluster().isMapReduce() ? HivePrice.COPY_FOR_DISTINCT_ON_MAP_REDUCE : HivePrice.COPY_FOR_DISTINCT;
        String busiest = (keys.isEmpty() ? "every row" : OF_A_GROUP)
                + (arguments.size() > 1 ? ", " + arguments.size() + " times" : "");
        return shuffler.shuffle(
                        hash(from, sets.stream().map(set -> set.with(all)).toList(), groups, false)
                                .then(copying.rows(copies)),
                        copies,
                        shuffler.reducers(
                                FIND_DISTINCT, busiest, input, keys.isEmpty() ? 1 : largest / Math.max(1, groups)))
                .then(HivePrice.FIND_DISTINCT.rows(copies));
    }
}
