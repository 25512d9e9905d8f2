package dev.hivetune.verify.data;

import dev.hivetune.hive.HiveType;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An expression of a query as a function of a few stored values, which can be computed without running the query.
 *
 * @param cells in the order of their tables and columns, so that two scripts' expressions take the same arguments
 */
record RowExpression(Circuit circuit, Node node, List<Variable.Cell> cells) {
    /** Chance would not find a particular combination of more. */
    private static final int MOST_CELLS = 4;

    /** Each takes a size as its second argument, or as its only one. At the end of a type, that fills the memory. */
    private static final Set<String> SIZED =
            Set.of("bround", "format_number", "lpad", "repeat", "round", "rpad", "space", "trunc");

    static Optional<RowExpression> of(Circuit circuit, Node node) {
        boolean isComputable = !node.unknown
                && !node.variables.isEmpty()
                && node.variables.size() <= MOST_CELLS
                && node.variables.stream().allMatch(Variable.Cell.class::isInstance)
                && node.descendants().stream().noneMatch(RowExpression::takesSizeFromRow);
        return isComputable
                ? Optional.of(new RowExpression(
                        circuit,
                        node,
                        node.variables.stream()
                                .map(Variable.Cell.class::cast)
                                .sorted(Comparator.comparing(RowExpression::nameOf))
                                .toList()))
                : Optional.empty();
    }

    private static boolean takesSizeFromRow(Node call) {
        return SIZED.contains(call.function)
                && call.operands.stream()
                        .skip(call.function.equals("space") ? 0 : 1)
                        .anyMatch(operand -> !operand.isConstant());
    }

    static String nameOf(Variable.Cell cell) {
        return cell.table.name() + "." + cell.column;
    }

    /** Equal for the expressions that can be given the same arguments. */
    List<String> columns() {
        return cells.stream().map(RowExpression::nameOf).toList();
    }

    Stream<Object> literals() {
        return node.descendants().stream().flatMap(part -> part.constants().stream());
    }

    /** With the switches set so that the cells' rows take part. */
    Map<Variable, @Nullable Object> assignment(List<@Nullable Object> arguments) {
        Map<Variable, @Nullable Object> values = new HashMap<>();
        for (int i = 0; i < cells.size(); i++) {
            values.putAll(cells.get(i).part.positions());
            values.put(cells.get(i), arguments.get(i));
        }
        return values;
    }

    /** As text, so that values of different types compare. */
    Optional<Object> valueAt(List<@Nullable Object> arguments) {
        return Optional.ofNullable(Values.convert(node.value(assignment(arguments)), HiveType.STRING));
    }
}
