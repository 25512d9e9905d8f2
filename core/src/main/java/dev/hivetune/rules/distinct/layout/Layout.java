package dev.hivetune.rules.distinct.layout;

import static java.util.stream.Collectors.toMap;

import dev.hivetune.plan.DeclaredTypes;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.rules.distinct.layout.Pass.Grouping;
import dev.hivetune.syntax.tree.Expression;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Decides, for a strategy, which groupings there are and which of them share a pass. */
public record Layout(Aggregation aggregation) {
    /** Hive 2 numbers grouping sets with the bits of an INT, and is silently wrong beyond that. */
    private static final int MAX_GROUPING_KEYS = 32;

    private static final Set<String> ADDITIVE_TYPES =
            Set.of("tinyint", "smallint", "int", "bigint", "float", "double", "string");

    public List<Pass> passes(Strategy strategy) {
        Map<List<AggregationTerm>, Conditional> folded = strategy == Strategy.FLAGS
                ? Conditional.worthFolding(aggregation).stream()
                        .collect(toMap(one -> List.of(one.argument()), one -> one))
                : Map.of();
        List<Grouping> separate = oneForEachArgument(new Pass(List.of(), folded));
        List<List<Grouping>> passes =
                switch (strategy) {
                    case GROUPING_SETS, FLAGS -> packed(withPlainMeasures(separate));
                    case DEDUP_FIRST -> packed(withPlainMeasures(List.of(merged(separate))));
                    case UNION_ALL -> apart(withPlainMeasures(separate));
                    case HYBRID -> apart(withPlainMeasures(firstApartFromRest(separate)));
                };
        return passes.stream()
                .map(groupings -> new Pass(withComplexExtremes(groupings), folded))
                .toList();
    }

    /** Hive does not unite a struct or an array with NULL, so each pass finds such a minimum or maximum itself. */
    private List<Grouping> withComplexExtremes(List<Grouping> groupings) {
        List<Measure> own = new Pass(groupings, Map.of()).measures();
        List<Grouping> all = new ArrayList<>(groupings);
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
        RoughType type = aggregation.place().properties().types().of(measure.call());
        return type.is(RoughType.Family.COMPLEX) || type.is(RoughType.Family.UNKNOWN);
    }

    private List<Grouping> oneForEachArgument(Pass folding) {
        Map<Set<AggregationTerm>, Grouping> groupings = new LinkedHashMap<>();
        for (Measure measure : aggregation.distinctMeasures()) {
            List<AggregationTerm> terms = folding.subjectOf(measure).stream()
                    .filter(term -> !aggregation.keys().contains(term))
                    .distinct()
                    .toList();
            groupings.merge(
                    Set.copyOf(terms),
                    new Grouping(terms, List.of(measure)),
                    (first, next) -> first.with(next.measures()));
        }
        return List.copyOf(groupings.values());
    }

    private static Grouping merged(List<Grouping> groupings) {
        Pass all = new Pass(groupings, Map.of());
        return new Grouping(all.terms(), all.measures());
    }

    /**
     * The first argument is taken for the one with many values. A count of several arguments stays apart too: beside
     * another distinct count, Hive 4 would get it wrong.
     */
    private static List<Grouping> firstApartFromRest(List<Grouping> separate) {
        List<Grouping> alone = new ArrayList<>();
        List<Grouping> together = new ArrayList<>();
        for (Grouping grouping : separate) {
            boolean hasTuple = grouping.measures().stream()
                    .anyMatch(measure -> measure.arguments().size() > 1);
            (alone.isEmpty() || hasTuple ? alone : together).add(grouping);
        }
        if (!together.isEmpty()) {
            alone.add(merged(together));
        }
        return alone;
    }

    /** Every grouping sees every row once, so the first can carry what adds up. The rest need the totals. */
    private List<Grouping> withPlainMeasures(List<Grouping> groupings) {
        List<Measure> plain = aggregation.plainMeasures();
        List<Grouping> all = new ArrayList<>(groupings);
        if (plain.stream().allMatch(this::addsUp)) {
            all.set(0, all.get(0).with(plain));
        } else if (all.stream().anyMatch(Grouping::isTotals)) {
            all.replaceAll(grouping -> grouping.isTotals() ? grouping.with(plain) : grouping);
        } else {
            all.add(new Grouping(List.of(), plain));
        }
        return all;
    }

    /** An average of averages is wrong, and a sum of sums of DECIMAL has a wider type than the sum. */
    private boolean addsUp(Measure measure) {
        return measure.isCount()
                || measure.isExtreme()
                || (measure.function().equals("sum")
                        && measure.arguments().stream()
                                .map(AggregationTerm::syntax)
                                .allMatch(this::isNeverDecimal));
    }

    private boolean isNeverDecimal(Expression expression) {
        Expression bare = expression.withoutParentheses();
        if (bare instanceof Expression.Literal literal) {
            return literal.kind() == Expression.Literal.Kind.NULL
                    || literal.value().matches("\\d{1,18}[lLsSyY]?");
        }
        List<Expression> branches = Conditional.branches(bare);
        if (!branches.isEmpty()) {
            return branches.stream().allMatch(this::isNeverDecimal);
        }
        return new DeclaredTypes(aggregation.bindings())
                .of(bare)
                .filter(ADDITIVE_TYPES::contains)
                .isPresent();
    }

    private static List<List<Grouping>> apart(List<Grouping> groupings) {
        return groupings.stream().map(List::of).toList();
    }

    /** As few passes as the limit on grouping keys allows. */
    private List<List<Grouping>> packed(List<Grouping> groupings) {
        List<List<Grouping>> passes = new ArrayList<>();
        Set<AggregationTerm> grouped = new HashSet<>();
        for (Grouping grouping : groupings) {
            grouped.addAll(grouping.terms());
            if (passes.isEmpty() || aggregation.keys().size() + grouped.size() > MAX_GROUPING_KEYS) {
                passes.add(new ArrayList<>());
                grouped = new HashSet<>(grouping.terms());
            }
            passes.get(passes.size() - 1).add(grouping);
        }
        return passes;
    }
}
