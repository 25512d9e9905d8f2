package dev.hivetune.rules.aggregate.regroup;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.plan.shape.Measure;
import dev.hivetune.rewrite.Offer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns the groupings that a strategy wants into passes, with a place in them for each plain aggregate. */
public record Layout(Aggregation aggregation, SharedValues shared) {
    /** Hive 2 numbers grouping sets with the bits of an INT, and is silently wrong beyond that. */
    static final int MOST_GROUPING_KEYS = 32;

    public static Layout of(Aggregation aggregation) {
        return new Layout(aggregation, SharedValues.NONE);
    }

    /** A grouping for each distinct argument, in the order written. */
    public List<InnerGrouping> byArgument() {
        Set<GroupedValue> keys =
                aggregation.keys().stream().map(GroupedValue::of).collect(toSet());
        Map<Set<GroupedValue>, InnerGrouping> groupings = new LinkedHashMap<>();
        for (Measure measure : aggregation.distinctMeasures()) {
            List<GroupedValue> values = shared.subjectOf(measure).stream()
                    .filter(value -> !keys.contains(value))
                    .distinct()
                    .toList();
            groupings.merge(
                    Set.copyOf(values),
                    new InnerGrouping(values, List.of(measure)),
                    (first, next) -> first.with(next.measures()));
        }
        return List.copyOf(groupings.values());
    }

    /** In as few scans as the limit on grouping keys allows. */
    public Offer together(List<InnerGrouping> groupings) {
        List<List<InnerGrouping>> passes = new ArrayList<>();
        Set<GroupedValue> grouped = new HashSet<>();
        for (InnerGrouping grouping : withPlainMeasures(groupings)) {
            grouped.addAll(grouping.values());
            if (passes.isEmpty() || aggregation.keys().size() + grouped.size() > MOST_GROUPING_KEYS) {
                passes.add(new ArrayList<>());
                grouped = new HashSet<>(grouping.values());
            }
            passes.get(passes.size() - 1).add(grouping);
        }
        return offer(passes);
    }

    /** In a scan each. */
    public Offer apart(List<InnerGrouping> groupings) {
        return offer(withPlainMeasures(groupings).stream().map(List::of).toList());
    }

    /** One grouping under the block's own sets, which stay where they are. */
    public Offer underOwnSets(InnerGrouping grouping) {
        return Offer.unless(
                new PartialAggregates(aggregation).obstacle(),
                () -> new Regrouping(
                                aggregation,
                                List.of(new GroupingPass(List.of(grouping.with(aggregation.plainMeasures())), shared)))
                        .keepingSets());
    }

    private Offer offer(List<List<InnerGrouping>> passes) {
        return new Regrouping(
                        aggregation,
                        passes.stream()
                                .map(groupings -> new GroupingPass(withComplexExtremes(groupings), shared))
                                .toList())
                .finishing();
    }

    /** Every grouping sees every row once, so the first can carry what adds up. The rest need the totals. */
    private List<InnerGrouping> withPlainMeasures(List<InnerGrouping> groupings) {
        List<Measure> plain = aggregation.plainMeasures();
        List<InnerGrouping> all = new ArrayList<>(groupings);
        if (new PartialAggregates(aggregation).obstacle().isEmpty()) {
            all.set(0, all.get(0).with(plain));
        } else if (all.stream().anyMatch(InnerGrouping::isTotals)) {
            all.replaceAll(grouping -> grouping.isTotals() ? grouping.with(plain) : grouping);
        } else {
            all.add(new InnerGrouping(List.of(), plain));
        }
        return all;
    }

    /** Hive does not unite a struct or an array with NULL, so each pass finds such a minimum or maximum itself. */
    private List<InnerGrouping> withComplexExtremes(List<InnerGrouping> groupings) {
        List<Measure> own = InnerGrouping.merged(groupings).measures();
        List<InnerGrouping> all = new ArrayList<>(groupings);
        all.set(
                0,
                all.get(0)
                        .with(aggregation.plainMeasures().stream()
                                .filter(measure ->
                                        measure.isExtreme() && !own.contains(measure) && mayBeComplex(measure))
                                .toList()));
        return all;
    }

    private boolean mayBeComplex(Measure measure) {
        RoughType type = aggregation.properties().types().of(measure.call());
        return type.is(RoughType.Family.COMPLEX) || type.is(RoughType.Family.UNKNOWN);
    }
}
