package dev.hivetune.plan.shape;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the joins that pair every row of one side with every row of the other. An engine reorders {@code a, b, c} so that
 * each table meets one that an equality connects it to, so a chain of equalities through a later table counts as a key.
 */
record KeylessJoins(JoinGraph graph) {
    List<Relation.Join> find() {
        List<Expression> filters = Conditions.ofWhere(graph.block().syntax());
        if (filters.stream()
                .anyMatch(filter -> Conditions.isPlaceholder(filter) || graph.equatesUnplacedColumns(filter))) {
            return List.of();
        }
        List<Relation.Join> keyless =
                graph.joins().stream().filter(join -> !mayHaveKey(join)).toList();
        if (keyless.isEmpty()) {
            return keyless;
        }
        int[] groups = connectedGroups();
        return keyless.stream()
                .filter(join -> !FromClause.paddedSides(join).isEmpty()
                        || Collections.disjoint(groupsIn(join.left(), groups), groupsIn(join.right(), groups)))
                .toList();
    }

    private boolean mayHaveKey(Relation.Join join) {
        return !join.syntax().using().isEmpty()
                || graph.conditionsOf(join).stream()
                        .flatMap(this::implied)
                        .anyMatch(condition -> Conditions.isPlaceholder(condition) || graph.mayBeKey(condition, join));
    }

    /** A condition, or of an OR what all its operands have in common, which engines take out of it. */
    private Stream<Expression> implied(Expression condition) {
        List<Expression> operands = Conditions.operands(condition, Operator.OR).orElse(List.of());
        if (operands.isEmpty()) {
            return Stream.of(condition);
        }
        List<Expression> common = new ArrayList<>(Conditions.conjuncts(operands.get(0)));
        for (Expression operand : operands) {
            Set<CanonicalExpression> own = Conditions.conjuncts(operand).stream()
                    .map(graph.statement().bindings()::canonical)
                    .collect(toSet());
            common.removeIf(
                    conjunct -> !own.contains(graph.statement().bindings().canonical(conjunct)));
        }
        return common.stream();
    }

    /** A union-find forest over the positions of the parts. Those that equalities connect have one root. */
    private int[] connectedGroups() {
        int[] groups = IntStream.range(0, graph.parts().size()).toArray();
        for (Relation.Join join : graph.joins()) {
            graph.conditionsOf(join).stream()
                    .flatMap(this::implied)
                    .filter(condition -> Conditions.equated(condition).stream()
                            .anyMatch(both ->
                                    connectsSources(graph.positionsIn(both.get(0)), graph.positionsIn(both.get(1)))))
                    .map(graph::positionsIn)
                    .forEach(connected -> connected.forEach(
                            position -> groups[root(position, groups)] = root(connected.get(0), groups)));
        }
        return groups;
    }

    private static boolean connectsSources(List<Integer> one, List<Integer> other) {
        return !one.isEmpty() && !other.isEmpty() && Collections.disjoint(one, other);
    }

    private static int root(int position, int[] groups) {
        int at = position;
        while (groups[at] != at) {
            groups[at] = groups[groups[at]];
            at = groups[at];
        }
        return at;
    }

    private Set<Integer> groupsIn(Relation part, int[] groups) {
        JoinGraph.PartRange range = graph.rangeOf(part);
        return IntStream.rangeClosed(range.first(), range.last())
                .mapToObj(position -> root(position, groups))
                .collect(toSet());
    }
}
