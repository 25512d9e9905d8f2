package dev.hivetune.rewrite.build;

import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** An expression of a rewrite. */
public sealed interface NewExpression
        permits NewColumn,
                NewExpression.Kept,
                NewExpression.KeptName,
                NewExpression.StoredName,
                NewExpression.Qualified,
                NewExpression.Keyword,
                NewExpression.IntegerValue,
                NewExpression.Text,
                NewExpression.Call,
                NewExpression.Filtered,
                NewExpression.Windowed,
                NewExpression.Cast,
                NewExpression.Case,
                NewExpression.Operation {

    /** The user's own text, perhaps with some parts of it replaced. */
    record Kept(Expression syntax, Map<Span, NewExpression> replaced) implements NewExpression {}

    record KeptName(Name name) implements NewExpression {}

    /** A column's name as the catalog has it. */
    record StoredName(String name) implements NewExpression {}

    record Qualified(Name table, NewExpression column) implements NewExpression {}

    enum Keyword implements NewExpression {
        NULL,
        STAR,
        GROUPING_ID
    }

    record IntegerValue(long value) implements NewExpression {}

    /** A string literal with this value. */
    record Text(String value) implements NewExpression {}

    record Call(String function, boolean distinct, List<NewExpression> arguments) implements NewExpression {}

    /** An aggregate with Spark's FILTER clause. */
    record Filtered(NewExpression aggregate, NewExpression condition) implements NewExpression {}

    /** A call over the rows of a partition: all of them, unless they have an order. */
    record Windowed(NewExpression call, List<NewExpression> partition, Optional<NewExpression> order)
            implements NewExpression {}

    record Cast(NewExpression operand, String type) implements NewExpression {}

    record Case(List<When> branches, Optional<NewExpression> otherwise) implements NewExpression {
        public record When(NewExpression condition, NewExpression result) {}
    }

    record Operation(NewOperator operator, List<NewExpression> operands) implements NewExpression {}

    /** From the loosest to the tightest. */
    enum NewOperator {
        OR,
        AND,
        EQUAL,
        GREATER,
        /** The subject, then the list. */
        IN,
        IS_NULL,
        IS_NOT_NULL,
        DIVIDE,
        MODULO
    }

    static NewExpression kept(Expression syntax) {
        return new Kept(syntax, Map.of());
    }

    /** An expression with other values for some of its parts. The outermost part that has one wins. */
    static NewExpression replacing(Expression expression, Function<Expression, Optional<NewExpression>> values) {
        return values.apply(expression.withoutParentheses()).orElseGet(() -> {
            Map<Span, NewExpression> replaced = new HashMap<>();
            Deque<Expression> pending =
                    new ArrayDeque<>(expression.withoutParentheses().writtenChildren());
            while (!pending.isEmpty()) {
                Expression part = pending.pop().withoutParentheses();
                values.apply(part)
                        .ifPresentOrElse(
                                value -> replaced.put(part.span(), value),
                                () -> pending.addAll(part.writtenChildren()));
            }
            return new Kept(expression, replaced);
        });
    }

    static NewExpression number(long value) {
        return new IntegerValue(value);
    }

    static NewExpression call(String function, NewExpression... arguments) {
        return new Call(function, false, List.of(arguments));
    }

    static NewExpression allOf(List<NewExpression> conditions) {
        return conditions.size() == 1 ? conditions.get(0) : new Operation(NewOperator.AND, conditions);
    }

    static NewExpression anyOf(List<NewExpression> conditions) {
        return conditions.size() == 1 ? conditions.get(0) : new Operation(NewOperator.OR, conditions);
    }

    default NewExpression apply(NewOperator operator, NewExpression... others) {
        return new Operation(
                operator, Stream.concat(Stream.of(this), Arrays.stream(others)).toList());
    }

    /** This value where all the conditions hold, and NULL elsewhere. */
    default NewExpression onlyIf(List<NewExpression> conditions) {
        return conditions.isEmpty() ? this : call("if", allOf(conditions), this, Keyword.NULL);
    }
}
