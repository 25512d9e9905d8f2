package dev.hivetune.cost;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.TableKeys;
import dev.hivetune.plan.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What some statements show about columns that no statistics describe. A column that is counted distinct, joined on, or
 * deduplicated by is taken to have many values. Columns go by the ids of their {@link ValueSpread.Factor}s.
 *
 * @param fine the columns with many values
 * @param fineTogether the sets that have many combinations, each under its lowest id
 */
record KeyEvidence(Set<Long> fine, Map<Long, Set<Set<Long>>> fineTogether) {
    static final KeyEvidence NONE = new KeyEvidence(Set.of(), Map.of());

    /** {@code estimates} were made with no evidence. */
    static KeyEvidence in(List<Cardinality> estimates) {
        List<Set<Long>> keys = new ArrayList<>();
        for (Cardinality estimate : estimates) {
            estimate.reading()
                    .likelyKeys()
                    .forEach(key -> keys.add(guessedIn(estimate.spreads().of(key))));
            for (Relation relation : estimate.reading().statement().relations()) {
                if (relation instanceof Relation.Join join) {
                    estimate.reading().likelyKeysOf(join).forEach(key -> keys.add(guessedIn(estimate.spreadsOf(key))));
                } else if (relation instanceof Relation.Scan scan) {
                    TableKeys declared = scan.table().keys();
                    Stream.concat(declared.unique().stream(), declared.highCardinality().stream())
                            .forEach(
                                    key -> keys.add(guessedIn(estimate.spreads().ofStored(scan, key))));
                }
            }
        }
        return of(keys);
    }

    /** A set that holds a fine column says nothing about its others. */
    private static KeyEvidence of(List<Set<Long>> keys) {
        Set<Long> fine = keys.stream()
                .filter(key -> key.size() == 1)
                .flatMap(Set::stream)
                .collect(toSet());
        return new KeyEvidence(
                fine,
                keys.stream()
                        .filter(key -> key.size() > 1 && key.stream().noneMatch(fine::contains))
                        .collect(groupingBy(Collections::min, toSet())));
    }

    private static Set<Long> guessedIn(List<ValueSpread> key) {
        Map<Long, ValueSpread.Factor> factors = ValueSpread.factorsOf(key);
        factors.values().removeIf(factor -> factor.source() != ValueSpread.Source.GUESSED);
        return factors.keySet();
    }

    /** One of the sets that are fine together, if these columns hold all of it. */
    Optional<Set<Long>> setAmong(Set<Long> columns) {
        return fineTogether.isEmpty()
                ? Optional.empty()
                : columns.stream()
                        .flatMap(column -> fineTogether.getOrDefault(column, Set.of()).stream())
                        .filter(columns::containsAll)
                        .findFirst();
    }
}
