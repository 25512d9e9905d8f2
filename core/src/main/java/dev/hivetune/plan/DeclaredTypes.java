package dev.hivetune.plan;

import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The types that can be read off the DDL and the casts, without asking Hive's functions. */
public final class DeclaredTypes {
    private final Bindings bindings;
    private final Map<Column, Optional<String>> known = new HashMap<>();

    public DeclaredTypes(Bindings bindings) {
        this.bindings = bindings;
    }

    public Optional<String> of(Expression expression) {
        if (expression.withoutParentheses() instanceof Expression.Cast cast) {
            return Optional.of(cast.type().text()).filter(type -> !Placeholders.occurIn(type));
        }
        return bindings.column(expression).flatMap(this::of);
    }

    public Optional<String> of(Column column) {
        if (!known.containsKey(column)) {
            known.put(column, of(column.origin()));
        }
        return known.getOrDefault(column, Optional.empty());
    }

    private Optional<String> of(Origin origin) {
        if (origin instanceof Origin.Stored stored) {
            return stored.type().filter(type -> !Placeholders.occurIn(type));
        }
        if (origin instanceof Origin.Computed computed) {
            return of(computed.expression());
        }
        if (origin instanceof Origin.Passed passed) {
            List<Optional<String>> types =
                    passed.from().stream().map(this::of).distinct().toList();
            return types.size() == 1 ? types.get(0) : Optional.empty();
        }
        return Optional.empty();
    }
}
