package dev.hivetune.rules.fusion;

import static java.util.Objects.requireNonNull;

import dev.hivetune.plan.shape.AggregationTerm;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewExpression.NewOperator;
import dev.hivetune.rewrite.build.RollUp;
import dev.hivetune.syntax.tree.Expression;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The members' values in one grouping of a fusion's rows. An aggregate sees NULL for the rows of other members, and skips it. */
record FusedGroups(Fusion fusion) {
    /** Each member's keys, once, by their signatures. */
    Map<String, NewExpression> keys() {
        Map<String, NewExpression> keys = new LinkedHashMap<>();
        fusion.indexes()
                .forEach(member -> fusion.member(member)
                        .keys()
                        .forEach((signature, key) -> keys.putIfAbsent(signature, fusion.moved(member, key))));
        return keys;
    }

    /** A member's select item or HAVING, for a group that the member has. */
    NewExpression valueOf(int member, Expression expression) {
        Map<String, NewExpression> keys = keys();
        return afterGrouping(
                member, expression, key -> requireNonNull(keys.get(key)), call -> aggregate(member, call, call.name()));
    }

    /** With other values for its keys, which are given by signature, and for its aggregates. */
    NewExpression afterGrouping(
            int member,
            Expression expression,
            Function<String, NewExpression> key,
            Function<Expression.Call, NewExpression> aggregate) {
        return NewExpression.replacing(
                expression,
                part -> part instanceof Expression.Call call && isAggregate(call)
                        ? Optional.of(aggregate.apply(call))
                        : fusion.member(member).keyOf(part).map(key));
    }

    /** A function of an aggregate's arguments, over the member's rows. */
    NewExpression aggregate(int member, Expression.Call call, String function) {
        if (fusion.filterOf(member).isEmpty() && function.equals(call.name())) {
            return fusion.moved(member, call);
        }
        return new NewExpression.Call(function, call.distinct(), argumentsOf(member, call));
    }

    /** The first is NULL in the rows of other members. */
    List<NewExpression> argumentsOf(int member, Expression.Call call) {
        List<NewExpression> arguments = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            NewExpression value =
                    argument instanceof Expression.Star ? NewExpression.number(1) : fusion.moved(member, argument);
            arguments.add(arguments.isEmpty() ? value.onlyIf(fusion.filterOf(member)) : value);
        }
        return arguments;
    }

    /** How many of a group's rows are the member's. */
    NewExpression rowsOf(int member) {
        return NewExpression.call("count", NewExpression.number(1).onlyIf(fusion.filterOf(member)));
    }

    /** Empty if the member has every group. One without keys has its row even for no input. */
    Optional<NewExpression> hasRows(int member) {
        return fusion.filterOf(member).isEmpty() || fusion.member(member).isGlobal()
                ? Optional.empty()
                : Optional.of(rowsOf(member).apply(NewOperator.GREATER, NewExpression.number(0)));
    }

    Optional<NewExpression> having(int member) {
        return fusion.member(member).select().having().map(clause -> valueOf(member, clause.expression()));
    }

    /** What holds for the groups that the member yields, joined by AND. */
    List<NewExpression> yields(int member) {
        return Stream.concat(hasRows(member).stream(), having(member).stream()).toList();
    }

    /** A select item, and NULL for a group that has none of the member's rows or fails a further condition. */
    NewExpression valueOrNull(int member, Expression item, List<NewExpression> further) {
        List<NewExpression> conditions = new ArrayList<>(having(member).stream().toList());
        conditions.addAll(further);
        if (item.withoutParentheses() instanceof Expression.Call call
                && isAggregate(call)
                && hasRows(member).isPresent()) {
            if (RollUp.countsRows(call)) {
                return NewExpression.call("sum", NewExpression.number(1).onlyIf(fusion.filterOf(member)))
                        .onlyIf(conditions);
            } else if (!call.name().equals("count")) {
                return valueOf(member, item).onlyIf(conditions);
            }
        }
        hasRows(member).ifPresent(condition -> conditions.add(0, condition));
        return valueOf(member, item).onlyIf(conditions);
    }

    /** Named after the first aggregate in an expression, as {@code price_sum}. */
    NewColumn columnFor(Expression expression) {
        return expression
                .descendants()
                .flatMap(part -> part instanceof Expression.Call call && isAggregate(call)
                        ? Stream.of(columnFor(call, call.name()))
                        : Stream.empty())
                .findFirst()
                .orElseGet(() -> NewColumn.invented("computed", "value"));
    }

    NewColumn columnFor(Expression.Call call, String role) {
        return new NewColumn(
                Optional.empty(),
                AggregationTerm.of(call, fusion.statement().bindings()).stem(),
                "row",
                role);
    }

    boolean isAggregate(Expression expression) {
        return fusion.statement().functions().isGroupAggregate(expression);
    }
}
