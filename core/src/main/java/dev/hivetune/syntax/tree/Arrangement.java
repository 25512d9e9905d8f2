package dev.hivetune.syntax.tree;

import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The clauses that end a query: how its rows are ordered, spread and cut. */
public record Arrangement(
        List<SortKey> orderBy,
        List<Expression> clusterBy,
        List<Expression> distributeBy,
        List<SortKey> sortBy,
        Optional<Limit> limit) {
    public static final Arrangement NONE =
            new Arrangement(List.of(), List.of(), List.of(), List.of(), Optional.empty());

    /** Each count is a number or a placeholder. */
    public record Limit(Span span, Expression rows, Optional<Expression> offset) {}

    public boolean isEmpty() {
        return keys().isEmpty() && limit.isEmpty();
    }

    /** The keys of all four BY clauses. */
    public List<Expression> keys() {
        if (orderBy.isEmpty() && clusterBy.isEmpty() && distributeBy.isEmpty() && sortBy.isEmpty()) {
            return List.of();
        }
        List<Expression> keys = new ArrayList<>();
        orderBy.forEach(key -> keys.add(key.expression()));
        keys.addAll(clusterBy);
        keys.addAll(distributeBy);
        sortBy.forEach(key -> keys.add(key.expression()));
        return keys;
    }
}
