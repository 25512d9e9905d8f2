package dev.hivetune.plan;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Functions;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * To let HAVING use the aliases of aggregates and grouping keys, Hive adds them to the grouped rows. The select list and
 * its windows read those rows, so in a block with HAVING, and only there, they can use such aliases too.
 */
record ExposedAliases(Select select, Functions functions) {
    List<Select.Item> items() {
        if (select.having().isEmpty() || select.groupBy().isEmpty()) {
            return List.of();
        }
        Set<String> inKeys = namesInKeys();
        return select.items().stream()
                .filter(item -> item.aliases().size() == 1)
                .filter(item -> functions.isGroupAggregate(item.expression())
                        || (isScalar(item.expression())
                                && names(item.expression()).allMatch(inKeys::contains)))
                .toList();
    }

    /** A column that no key uses could not stand outside an aggregate, so its name can only mean the alias. */
    boolean hidesColumn(String name) {
        return select.groupingKeys().stream()
                        .allMatch(key -> names(key).findAny().isPresent())
                && !namesInKeys().contains(name);
    }

    private Set<String> namesInKeys() {
        return select.groupingKeys().stream().flatMap(ExposedAliases::names).collect(toSet());
    }

    private boolean isScalar(Expression expression) {
        return expression
                .descendants()
                .noneMatch(part -> part instanceof Expression.Call call
                        && (call.over().isPresent() || functions.kindOf(call) == Functions.Kind.TABLE));
    }

    private static Stream<String> names(Expression expression) {
        return ResultColumns.namesIn(expression).map(Name::key);
    }
}
