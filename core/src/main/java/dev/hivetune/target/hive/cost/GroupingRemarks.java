package dev.hivetune.target.hive.cost;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.cost.Cardinality;
import dev.hivetune.cost.Estimator;
import dev.hivetune.cost.GroupingSet;
import dev.hivetune.cost.Remark;
import dev.hivetune.cost.WorkPlan;
import dev.hivetune.cost.WorkStep;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Why one block's grouping is best left alone. Some of these reasons hold whatever the estimate: Hive does not vectorize a
 * distinct aggregate, so a rewrite nearly always saves a little, but too little for the block's owner to want it.
 */
record GroupingRemarks(Relation.Block block, Cardinality rows, HiveOptimizer hive, WorkPlan plan) {
    /** So many keys are taken to spread the rows, if nothing is known of them. */
    private static final int MANY_KEYS = 5;

    private static final String DEDUPLICATED = "it already reads deduplicated rows";

    /** {@code spread} says how Hive spreads the distinct values by itself, if it does. */
    void onDistinct(WorkStep step, Optional<String> spread) {
        List<GroupingSet> sets = GroupingSet.of(block, rows.reading());
        List<List<Expression>> arguments = rows.reading().distinctArguments(block);
        if (GroupingSet.count(sets) > (double) hive.mostGroupingSets()) {
            add(
                    step,
                    Remark.Force.REFUSES,
                    "Hive refuses distinct aggregates under more than %d grouping sets"
                            .formatted(hive.mostGroupingSets()));
        }
        boolean hasFewValues = arguments.stream().allMatch(argument -> rows.hasFewValues(block, argument));
        if (spread.isEmpty() && !hasFewValues && surelyOverloads(step, sets)) {
            block.resultCalls().stream()
                    .filter(Expression.Call::distinct)
                    .forEach(call -> plan.addOverload(call.span()));
        }
        // A form that keeps the DISTINCT over deduplicated rows has none of the other remarks, so they forbid it too.
        if (readsDeduplicatedRows()) {
            add(step, Remark.Force.FORBIDS, DEDUPLICATED);
        } else if (spread.isPresent()) {
            add(step, Remark.Force.EXPLAINS, spread.get());
        } else if (hasFewValues) {
            add(
                    step,
                    Blocks.hasGroupingSets(block) ? Remark.Force.EXPLAINS : Remark.Force.FORBIDS,
                    "its distinct arguments have so few values that the map side leaves little to shuffle");
        } else if (sets.stream()
                .allMatch(set -> rows.guessedFineKey(block, set.keys()).isPresent())) {
            onFineKey(step);
        } else if (sets.size() == 1
                && arguments.size() == 1
                && keys().size() >= MANY_KEYS
                && rows.isGuessed(block, keys())) {
            forbidUnlessMeasured(step, "so many grouping keys usually spread the rows already");
        }
    }

    private boolean surelyOverloads(WorkStep step, List<GroupingSet> sets) {
        return (sets.stream().anyMatch(set -> set.keys().isEmpty()) || !rows.isGuessed(block, keys()))
                && step.tasks().isOverloadedBy(rows.input(block).rows() * GroupingSet.count(sets));
    }

    /** Of grouping sets with no distinct aggregate. A form that groups at the finest level first has no fine key's remark. */
    void onPlainSets(WorkStep step) {
        if (readsDeduplicatedRows()) {
            add(step, Remark.Force.EXPLAINS, DEDUPLICATED);
        } else {
            onFineKey(step);
        }
    }

    void onManySets(WorkStep step) {
        if (!readsDeduplicatedRows()) {
            add(
                    step,
                    Remark.Force.FORBIDS,
                    "past %d grouping sets, Hive already groups by all the keys first"
                            .formatted(hive.mostGroupingSets()));
        }
    }

    private void onFineKey(WorkStep step) {
        rows.guessedFineKey(block, keys())
                .ifPresent(key -> forbidUnlessMeasured(
                        step, "it groups by " + key + ", which the script shows to have many values"));
    }

    private boolean readsDeduplicatedRows() {
        List<Set<Column>> unique = rows.reading().uniqueKeys().ofInput(block);
        if (unique.isEmpty()) {
            return false;
        }
        Set<Column> read = Stream.concat(
                        keys().stream(),
                        rows.reading().distinctArguments(block).stream().flatMap(List::stream))
                .flatMap(rows.reading().statement().bindings()::referencesIn)
                .map(Reference::column)
                .collect(toSet());
        return unique.stream().anyMatch(read::containsAll);
    }

    private List<Expression> keys() {
        return rows.reading().groupingKeys(block);
    }

    private void forbidUnlessMeasured(WorkStep step, String reason) {
        plan.add(new Remark(
                step,
                () -> reason + "; " + Estimator.commandFor(block, true) + " would tell",
                Remark.Force.FORBIDS,
                reason));
    }

    private void add(WorkStep step, Remark.Force force, String reason) {
        plan.add(Remark.of(step, force, reason));
    }
}
