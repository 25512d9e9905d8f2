package dev.hivetune.rules.distinct.layout;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One reading of the block's input, grouped by the block's keys and by each of the groupings in turn. Several
 * groupings make GROUPING SETS; several passes make a UNION ALL.
 *
 * @param conditionals those that become flags, by the arguments of their aggregates
 */
public record Pass(List<Grouping> groupings, Map<List<AggregationTerm>, Conditional> conditionals) {

    /** Terms to group by beside the keys, and the measures that are read off the resulting rows. */
    public record Grouping(List<AggregationTerm> terms, List<Measure> measures) {
        /** The grouping with exactly one row for each of the block's groups. */
        public boolean isTotals() {
            return terms.isEmpty();
        }

        Grouping with(List<Measure> more) {
            return new Grouping(
                    terms, Stream.concat(measures.stream(), more.stream()).toList());
        }
    }

    public boolean usesGroupingSets() {
        return groupings.size() > 1;
    }

    /** Whether each of its distinct measures is the number of its rows in a group, NULL arguments aside. */
    public boolean onlyCounts() {
        return !usesGroupingSets()
                && conditionals.isEmpty()
                && distinctsLeftIn(groupings.get(0)) == 0
                && measures().stream().filter(Measure::isDistinct).allMatch(Measure::isCount);
    }

    public List<AggregationTerm> terms() {
        return groupings.stream()
                .flatMap(grouping -> grouping.terms().stream())
                .distinct()
                .toList();
    }

    public List<Measure> measures() {
        return groupings.stream()
                .flatMap(grouping -> grouping.measures().stream())
                .toList();
    }

    public Optional<Conditional> conditionalOf(Measure measure) {
        return measure.isDistinct() ? Optional.ofNullable(conditionals.get(measure.arguments())) : Optional.empty();
    }

    /** How many of a grouping's measures still meet the same value in several of its rows. */
    public int distinctsLeftIn(Grouping grouping) {
        return (int) grouping.measures().stream()
                .filter(measure -> staysDistinct(measure, grouping))
                .count();
    }

    public boolean leavesDistinctAverage() {
        return groupings.stream()
                .anyMatch(grouping -> grouping.measures().stream()
                        .anyMatch(measure -> measure.function().equals("avg") && staysDistinct(measure, grouping)));
    }

    private boolean staysDistinct(Measure measure, Grouping grouping) {
        return measure.isDistinct() && !subjectOf(measure).containsAll(grouping.terms());
    }

    /** What a distinct measure needs the rows grouped by. */
    public List<AggregationTerm> subjectOf(Measure measure) {
        return conditionalOf(measure)
                .map(conditional -> List.of(conditional.base()))
                .orElse(measure.arguments());
    }
}
