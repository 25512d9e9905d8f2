package dev.hivetune.verify.data;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A part of a query that takes part in a row only while some switches stand at some positions. */
record QueryPart(Map<Variable.Switch, Integer> positions) {
    static final QueryPart ALWAYS = new QueryPart(Map.of());

    QueryPart when(Variable.Switch choice, int position) {
        Map<Variable.Switch, Integer> more = new LinkedHashMap<>(positions);
        more.put(choice, position);
        return new QueryPart(more);
    }

    boolean isActive(Map<Variable, @Nullable Object> values) {
        return positions.entrySet().stream().allMatch(entry -> entry.getValue().equals(values.get(entry.getKey())));
    }
}
