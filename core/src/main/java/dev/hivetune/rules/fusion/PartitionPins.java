package dev.hivetune.rules.fusion;

import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.shape.PartitionFilters;
import dev.hivetune.plan.shape.Subplan;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Subplans that each pick a partition of their own read no row twice, so fusing them saves no reading. */
final class PartitionPins {
    private PartitionPins() {}

    /** Groups the candidates by the values of those partition keys that all of them pin. */
    static <T> Collection<List<T>> apart(List<T> candidates, Function<T, Subplan> subplan) {
        List<Map<String, String>> pins =
                candidates.stream().map(subplan).map(PartitionPins::of).toList();
        Set<String> pinnedByAll = new HashSet<>(pins.get(0).keySet());
        pins.forEach(own -> pinnedByAll.retainAll(own.keySet()));
        Map<Map<String, String>, List<T>> groups = new LinkedHashMap<>();
        for (int i = 0; i < candidates.size(); i++) {
            pins.get(i).keySet().retainAll(pinnedByAll);
            groups.computeIfAbsent(pins.get(i), key -> new ArrayList<>()).add(candidates.get(i));
        }
        return groups.values();
    }

    private static Map<String, String> of(Subplan subplan) {
        Map<String, String> pins = new HashMap<>();
        Lineage lineage = new Lineage(subplan.statement().bindings());
        for (Expression filter : subplan.filters()) {
            Conditions.operands(filter, Operator.EQUAL)
                    .filter(sides -> subplan.signature().columnsIn(sides.get(1)).isEmpty())
                    .filter(sides -> lineage.root(sides.get(0))
                            .filter(column -> PartitionFilters.mayPickPartitions(column, sides.get(1)))
                            .isPresent())
                    .ifPresent(sides -> pins.put(
                            subplan.signature().of(sides.get(0)),
                            subplan.signature().of(sides.get(1))));
        }
        return pins;
    }
}
