package dev.hivetune.verify.data;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An expression over variables, with all the columns that lie between it and the tables inlined. */
final class Node {
    static final Node UNKNOWN = new Node("unknown", List.of(), Optional.empty(), (values, operands) -> null);

    private static final @Nullable Object[] NO_OPERANDS = new Object[0];

    interface Computation {
        @Nullable
        Object compute(Map<Variable, @Nullable Object> values, @Nullable Object[] operands);
    }

    final String function;
    final List<Node> operands;
    final List<Variable> variables;

    /** Whether it depends on more than one row, as a count does. */
    final boolean unknown;

    private final Computation computation;

    Node(String function, List<Node> operands, Optional<Variable> own, Computation computation) {
        this.function = function;
        this.operands = operands;
        this.computation = computation;
        this.variables = Stream.concat(own.stream(), operands.stream().flatMap(operand -> operand.variables.stream()))
                .distinct()
                .toList();
        this.unknown = function.equals("unknown") || operands.stream().anyMatch(operand -> operand.unknown);
    }

    static Node constant(@Nullable Object value) {
        return new Node("constant", List.of(), Optional.empty(), (values, operands) -> value);
    }

    static Node of(Variable.Cell cell) {
        return new Node(
                "cell",
                List.of(),
                Optional.of(cell),
                (values, operands) -> cell.part.isActive(values) ? values.get(cell) : null);
    }

    static Node choice(Variable.Switch choice, List<Node> alternatives) {
        return new Node(
                "choice",
                alternatives,
                Optional.of(choice),
                (values, operands) -> operands[(Integer) requireNonNull(values.get(choice))]);
    }

    /** Whether a row passes some conditions, which is never NULL. */
    static Node allOf(List<Node> conditions) {
        return new Node(
                "all",
                conditions,
                Optional.empty(),
                (values, operands) -> Arrays.stream(operands).allMatch(Boolean.TRUE::equals));
    }

    boolean isConstant() {
        return function.equals("constant");
    }

    /** The values of the operands that are constants, but for NULL. */
    List<Object> constants() {
        return operands.stream()
                .filter(Node::isConstant)
                .map(operand -> operand.value(Map.of()))
                .filter(Objects::nonNull)
                .toList();
    }

    @Nullable
    Object value(Map<Variable, @Nullable Object> values) {
        return value(values, new HashMap<>());
    }

    /** Leaves in {@code known} the value of each node that it has computed. */
    @Nullable
    Object value(Map<Variable, @Nullable Object> values, Map<Node, @Nullable Object> known) {
        if (operands.isEmpty()) {
            return computation.compute(values, NO_OPERANDS);
        }
        if (!known.containsKey(this)) {
            @Nullable Object[] arguments = new Object[operands.size()];
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = operands.get(i).value(values, known);
            }
            known.put(this, computation.compute(values, arguments));
        }
        return known.get(this);
    }

    /** This node and all below it, each once. */
    List<Node> descendants() {
        return withDescendants(List.of(this));
    }

    static List<Node> withDescendants(List<Node> nodes) {
        Set<Node> seen = new LinkedHashSet<>(nodes);
        List<Node> found = new ArrayList<>(seen);
        for (int i = 0; i < found.size(); i++) {
            found.get(i).operands.stream().filter(seen::add).forEach(found::add);
        }
        return found;
    }
}
