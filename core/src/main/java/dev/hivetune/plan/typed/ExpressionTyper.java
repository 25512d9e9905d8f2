package dev.hivetune.plan.typed;

import dev.hivetune.catalog.Functions;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Literals;
import dev.hivetune.hive.Term;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Types the expressions of one clause.
 *
 * @param outer the clause around the subquery that this one belongs to
 * @param grouping present where the clause sees groups rather than rows
 * @param windowing present where window functions are allowed
 * @param parameters of the macro whose body this is
 */
record ExpressionTyper(
        Typing typing,
        Optional<ExpressionTyper> outer,
        Optional<Grouping> grouping,
        Optional<Windowing> windowing,
        Map<String, Term> parameters) {

    static ExpressionTyper ofRows(Typing typing, Optional<ExpressionTyper> outer) {
        return new ExpressionTyper(typing, outer, Optional.empty(), Optional.empty(), Map.of());
    }

    static Refusal withoutValue(Expression.Placeholder placeholder) {
        return new Refusal(placeholder.span(), placeholder.text() + " has no value");
    }

    ExpressionTyper after(Optional<Grouping> groups, Optional<Windowing> windows) {
        return new ExpressionTyper(typing, outer, groups, windows, parameters);
    }

    Term type(Expression expression) {
        // Inside an expression a literal is just that, even if the same one is a grouping key.
        return expression instanceof Expression.Literal ? computed(expression) : item(expression);
    }

    Term item(Expression expression) {
        return grouping.<Term>flatMap(groups -> groups.key(expression)).orElseGet(() -> computed(expression));
    }

    Term condition(Expression expression) {
        return Typing.at(expression.span(), () -> typing.conversions().truth(type(expression)));
    }

    /** A table function's rows, as an array of structs. */
    Term tableFunction(Expression.Call call) {
        typing.environment()
                .divergences()
                .filter(all -> !SparkAgreement.onCall(call, List.of()))
                .ifPresent(all -> all.noteUnguessable(call.span(), call.name() + "()"));
        return Typing.at(call.span(), () -> new Calls(typing).table(call, arguments(call)));
    }

    /** With each star spelled out. */
    List<Term> arguments(Expression.Call call) {
        List<Term> arguments = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            if (argument instanceof Expression.Star star) {
                typing.bindings().expansion(star).forEach(column -> arguments.add(column(column, star.span())));
            } else {
                arguments.add(type(argument));
            }
        }
        return arguments;
    }

    /** A column of this clause's own FROM. */
    Term column(Column column, Span use) {
        if (grouping.isEmpty()) {
            return typing.term(column, use);
        }
        Optional<Term> key = column.name().equals("grouping__id") && column.origin() instanceof Origin.Unknown
                ? grouping.get().id()
                : grouping.get().key(column, use);
        return key.orElseThrow(
                () -> new Refusal(use, column.name() + " is neither in GROUP BY nor inside an aggregate"));
    }

    private Term computed(Expression expression) {
        Optional<Reference> reference = typing.bindings().reference(expression);
        if (reference.isPresent()) {
            return referenced(reference.get(), expression.span());
        }
        // No lambda here: each level of a long chain of operators costs stack.
        try {
            return unnamed(expression);
        } catch (HiveFailure failure) {
            throw new Refusal(expression.span(), String.valueOf(failure.getMessage()));
        }
    }

    private Term referenced(Reference reference, Span use) {
        return switch (reference.reach()) {
            case INPUT, INPUT_OR_OUTER -> column(reference.column(), use);
            case RESULT -> typing.term(reference.column(), use);
            case OUTER ->
                outer.map(clause -> clause.column(reference.column(), use))
                        .orElseGet(() -> typing.term(reference.column(), use));
        };
    }

    private Term unnamed(Expression expression) {
        HiveFunctions functions = typing.functions();
        if (expression instanceof Expression.Operation operation) {
            if (operation.operator() == Operator.NOT
                    && operation.operands().get(0) instanceof Expression.Operation in
                    && in.operator() == Operator.IN
                    && grouping.flatMap(groups -> groups.key(in)).isEmpty()) {
                List<Term> operands = operands(in);
                return checked(in, operands, typing.operators().membership().notIn(operands));
            }
            List<Term> operands = operands(operation);
            return checked(operation, operands, typing.operators().operation(operation.operator(), operands));
        }
        if (expression instanceof Expression.Parenthesized parenthesized) {
            return type(parenthesized.inner());
        }
        if (expression instanceof Expression.Literal literal) {
            return typing.operators().literal(literal);
        }
        if (expression instanceof Expression.Call call) {
            return call(call);
        }
        if (expression instanceof Expression.Case choice) {
            return choice(choice);
        }
        if (expression instanceof Expression.Cast cast) {
            return cast(cast);
        }
        if (expression instanceof Expression.Interval interval) {
            return Literals.interval(
                    functions, type(interval.amount()), interval.unit().name());
        }
        if (expression instanceof Expression.Subquery subquery) {
            return new SubqueryTyper(typing, this).type(subquery);
        }
        if (expression instanceof Expression.Lambda lambda) {
            return new StandIns(typing).lambda(lambda, this);
        }
        if (expression instanceof Expression.Placeholder placeholder) {
            throw withoutValue(placeholder);
        }
        return unbound(expression);
    }

    private Term checked(Expression.Operation operation, List<Term> operands, Term onHive) {
        return typing.orSparkGuess(
                () -> SparkAgreement.onOperation(operation.operator(), operands),
                operation.span(),
                () -> "the operator "
                        + operation.operator().name().toLowerCase(Locale.ROOT).replace('_', ' ') + " on "
                        + SparkAgreement.typesOf(operands).stream()
                                .map(HiveType::toString)
                                .distinct()
                                .collect(Collectors.joining(" and ")),
                operands,
                onHive);
    }

    private List<Term> operands(Expression.Operation operation) {
        List<Term> operands = new ArrayList<>();
        for (Expression operand : operation.operands()) {
            operands.add(type(operand));
        }
        return operands;
    }

    /** A macro's parameter, a struct's field, or a mistake. */
    private Term unbound(Expression expression) {
        Term parameter = expression instanceof Expression.Identifier name
                ? parameters.get(name.name().key())
                : null;
        if (parameter != null) {
            return parameter;
        }
        for (Problem problem : typing.bindings().problems()) {
            if (problem.span().equals(expression.span())) {
                throw new Refusal(problem.span(), problem.message());
            }
        }
        if (expression instanceof Expression.Field field) {
            return typing.functions().field(type(field.base()), field.name().key());
        }
        throw new Refusal(
                expression.span(),
                expression instanceof Expression.Identifier name
                        ? "there is no column " + name.name().key()
                        : "* is not allowed here");
    }

    private Term cast(Expression.Cast cast) {
        HiveType target = HiveType.parse(cast.type().text());
        Term operand = type(cast.operand());
        Term onHive = cast.format()
                .map(format -> Literals.formattedCast(typing.functions(), operand, target, format))
                .orElseGet(() -> typing.conversions().cast(operand, target));
        return typing.orSparkGuess(
                () -> SparkAgreement.onCast(operand.type(), target),
                cast.span(),
                () -> "a cast from " + operand.type() + " to " + target,
                List.of(operand),
                onHive);
    }

    private Term choice(Expression.Case choice) {
        Optional<Term> operand = choice.operand().map(this::type);
        List<Term> arguments = new ArrayList<>();
        for (Expression.Case.When branch : choice.branches()) {
            Term test = type(branch.condition());
            operand.ifPresent(subject -> typing.noteMix(choice.span(), List.of(subject.type(), test.type())));
            arguments.add(operand.map(subject -> typing.operators().matches(subject, test))
                    .orElse(test));
            arguments.add(type(branch.result()));
        }
        arguments.add(choice.otherwise().map(this::type).orElse(Term.Constant.NULL));
        List<Term> results = IntStream.range(0, arguments.size())
                .filter(i -> i % 2 == 1 || i == arguments.size() - 1)
                .mapToObj(arguments::get)
                .toList();
        return typing.orSparkGuess(
                () -> SparkAgreement.onMix(SparkAgreement.typesOf(results)),
                choice.span(),
                () -> "a CASE with results of mixed types",
                arguments,
                typing.conversions().call("when", arguments));
    }

    private Term call(Expression.Call call) {
        Functions kinds = typing.catalog().functions();
        if (call.name().equals("grouping_id") && kinds.isSparkOnly(call) && grouping.isPresent()) {
            return grouping.get().id().orElseThrow(() -> new Refusal(call.span(), "grouping_id() needs grouping sets"));
        }
        if (Aggregates.isOverGroup(call, kinds)) {
            return aggregate(call);
        }
        if (kinds.kindOf(call) == Functions.Kind.AGGREGATE) {
            return windowing
                    .orElseThrow(() ->
                            new Refusal(call.span(), "the window function " + call.name() + " is not allowed here"))
                    .type(call, this);
        }
        if (call.name().equals("grouping") && grouping.isPresent()) {
            return grouping.get().leftOut(call.arguments());
        }
        List<Term> arguments = arguments(call);
        Term onHive = typing.inlining().call(new Calls(typing).scalar(call, arguments));
        return typing.orSparkGuess(
                () -> kinds.kindOf(call) == Functions.Kind.UNKNOWN || SparkAgreement.onCall(call, arguments),
                call.span(),
                () -> call.name() + "()",
                arguments,
                onHive);
    }

    /** An aggregate of only outer columns belongs to the outer query. */
    private Term aggregate(Expression.Call call) {
        List<Reference> references = typing.bindings().referencesIn(call).toList();
        boolean isOuter = !references.isEmpty()
                && references.stream().allMatch(reference -> reference.reach() == Reference.Reach.OUTER);
        Grouping groups = (isOuter ? outer.flatMap(ExpressionTyper::grouping) : grouping)
                .orElseThrow(() ->
                        new Refusal(call.span(), "the aggregate function " + call.name() + " is not allowed here"));
        return new Aggregates(typing, groups::slotFor).of(call, ofRows(typing, isOuter ? Optional.empty() : outer));
    }
}
