package dev.hivetune.plan.shape;

import static dev.hivetune.plan.shape.KnownValue.Special.NULL;
import static dev.hivetune.plan.shape.KnownValue.Special.UNKNOWN;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Evaluates what it can of an expression, given some of its parts. It knows the forms with which queries label and drop
 * their total rows, and no more.
 *
 * @param given decides an expression, or leaves it to be evaluated
 */
record PartialEvaluator(Functions functions, Function<Expression, Optional<KnownValue>> given) {
    /** A bare placeholder may be any text, such as {@code x OR y}. */
    boolean rejects(Expression condition) {
        return condition.descendants().noneMatch(Expression.Placeholder.class::isInstance) && !mayHold(condition);
    }

    private boolean mayHold(Expression condition) {
        if (given.apply(condition.withoutParentheses()).isEmpty()) {
            if (Conditions.is(condition, Operator.AND)) {
                return condition.withoutParentheses().children().stream().allMatch(this::mayHold);
            } else if (Conditions.is(condition, Operator.OR)) {
                return condition.withoutParentheses().children().stream().anyMatch(this::mayHold);
            }
        }
        KnownValue value = of(condition);
        return !value.is(false) && !value.equals(NULL);
    }

    KnownValue of(Expression written) {
        Expression expression = written.withoutParentheses();
        return given.apply(expression).orElseGet(() -> evaluate(expression));
    }

    private KnownValue evaluate(Expression expression) {
        if (expression instanceof Expression.Literal literal) {
            return KnownValue.of(literal);
        } else if (expression instanceof Expression.Operation operation) {
            return operation(operation);
        } else if (expression instanceof Expression.Case choice
                && choice.operand().isEmpty()) {
            return firstThatHolds(choice.branches(), choice.otherwise());
        } else if (expression instanceof Expression.Cast cast) {
            KnownValue value = of(cast.operand());
            return value.equals(NULL)
                            || (value instanceof KnownValue.Text
                                    && cast.type().text().equals("string"))
                    ? value
                    : UNKNOWN;
        }
        return expression instanceof Expression.Call call && functions.kindOf(call) == Functions.Kind.SCALAR
                ? call(call)
                : UNKNOWN;
    }

    private KnownValue call(Expression.Call call) {
        List<Expression> arguments = call.arguments();
        if (call.name().equals("nvl") || call.name().equals("coalesce")) {
            return arguments.stream()
                    .map(this::of)
                    .filter(value -> !value.equals(NULL))
                    .findFirst()
                    .orElse(NULL);
        } else if (call.name().equals("if") && arguments.size() == 3) {
            return firstThatHolds(
                    List.of(new Expression.Case.When(arguments.get(0), arguments.get(1))),
                    Optional.of(arguments.get(2)));
        }
        return Conditions.preservesNull(call)
                        && !arguments.isEmpty()
                        && of(arguments.get(0)).equals(NULL)
                ? NULL
                : UNKNOWN;
    }

    private KnownValue firstThatHolds(List<Expression.Case.When> branches, Optional<Expression> otherwise) {
        for (Expression.Case.When branch : branches) {
            KnownValue condition = of(branch.condition());
            if (condition.is(true)) {
                return of(branch.result());
            } else if (!condition.is(false) && !condition.equals(NULL)) {
                return UNKNOWN;
            }
        }
        return otherwise.map(this::of).orElse(NULL);
    }

    private KnownValue operation(Expression.Operation operation) {
        List<KnownValue> values = operation.operands().stream().map(this::of).toList();
        KnownValue first = values.get(0);
        return switch (operation.operator()) {
            case AND -> decidedBy(false, values);
            case OR -> decidedBy(true, values);
            case NOT -> negated(first);
            case IS_NULL -> first.isKnown() ? new KnownValue.Truth(first.equals(NULL)) : first;
            case EQUAL -> equal(operation, values, 1);
            case NOT_EQUAL -> negated(equal(operation, values, 1));
            case IN ->
                decidedBy(
                        true,
                        IntStream.range(1, values.size())
                                .mapToObj(i -> equal(operation, values, i))
                                .toList());
            case LESS -> compared(operation, values, 1, order -> order < 0);
            case LESS_OR_EQUAL -> compared(operation, values, 1, order -> order <= 0);
            case GREATER -> compared(operation, values, 1, order -> order > 0);
            case GREATER_OR_EQUAL -> compared(operation, values, 1, order -> order >= 0);
            case NEGATIVE ->
                first instanceof KnownValue.Whole whole && operation.operands().get(0) instanceof Expression.Literal
                        ? new KnownValue.Whole(-whole.value())
                        : UNKNOWN;
            case BETWEEN, LIKE, RLIKE -> first.equals(NULL) ? first : UNKNOWN;
            default -> UNKNOWN;
        };
    }

    /** One true operand decides an OR, and one false operand an AND. */
    private static KnownValue decidedBy(boolean truth, List<KnownValue> operands) {
        if (operands.stream().anyMatch(operand -> operand.is(truth))) {
            return new KnownValue.Truth(truth);
        } else if (operands.stream().allMatch(operand -> operand.is(!truth))) {
            return new KnownValue.Truth(!truth);
        }
        return operands.stream().allMatch(operand -> operand.is(!truth) || operand.equals(NULL)) ? NULL : UNKNOWN;
    }

    private static KnownValue negated(KnownValue value) {
        if (value instanceof KnownValue.Truth truth) {
            return new KnownValue.Truth(!truth.value());
        }
        return value.equals(NULL) ? value : UNKNOWN;
    }

    /** Two strings may be compared as dates, as numbers or padded, so they surely differ only if their letters do. */
    private static KnownValue equal(Expression.Operation operation, List<KnownValue> values, int other) {
        if (values.get(0) instanceof KnownValue.Text left && values.get(other) instanceof KnownValue.Text right) {
            return left.equals(right) || !lettersOf(left).equals(lettersOf(right))
                    ? new KnownValue.Truth(left.equals(right))
                    : UNKNOWN;
        }
        return compared(operation, values, other, order -> order == 0);
    }

    private static String lettersOf(KnownValue.Text text) {
        return text.value().replaceAll("[^\\p{L}]|(?<=\\d)[eET](?=[-+\\d])", "");
    }

    /** A default such as that of {@code nvl(k, -1)} may have become a string. Beside a written number it is a number again. */
    private static KnownValue compared(
            Expression.Operation operation, List<KnownValue> values, int other, IntPredicate order) {
        if (values.get(0).equals(NULL) || values.get(other).equals(NULL)) {
            return NULL;
        }
        boolean hasWrittenNumber = Conditions.isConstant(operation.operands().get(0))
                || Conditions.isConstant(operation.operands().get(other));
        return hasWrittenNumber
                        && values.get(0) instanceof KnownValue.Whole left
                        && values.get(other) instanceof KnownValue.Whole right
                ? new KnownValue.Truth(order.test(Long.compare(left.value(), right.value())))
                : UNKNOWN;
    }
}
