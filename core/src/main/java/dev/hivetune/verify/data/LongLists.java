package dev.hivetune.verify.data;

import dev.hivetune.catalog.TableName;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Chance would hardly ever hit the one item in which two long lists differ, so the search is steered to it. The parts of
 * a long OR or CASE become goals of their own, and here are the values that only one script has in a long IN.
 */
final class LongLists {
    private static final int LONGEST_FOR_CHANCE = 50;

    private record Item(TableName table, int column, Object value) {}

    private LongLists() {}

    static boolean isLong(List<?> operands) {
        return operands.size() > LONGEST_FOR_CHANCE;
    }

    static void favourOneSided(Collection<Circuit> first, Collection<Circuit> second, Domains domains) {
        Set<Item> ofFirst = items(first);
        Set<Item> ofSecond = items(second);
        Stream.concat(ofFirst.stream(), ofSecond.stream())
                .filter(item -> ofFirst.contains(item) != ofSecond.contains(item))
                .forEach(item -> domains.favour(item.table(), item.column(), item.value()));
    }

    private static Set<Item> items(Collection<Circuit> circuits) {
        Set<Item> items = new LinkedHashSet<>();
        circuits.stream()
                .flatMap(Circuit::expressions)
                .flatMap(expression -> expression.descendants().stream())
                .filter(node -> node.function.equals("in") && isLong(node.operands))
                .distinct()
                .forEach(list -> list.variables.stream()
                        .filter(Variable.Cell.class::isInstance)
                        .map(Variable.Cell.class::cast)
                        .limit(1)
                        .forEach(cell -> list.constants()
                                .forEach(value -> items.add(new Item(cell.table.name(), cell.column, value)))));
        return items;
    }
}
