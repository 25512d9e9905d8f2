package dev.hivetune.plan;

import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Spark lets GROUP BY, and later items of the select list, use an item's alias where no table has such a column. Without
 * DDL a name is taken for the alias unless the query shows it to be a column, and rules refuse what rests on that.
 */
final class LateralAliases {
    /** The first item that gives each. */
    private final Map<String, Select.Item> items = new HashMap<>();

    /** The FROM and WHERE clauses must be bound, since they show which columns there are. */
    LateralAliases(List<Select.Item> selected, Scope scope) {
        Set<String> used = new HashSet<>();
        for (Select.Item item : selected) {
            used.addAll(namesIn(item.expression()).toList());
            item.alias()
                    .map(Name::key)
                    .filter(alias -> !used.contains(alias) && !scope.isSureOf(alias))
                    .ifPresent(alias -> items.putIfAbsent(alias, item));
        }
    }

    boolean areUsedIn(Expression expression) {
        return !items.isEmpty() && namesIn(expression).anyMatch(items::containsKey);
    }

    /** Those of a block's results that go by these aliases. No item that gives one uses a later one. */
    Columns among(Columns results) {
        return results.computedBy(List.copyOf(items.values()));
    }

    private static Stream<String> namesIn(Expression expression) {
        return ResultColumns.namesIn(expression).map(Name::key);
    }
}
