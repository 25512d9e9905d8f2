package dev.hivetune.verify.data;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Pairs the expressions that only one of two scripts has with what the other may have in their place. */
final class DifferingExpressions {
    /** How two expressions of the same columns may tell the scripts apart. */
    enum Role {
        /** A row passes one and not the other. */
        FILTER,
        VALUE,
        /** Two rows have the same value of one. */
        KEY
    }

    /** Without an {@code other}, the other script has no such filter, or has the columns themselves as keys. */
    record Pair(Role role, RowExpression own, Optional<RowExpression> other) {}

    private static final int MOST_PARTNERS = 4;

    private final Map<List<Object>, Integer> numbers = new HashMap<>();
    private final Map<Node, Integer> numbered = new HashMap<>();

    private DifferingExpressions() {}

    static List<Pair> of(List<Circuit> first, List<Circuit> second) {
        DifferingExpressions search = new DifferingExpressions();
        List<Pair> pairs = new ArrayList<>();
        for (Role role : Role.values()) {
            List<RowExpression> ofFirst = search.expressionsOf(first, role);
            List<RowExpression> ofSecond = search.expressionsOf(second, role);
            pairs.addAll(search.pairs(role, ofFirst, ofSecond));
            pairs.addAll(search.pairs(role, ofSecond, ofFirst));
        }
        return pairs;
    }

    private List<Pair> pairs(Role role, List<RowExpression> own, List<RowExpression> others) {
        Map<List<String>, List<RowExpression>> partners = Stream.concat(
                        without(others, own),
                        role == Role.VALUE ? others.stream().filter(DifferingExpressions::isColumn) : Stream.empty())
                .collect(groupingBy(RowExpression::columns, toList()));
        return without(own, others)
                .filter(expression -> role == Role.FILTER || !isColumn(expression))
                .flatMap(expression -> partners.containsKey(expression.columns()) || role == Role.VALUE
                        ? partners.getOrDefault(expression.columns(), List.of()).stream()
                                .limit(MOST_PARTNERS)
                                .map(other -> new Pair(role, expression, Optional.of(other)))
                        : Stream.of(new Pair(role, expression, Optional.empty())))
                .toList();
    }

    private static boolean isColumn(RowExpression expression) {
        return expression.node().operands.isEmpty();
    }

    private Stream<RowExpression> without(List<RowExpression> all, List<RowExpression> others) {
        Set<Integer> shared =
                others.stream().map(other -> numberOf(other.node())).collect(toSet());
        return all.stream().filter(expression -> !shared.contains(numberOf(expression.node())));
    }

    /** Each different one once. */
    private List<RowExpression> expressionsOf(List<Circuit> circuits, Role role) {
        Set<Integer> seen = new HashSet<>();
        return circuits.stream()
                .flatMap(circuit -> nodesOf(circuit, role)
                        .filter(node -> seen.add(numberOf(node)))
                        .flatMap(node -> RowExpression.of(circuit, node).stream()))
                .toList();
    }

    private static Stream<Node> nodesOf(Circuit circuit, Role role) {
        return switch (role) {
            case FILTER ->
                circuit.conditions.stream()
                        .map(Circuit.Condition::node)
                        .filter(node -> !node.unknown)
                        .collect(groupingBy(DifferingExpressions::subjectOf, LinkedHashMap::new, toList()))
                        .values()
                        .stream()
                        .map(Node::allOf);
            case VALUE -> Node.withDescendants(circuit.computed).stream();
            case KEY -> Stream.concat(circuit.groupingKeys.stream(), circuit.distinctValues.stream());
        };
    }

    /** The conditions of one join are taken together, and so are those on the same columns of one table. */
    private static Set<Object> subjectOf(Node condition) {
        Set<Object> tables = condition.variables.stream()
                .<Object>flatMap(variable ->
                        variable instanceof Variable.Cell cell ? Stream.of(cell.table.name()) : Stream.empty())
                .collect(toSet());
        return tables.size() > 1 ? tables : Set.copyOf(condition.variables);
    }

    /** Equal for nodes that compute the same from the same columns. */
    private int numberOf(Node node) {
        Integer known = numbered.get(node);
        if (known == null) {
            List<Object> form = new ArrayList<>(List.of(node.function));
            node.operands.forEach(operand -> form.add(numberOf(operand)));
            if (node.isConstant()) {
                form.add(String.valueOf(node.value(Map.of())));
            } else if (node.operands.isEmpty()
                    && !node.variables.isEmpty()
                    && node.variables.get(0) instanceof Variable.Cell cell) {
                form.add(RowExpression.nameOf(cell));
            }
            known = numbers.computeIfAbsent(form, first -> numbers.size());
            numbered.put(node, known);
        }
        return known;
    }
}
