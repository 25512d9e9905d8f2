package dev.hivetune.rules.aggregate.regroup;

import dev.hivetune.plan.shape.Measure;
import java.util.List;
import java.util.stream.Stream;

/**
 * One reading of the block's input, grouped by the block's keys and by each of the groupings in turn. Several groupings
 * make GROUPING SETS; several passes make a UNION ALL.
 */
record GroupingPass(List<InnerGrouping> groupings, SharedValues shared) {
    List<GroupedValue> values() {
        return InnerGrouping.merged(groupings).values();
    }

    List<Measure> measures() {
        return InnerGrouping.merged(groupings).measures();
    }

    /** Whether each of its distinct measures is the number of its rows in a group, NULL arguments aside. */
    boolean onlyCounts() {
        return groupings.size() == 1
                && shared.flags().isEmpty()
                && distinctsLeft().findAny().isEmpty()
                && measures().stream().filter(Measure::isDistinct).allMatch(Measure::isCount);
    }

    /** The measures that still meet the same value in several of their grouping's rows. */
    Stream<Measure> distinctsLeft() {
        return groupings.stream()
                .flatMap(grouping -> grouping.measures().stream()
                        .filter(measure -> measure.isDistinct()
                                && !shared.subjectOf(measure).containsAll(grouping.values())));
    }
}
