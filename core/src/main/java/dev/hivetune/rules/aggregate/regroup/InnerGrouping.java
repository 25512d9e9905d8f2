package dev.hivetune.rules.aggregate.regroup;

import dev.hivetune.plan.shape.Measure;
import java.util.List;
import java.util.stream.Stream;

/** Values to group by beside the block's keys, and the measures that are read off the resulting rows. */
public record InnerGrouping(List<GroupedValue> values, List<Measure> measures) {
    /** One that serves all their measures. */
    public static InnerGrouping merged(List<InnerGrouping> groupings) {
        return new InnerGrouping(
                groupings.stream()
                        .flatMap(grouping -> grouping.values.stream())
                        .distinct()
                        .toList(),
                groupings.stream()
                        .flatMap(grouping -> grouping.measures.stream())
                        .toList());
    }

    /** The grouping with exactly one row for each of the block's groups. */
    boolean isTotals() {
        return values.isEmpty();
    }

    InnerGrouping with(List<Measure> more) {
        return new InnerGrouping(
                values, Stream.concat(measures.stream(), more.stream()).toList());
    }
}
