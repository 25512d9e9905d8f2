package dev.hivetune.rewrite.build;

import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** An expression of a rewrite. */
public sealed interface NewExpression
        permits NewColumn,
                NewExpression.Kept,
                NewExpression.KeptName,
                NewExpression.StoredName,
                NewExpression.Qualified,
                NewExpression.Word,
                NewExpression.WholeNumber,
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

    enum Word implements NewExpression {
        NULL,
        STAR,
        GROUPING_ID
    }

    record WholeNumber(long value) implements NewExpression {}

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

    record Operation(Sign sign, List<NewExpression> operands) implements NewExpression {}

    /** From the loosest to the tightest. */
    enum Sign {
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

    static NewExpression number(long value) {
        return new WholeNumber(value);
    }

    static NewExpression call(String function, NewExpression... arguments) {
        return new Call(function, false, List.of(arguments));
    }

    static NewExpression allOf(List<NewExpression> conditions) {
        return conditions.size() == 1 ? conditions.get(0) : new Operation(Sign.AND, conditions);
    }

    static NewExpression anyOf(List<NewExpression> conditions) {
        return conditions.size() == 1 ? conditions.get(0) : new Operation(Sign.OR, conditions);
    }

    default NewExpression apply(Sign sign, NewExpression... others) {
        return new Operation(
                sign, Stream.concat(Stream.of(this), Arrays.stream(others)).toList());
    }

    /** This value where all the conditions hold, and NULL elsewhere. */
    default NewExpression onlyIf(List<NewExpression> conditions) {
        return conditions.isEmpty() ? this : call("if", allOf(conditions), this, Word.NULL);
    }
}
