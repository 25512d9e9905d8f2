package dev.hivetune.cost;

import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How the values of an expression are spread over some rows.
 *
 * @param id equal for the same computation on the same stored columns, in every form of a statement
 * @param factors by their ids. Their numbers of values multiply to the expression's, and two expressions that have one
 *     in common vary together.
 * @param heaviestShare of the rows, that the commonest value other than NULL has
 */
record ValueSpread(long id, Map<Long, Factor> factors, double nullShare, double heaviestShare) {
    static final ValueSpread NULL = new ValueSpread(0, Map.of(), 1, 0);

    /** More of them say no more, and each level of a query could add some. */
    private static final int MOST_FACTORS = 12;

    /**
     * One source of variety, such as a stored column or the outcome of a condition.
     *
     * @param population the rows of the table that it comes from
     */
    record Factor(String name, double values, double population, Source source) {
        Factor withValues(double changed) {
            return new Factor(name, Math.max(1, changed), population, source);
        }
    }

    enum Source {
        MEASURED,
        /** A column whose type or role leaves it few values. */
        BOUNDED,
        GUESSED,
        /** Made by the query, as a flag or a salt is, and independent of everything else. */
        COMPUTED
    }

    static ValueSpread constant(long id) {
        return new ValueSpread(id, Map.of(), 0, 1);
    }

    static ValueSpread of(long id, Factor factor, double nullShare, double heaviestShare) {
        return new ValueSpread(
                id, Map.of(id, factor), nullShare, Math.max(heaviestShare, (1 - nullShare) / factor.values()));
    }

    /** So many values that the query makes, all equally common. */
    static ValueSpread computed(long id, double values) {
        return of(id, new Factor("", Math.max(1, values), 1, Source.COMPUTED), 0, 0);
    }

    /** Of a value that is made of all of these. */
    static ValueSpread combined(long id, List<ValueSpread> parts, double nullShare, double heaviestShare) {
        Map<Long, Factor> all = factorsOf(parts);
        all.keySet()
                .removeAll(all.entrySet().stream()
                        .sorted(Comparator.comparingDouble(
                                entry -> -entry.getValue().values()))
                        .skip(MOST_FACTORS)
                        .map(Map.Entry::getKey)
                        .collect(toSet()));
        return new ValueSpread(id, all, nullShare, heaviestShare);
    }

    static Map<Long, Factor> factorsOf(List<ValueSpread> spreads) {
        Map<Long, Factor> all = new LinkedHashMap<>();
        for (ValueSpread spread : spreads) {
            spread.factors.forEach((id, factor) ->
                    all.merge(id, factor, (one, other) -> one.values() >= other.values() ? one : other));
        }
        return all;
    }

    static long idOf(Object label, List<ValueSpread> parts) {
        long id = label.hashCode();
        for (ValueSpread part : parts) {
            id = Long.rotateLeft(id * 0x9E3779B97F4A7C15L, 29) + part.id;
        }
        return id;
    }

    /** At most. */
    double values() {
        double product = 1;
        for (Factor factor : factors.values()) {
            product = Math.min(Volume.MOST, product * factor.values());
        }
        return product;
    }

    double largestShare() {
        return Math.max(nullShare, heaviestShare);
    }

    boolean has(Source source) {
        return factors.values().stream().anyMatch(factor -> factor.source() == source);
    }

    ValueSpread withShares(double nulls, double heaviest) {
        return new ValueSpread(id, factors, nulls, heaviest);
    }

    ValueSpread withoutNulls() {
        return withShares(0, nullShare < 1 ? Math.min(1, heaviestShare / (1 - nullShare)) : 1);
    }

    /** With each factor's number of values raised to a power below 1. */
    ValueSpread thinned(double power) {
        Map<Long, Factor> fewer = new LinkedHashMap<>();
        factors.forEach((key, factor) -> fewer.put(key, factor.withValues(Math.pow(factor.values(), power))));
        return new ValueSpread(id, fewer, nullShare, Math.pow(heaviestShare, power));
    }

    ValueSpread atMost(double most) {
        double now = values();
        return now <= Math.max(1, most) ? this : thinned(Math.log(Math.max(1, most)) / Math.log(now));
    }
}
