package dev.hivetune.plan.typed;

import dev.hivetune.catalog.Functions;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.plan.Refusal;
import dev.hivetune.plan.typed.AggregateOperation.Kind;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Reduces Hive's aggregate functions to {@link AggregateOperation}s and terms over them. The common ones become sums and counts;
 * any other collects the rows, for Hive's own class to aggregate. {@code slots} says where an aggregation's value is.
 */
record Aggregates(Typing typing, Function<AggregateOperation, Term> slots) {
    static boolean isOverGroup(Expression expression, Functions functions) {
        return functions.isGroupAggregate(expression) && !Windowing.isOffset((Expression.Call) expression);
    }

    /** The arguments' own aggregates and windows are already slots. */
    Term of(Expression.Call call, ExpressionTyper typer) {
        UnaryOperator<Term> filtered = value -> call.filter()
                .map(condition -> nullUnless(typer.condition(condition), value))
                .orElse(value);
        if (call.name().equals("count")
                && !call.distinct()
                && call.arguments().stream().allMatch(Expression.Star.class::isInstance)) {
            return call.filter().isPresent()
                    ? count(filtered.apply(Term.Constant.of(1)), false)
                    : slots.apply(AggregateOperation.of(Kind.COUNT, HiveType.BIGINT));
        }
        List<Term> arguments = new ArrayList<>(typer.arguments(call));
        typing.environment()
                .divergences()
                .filter(all -> !SparkAgreement.onCall(call, arguments))
                .ifPresent(all -> all.noteUnguessable(call.span(), call.name() + "()"));
        if (call.name().equals("count_if") && arguments.size() == 1) {
            return count(
                    filtered.apply(nullUnless(typing.conversions().truth(arguments.get(0)), Term.Constant.of(1))),
                    call.distinct());
        }
        if (isOpaque(call)) {
            // A sum tells which rows reach the aggregate, and how often.
            call.withinGroup().forEach(key -> arguments.add(typer.type(key.expression())));
            Term ofRow =
                    new StandIns(typing).scalar(call.name() + (call.ignoreNulls() ? " ignore nulls" : ""), arguments);
            return simple(
                    Kind.SUM,
                    filtered.apply(typing.functions().cast(ofRow, HiveType.BIGINT)),
                    call.distinct(),
                    HiveType.BIGINT);
        }
        if (!arguments.isEmpty()) {
            // Each of Hive's aggregates passes over a row whose first argument is NULL.
            arguments.set(0, filtered.apply(arguments.get(0)));
        }
        if (!call.withinGroup().isEmpty()) {
            return byHive(call.name(), withinGroup(call, arguments, typer), call.distinct());
        }
        if (call.name().equals("count")) {
            return count(allPresent(arguments), call.distinct());
        }
        HiveType type = resultType(call.name(), arguments);
        Optional<Term> reduced = arguments.size() == 1
                ? reduced(call.name(), arguments.get(0), call.distinct(), type)
                : Optional.empty();
        return reduced.orElseGet(() -> byHive(call.name(), arguments, call.distinct()));
    }

    /** Spark's own, with two that Hive has only over a window. */
    private boolean isOpaque(Expression.Call call) {
        return typing.catalog().functions().isSparkOnly(call)
                || (!typing.dialect().hasHiveExpressions()
                        && Set.of("first_value", "last_value").contains(call.name()));
    }

    private Term nullUnless(Term condition, Term value) {
        return typing.conversions().call("if", List.of(condition, value, Term.Constant.NULL));
    }

    private Optional<Term> reduced(String function, Term value, boolean distinct, HiveType type) {
        boolean summable = value.type().isNumeric() || (value.type().isText() && !distinct);
        Supplier<Term> reduction =
                switch (function) {
                    case "min", "max" ->
                        value.type().isComplex()
                                ? null
                                : () -> simple(function.equals("min") ? Kind.MIN : Kind.MAX, value, false, type);
                    case "collect_list", "collect_set" ->
                        () -> simple(Kind.LIST, value, distinct || function.equals("collect_set"), type);
                    case "sum" -> summable ? () -> sum(value, distinct, type) : null;
                    case "avg" -> summable ? () -> average(value, distinct, type) : null;
                    case "variance", "var_pop" -> summable ? () -> variance(Kind.VAR_POP, value, distinct) : null;
                    case "var_samp" -> summable ? () -> variance(Kind.VAR_SAMP, value, distinct) : null;
                    case "std", "stddev", "stddev_pop" ->
                        summable ? () -> deviation(Kind.VAR_POP, value, distinct) : null;
                    case "stddev_samp" -> summable ? () -> deviation(Kind.VAR_SAMP, value, distinct) : null;
                    default -> null;
                };
        return Optional.ofNullable(reduction).map(Supplier::get);
    }

    private Term count(Term value, boolean distinct) {
        return simple(Kind.COUNT, value, distinct, HiveType.BIGINT);
    }

    /** Text that is no number adds nothing, but it keeps the sum from being NULL. */
    private Term sum(Term value, boolean distinct, HiveType type) {
        Term addend = type.isFloating() ? asDouble(value) : value;
        if (value.type().isText()) {
            Term zero = new Term.Constant(type, 0.0);
            addend = typing.conversions()
                    .call("if", List.of(call("isnull", value), addend, call("coalesce", addend, zero)));
        }
        return simple(Kind.SUM, addend, distinct, type);
    }

    private Term average(Term value, boolean distinct, HiveType type) {
        Term number = type.isFloating() ? asDouble(value) : value;
        Term sum = simple(Kind.SUM, number, distinct, resultType("sum", List.of(number)));
        return typing.functions().cast(typing.conversions().call("/", List.of(sum, count(number, distinct))), type);
    }

    private Term variance(Kind kind, Term value, boolean distinct) {
        return simple(kind, asDouble(value), distinct, HiveType.DOUBLE);
    }

    private Term deviation(Kind kind, Term value, boolean distinct) {
        return call("sqrt", variance(kind, value, distinct));
    }

    private Term simple(Kind kind, Term value, boolean distinct, HiveType type) {
        return slots.apply(new AggregateOperation(kind, List.of(value), distinct, type));
    }

    /** One value that is NULL if any of several is. */
    private Term allPresent(List<Term> values) {
        if (values.size() == 1) {
            return values.get(0);
        }
        Term present = typing.conversions()
                .all(values.stream().map(value -> call("isnotnull", value)).toList());
        return nullUnless(present, typing.functions().call("struct", values));
    }

    /** Hive passes each argument with its sort key, direction and NULL order. */
    private List<Term> withinGroup(Expression.Call call, List<Term> arguments, ExpressionTyper typer) {
        if (arguments.size() != call.withinGroup().size()) {
            throw new Refusal(call.span(), "WITHIN GROUP needs one key for each argument");
        }
        List<Term> all = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            SortKey written = call.withinGroup().get(i);
            OrderKey key = typing.orderKey(written, typer.type(written.expression()));
            all.addAll(List.of(
                    arguments.get(i),
                    key.term(),
                    Term.Constant.of(key.descending() ? 0 : 1),
                    Term.Constant.of(key.nullsFirst() ? 1 : 0)));
        }
        return all;
    }

    private Term byHive(String function, List<Term> arguments, boolean distinct) {
        List<Term> fields = new ArrayList<>();
        List<Term> parameters = new ArrayList<>();
        for (Term argument : arguments) {
            parameters.add(argument instanceof Term.Constant ? argument : new Slot(fields.size(), "", argument.type()));
            if (!(argument instanceof Term.Constant)) {
                fields.add(argument);
            }
        }
        Term row = typing.functions().call("struct", fields.isEmpty() ? List.of(Term.Constant.of(0)) : fields);
        return typing.functions()
                .aggregate(function, simple(Kind.LIST, row, distinct, HiveType.array(row.type())), parameters);
    }

    /** Also checks the arguments. */
    private HiveType resultType(String function, List<Term> arguments) {
        return typing.functions()
                .aggregate(function, new Slot(0, "", HiveType.VOID), arguments)
                .type();
    }

    private Term asDouble(Term value) {
        return typing.functions().cast(value, HiveType.DOUBLE);
    }

    private Term call(String function, Term... arguments) {
        return typing.functions().call(function, arguments);
    }
}
