package dev.hivetune.plan.shape;

import static dev.hivetune.plan.shape.KnownValue.Special.NULL;
import static dev.hivetune.plan.shape.KnownValue.Special.UNKNOWN;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;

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
        } else if (expression instanceof Expression.Case choice) {
            return firstThatHolds(
                    choice.branches(),
                    choice.otherwise(),
                    when -> choice.operand()
                            .map(operand -> equal(operand, when))
                            .orElseGet(() -> of(when)));
        } else if (expression instanceof Expression.Cast cast) {
            KnownValue value = of(cast.operand());
            boolean keepsValue = value.equals(NULL)
                    || (value instanceof KnownValue.Text && cast.type().text().equals("string"))
                    || (value instanceof KnownValue.SmallInteger
                            && Set.of("int", "bigint").contains(cast.type().text()));
            return keepsValue ? value : UNKNOWN;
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
                    Optional.of(arguments.get(2)),
                    this::of);
        }
        return Conditions.preservesNull(call)
                        && !arguments.isEmpty()
                        && of(arguments.get(0)).equals(NULL)
                ? NULL
                : UNKNOWN;
    }

    private KnownValue firstThatHolds(
            List<Expression.Case.When> branches,
            Optional<Expression> otherwise,
            Function<Expression, KnownValue> test) {
        for (Expression.Case.When branch : branches) {
            KnownValue condition = test.apply(branch.condition());
            if (condition.is(true)) {
                return of(branch.result());
            } else if (!condition.is(false) && !condition.equals(NULL)) {
                return UNKNOWN;
            }
        }
        return otherwise.map(this::of).orElse(NULL);
    }

    private KnownValue operation(Expression.Operation operation) {
        List<Expression> operands = operation.operands();
        Expression first = operands.get(0);
        Expression last = operands.get(operands.size() - 1);
        return switch (operation.operator()) {
            case AND -> decidedBy(false, operands.stream().map(this::of).toList());
            case OR -> decidedBy(true, operands.stream().map(this::of).toList());
            case NOT -> negated(of(first));
            case IS_NULL -> isNull(of(first));
            case EQUAL -> equal(first, last);
            case NOT_EQUAL -> negated(equal(first, last));
            case IN -> among(first, operands.subList(1, operands.size()));
            case LESS -> compared(first, last, order -> order < 0);
            case LESS_OR_EQUAL -> compared(first, last, order -> order <= 0);
            case GREATER -> compared(first, last, order -> order > 0);
            case GREATER_OR_EQUAL -> compared(first, last, order -> order >= 0);
            case BETWEEN -> between(first, operands.get(1), last);
            case LIKE -> like(of(first), of(last));
            case BIT_AND ->
                of(first) instanceof KnownValue.SmallInteger left && of(last) instanceof KnownValue.SmallInteger right
                        ? new KnownValue.SmallInteger(left.value() & right.value())
                        : UNKNOWN;
            case NEGATIVE ->
                first instanceof Expression.Literal && of(first) instanceof KnownValue.SmallInteger whole
                        ? new KnownValue.SmallInteger(-whole.value())
                        : UNKNOWN;
            default -> UNKNOWN;
        };
    }

    private static KnownValue isNull(KnownValue value) {
        return value.isKnown() ? new KnownValue.Truth(value.equals(NULL)) : UNKNOWN;
    }

    /** A list with a string in it may make strings of its numbers too. */
    private KnownValue among(Expression subject, List<Expression> items) {
        return of(subject) instanceof KnownValue.SmallInteger && !areSmallIntegers(items)
                ? UNKNOWN
                : decidedBy(
                        true, items.stream().map(item -> equal(subject, item)).toList());
    }

    private KnownValue between(Expression subject, Expression low, Expression high) {
        if (of(subject).equals(NULL)) {
            return NULL;
        }
        return areSmallIntegers(List.of(low, high))
                ? decidedBy(
                        false,
                        List.of(
                                compared(subject, low, order -> order >= 0),
                                compared(subject, high, order -> order <= 0)))
                : UNKNOWN;
    }

    private boolean areSmallIntegers(List<Expression> expressions) {
        return expressions.stream()
                .allMatch(expression ->
                        Conditions.isConstant(expression) && of(expression) instanceof KnownValue.SmallInteger);
    }

    /** Only of a word, which no conversion changes, and a pattern that starts with other plain text. */
    private static KnownValue like(KnownValue subject, KnownValue pattern) {
        if (subject instanceof KnownValue.Text word
                && word.value().matches("\\p{L}+")
                && pattern instanceof KnownValue.Text wanted) {
            return word.value().startsWith(wanted.value().replaceFirst("(?s)[%_\\\\].*", ""))
                    ? UNKNOWN
                    : new KnownValue.Truth(false);
        }
        return subject.equals(NULL) ? NULL : UNKNOWN;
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
    private KnownValue equal(Expression one, Expression other) {
        KnownValue left = of(one);
        KnownValue right = of(other);
        if (left instanceof KnownValue.Text first && right instanceof KnownValue.Text second) {
            return first.equals(second) || !lettersOf(first).equals(lettersOf(second))
                    ? new KnownValue.Truth(first.equals(second))
                    : UNKNOWN;
        }
        return compared(left, right, hasWrittenNumber(one, other), order -> order == 0);
    }

    private static String lettersOf(KnownValue.Text text) {
        return text.value().replaceAll("[^\\p{L}]|(?<=\\d)[eET](?=[-+\\d])", "");
    }

    private KnownValue compared(Expression one, Expression other, IntPredicate order) {
        return compared(of(one), of(other), hasWrittenNumber(one, other), order);
    }

    private static KnownValue compared(KnownValue one, KnownValue other, boolean asNumbers, IntPredicate order) {
        if (one.equals(NULL) || other.equals(NULL)) {
            return NULL;
        }
        return asNumbers
                        && one instanceof KnownValue.SmallInteger left
                        && other instanceof KnownValue.SmallInteger right
                ? new KnownValue.Truth(order.test(Long.compare(left.value(), right.value())))
                : UNKNOWN;
    }

    /** A default such as that of {@code nvl(k, -1)} may have become a string. Beside a written number it is a number again. */
    private static boolean hasWrittenNumber(Expression one, Expression other) {
        return Conditions.isConstant(one) || Conditions.isConstant(other);
    }
}
