package dev.hivetune.rules.join.keyless;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.ConstantDifference;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.syntax.tree.Expression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * The conditions by which a value of one side of a join lies between two values of a source on the other.
 *
 * @param conjunct the first of them
 */
record RangeCondition(
        CartesianJoin site, Expression conjunct, Expression subject, Expression low, Expression high, Relation source) {
    /** {@code less <= greater}, or {@code less < greater}. */
    private record Inequality(Expression conjunct, Expression less, Expression greater) {}

    static List<RangeCondition> in(CartesianJoin site) {
        Bindings bindings = site.statement().bindings();
        List<Inequality> orders = site.graph().conditionsOf(site.join()).stream()
                .flatMap(RangeCondition::ordersIn)
                .toList();
        Map<CanonicalExpression, Inequality> upperBounds = new HashMap<>();
        orders.stream()
                .filter(order -> crosses(order, site))
                .forEach(order -> upperBounds.putIfAbsent(bindings.canonical(order.less()), order));
        List<RangeCondition> ranges = new ArrayList<>();
        for (Inequality lower : orders) {
            Inequality upper = upperBounds.get(bindings.canonical(lower.greater()));
            if (upper != null && crosses(lower, site)) {
                site.graph()
                        .onlySourceOf(lower.less())
                        .filter(source -> site.graph().readsOnly(source, upper.greater()))
                        .ifPresent(source -> ranges.add(new RangeCondition(
                                site,
                                lower.conjunct().span().start()
                                                < upper.conjunct().span().start()
                                        ? lower.conjunct()
                                        : upper.conjunct(),
                                lower.greater(),
                                lower.less(),
                                upper.greater(),
                                source)));
            }
        }
        return ranges;
    }

    private static boolean crosses(Inequality order, CartesianJoin site) {
        return Arrays.stream(JoinSide.values())
                .anyMatch(side -> site.graph().readsOnly(side.of(site.join()), order.less())
                        && site.graph().readsOnly(side.other().of(site.join()), order.greater()));
    }

    private static Stream<Inequality> ordersIn(Expression condition) {
        if (!(condition instanceof Expression.Operation comparison)) {
            return Stream.empty();
        }
        List<Expression> operands = comparison.operands();
        return switch (comparison.operator()) {
            case BETWEEN ->
                Stream.of(
                        new Inequality(condition, operands.get(1), operands.get(0)),
                        new Inequality(condition, operands.get(0), operands.get(2)));
            case LESS, LESS_OR_EQUAL -> Stream.of(new Inequality(condition, operands.get(0), operands.get(1)));
            case GREATER, GREATER_OR_EQUAL -> Stream.of(new Inequality(condition, operands.get(1), operands.get(0)));
            default -> Stream.empty();
        };
    }

    /** {@code high - low}, if the query makes that the same in every row. */
    OptionalLong width() {
        return new ConstantDifference(site.statement().properties()).between(low, high, source);
    }

    /** Whether the value and both ends are known to be of one family of types. */
    boolean isOf(RoughType.Family family) {
        return Stream.of(subject, low, high)
                .allMatch(
                        value -> site.statement().properties().types().of(value).is(family));
    }

    /** Whether the ranges are a whole side of the join, of which each row may be copied. */
    boolean canBeCopied() {
        return Arrays.stream(JoinSide.values())
                .anyMatch(side -> side.of(site.join()) == source && side.canBeCopied(site.join()));
    }
}
