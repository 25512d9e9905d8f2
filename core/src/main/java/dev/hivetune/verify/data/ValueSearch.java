package dev.hivetune.verify.data;

import dev.hivetune.verify.data.DifferingExpressions.Pair;
import dev.hivetune.verify.data.DifferingExpressions.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the rare values on which two scripts' expressions differ, on the expressions alone. That tries hundreds of values in
 * the time that one database takes. What it finds is only a lead: the scripts themselves then run on it.
 */
record ValueSearch(Domains domains, Random random) {
    private static final int MOST_PAIRS = 40;
    private static final int WITNESSES_FOR_A_PAIR = 2;
    private static final int ORDINARY_VALUES = 20;

    /** {@code tries} are shared among the pairs, and counted, so that the result follows from the seed alone. */
    List<Witness> among(List<Pair> all, int tries) {
        List<Pair> pairs = all.stream()
                .limit(10L * MOST_PAIRS)
                .filter(pair -> pair.role() != Role.VALUE || mostlyAgree(pair))
                .limit(MOST_PAIRS)
                .toList();
        return pairs.stream()
                .flatMap(pair -> search(pair, tries / pairs.size()).stream())
                .toList();
    }

    /** Otherwise they are not meant to be the same, or any database shows that they are not. */
    private boolean mostlyAgree(Pair pair) {
        int balance = 0;
        for (int i = 0; i < ORDINARY_VALUES; i++) {
            List<@Nullable Object> arguments = new ArrayList<>();
            pair.own().cells().forEach(cell -> arguments.add(domains.draw(cell, random)));
            Optional<Object> value = pair.own().valueAt(arguments);
            balance += !value.equals(pair.other().orElseThrow().valueAt(arguments)) ? -1 : value.isPresent() ? 2 : 0;
        }
        return balance > 0;
    }

    private List<Witness> search(Pair pair, int tries) {
        RowExpression own = pair.own();
        EdgeValues edges = new EdgeValues(
                Stream.concat(own.literals(), pair.other().stream().flatMap(RowExpression::literals))
                        .toList(),
                random);
        Map<Object, List<@Nullable Object>> byKey = new HashMap<>();
        List<Witness> found = new ArrayList<>();
        for (int i = 0; i < tries && found.size() < WITNESSES_FOR_A_PAIR; i++) {
            List<@Nullable Object> arguments = arguments(own.cells(), edges);
            Optional<Object> value = own.valueAt(arguments);
            if (pair.role() == Role.KEY) {
                value.map(key -> byKey.putIfAbsent(key, arguments))
                        .filter(earlier -> tellsApart(pair.other(), earlier, arguments))
                        .ifPresent(earlier -> found.add(new Witness(
                                own.circuit(), List.of(own.assignment(earlier), own.assignment(arguments)))));
            } else if (!value.equals(
                    pair.other().map(other -> other.valueAt(arguments)).orElse(Optional.of("true")))) {
                found.add(new Witness(own.circuit(), List.of(own.assignment(arguments))));
            }
        }
        return found;
    }

    private static boolean tellsApart(
            Optional<RowExpression> key, List<@Nullable Object> one, List<@Nullable Object> other) {
        return key.map(expression -> !expression.valueAt(one).equals(expression.valueAt(other)))
                .orElse(!one.equals(other));
    }

    /** A value is sometimes an earlier one, since comparisons differ where their operands are equal. */
    private List<@Nullable Object> arguments(List<Variable.Cell> cells, EdgeValues edges) {
        List<@Nullable Object> arguments = new ArrayList<>();
        boolean allOnes = random.nextInt(10) == 0;
        for (Variable.Cell cell : cells) {
            Object value = allOnes
                    ? edges.drawOnes(cell.type())
                    : !arguments.isEmpty() && random.nextInt(4) == 0
                            ? Values.near(arguments.get(random.nextInt(arguments.size())), cell.type(), random)
                            : random.nextInt(8) == 0 ? domains.draw(cell, random) : edges.draw(cell.type());
            arguments.add(cell.table.allows(cell.column, value) ? value : domains.draw(cell, random));
        }
        return arguments;
    }
}
