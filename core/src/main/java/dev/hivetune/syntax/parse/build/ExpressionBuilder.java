package dev.hivetune.syntax.parse.build;

import static dev.hivetune.syntax.parse.build.Spans.span;
import static dev.hivetune.syntax.parse.build.Terminals.each;
import static dev.hivetune.syntax.parse.build.Terminals.optional;

import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.grammar.HiveQlLexer;
import dev.hivetune.syntax.grammar.HiveQlParser.ArgumentContext;
import dev.hivetune.syntax.grammar.HiveQlParser.AtomContext;
import dev.hivetune.syntax.grammar.HiveQlParser.BetweenContext;
import dev.hivetune.syntax.grammar.HiveQlParser.BinaryContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ColonCastContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ComparisonContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ComparisonStepContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ConjunctionContext;
import dev.hivetune.syntax.grammar.HiveQlParser.EqualityStepContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ExpressionContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ExpressionsContext;
import dev.hivetune.syntax.grammar.HiveQlParser.FieldContext;
import dev.hivetune.syntax.grammar.HiveQlParser.InContext;
import dev.hivetune.syntax.grammar.HiveQlParser.IndexContext;
import dev.hivetune.syntax.grammar.HiveQlParser.LambdaContext;
import dev.hivetune.syntax.grammar.HiveQlParser.LikeListContext;
import dev.hivetune.syntax.grammar.HiveQlParser.MatchContext;
import dev.hivetune.syntax.grammar.HiveQlParser.NegationContext;
import dev.hivetune.syntax.grammar.HiveQlParser.NotContext;
import dev.hivetune.syntax.grammar.HiveQlParser.OrderContext;
import dev.hivetune.syntax.grammar.HiveQlParser.QuantifiedContext;
import dev.hivetune.syntax.grammar.HiveQlParser.QueryContext;
import dev.hivetune.syntax.grammar.HiveQlParser.SortKeyContext;
import dev.hivetune.syntax.grammar.HiveQlParser.SortKeysContext;
import dev.hivetune.syntax.grammar.HiveQlParser.StarContext;
import dev.hivetune.syntax.grammar.HiveQlParser.UnaryContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ValueContext;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Expression.Operation;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds the tree's expressions from the grammar's. */
final class ExpressionBuilder {
    private final Terminals terminals;
    private final Function<QueryContext, Query> queries;
    private final CallBuilder calls;
    private final OperandBuilder primaries;

    ExpressionBuilder(Terminals terminals, Function<QueryContext, Query> queries) {
        this.terminals = terminals;
        this.queries = queries;
        this.calls = new CallBuilder(terminals, this);
        this.primaries = new OperandBuilder(terminals, this, queries);
    }

    CallBuilder calls() {
        return calls;
    }

    Expression expression(ExpressionContext context) {
        return context.built;
    }

    Expression disjunction(ExpressionContext context) {
        return chain(context, Operator.OR, each(context.conjunction(), this::conjunction));
    }

    /** A list of keys. Hive reads {@code BY (a, b)} as two keys, not as one struct. */
    List<Expression> keys(@Nullable ExpressionsContext context) {
        List<Expression> keys = context == null ? List.of() : each(context.expression(), this::expression);
        return keys.size() == 1 ? unpacked(keys.get(0)) : keys;
    }

    static List<Expression> unpacked(Expression expression) {
        return expression instanceof Operation row && row.operator() == Operator.ROW
                ? row.operands()
                : List.of(expression);
    }

    List<SortKey> sortKeys(@Nullable SortKeysContext context) {
        List<SortKey> keys = context == null ? List.of() : each(context.sortKey(), this::sortKey);
        if (keys.size() == 1
                && !keys.get(0).descending()
                && keys.get(0).nullsFirst().isEmpty()) {
            return each(unpacked(keys.get(0).expression()), key -> new SortKey(key, false, Optional.empty()));
        }
        return keys;
    }

    SortKey sortKey(SortKeyContext context) {
        Optional<Boolean> nullsFirst = optional(context.NULLS(), nulls -> context.FIRST() != null);
        return new SortKey(expression(context.expression()), context.DESC() != null, nullsFirst);
    }

    Expression argument(ArgumentContext context) {
        LambdaContext lambda = context.lambda();
        if (lambda != null) {
            terminals
                    .notes()
                    .sparkOnly(
                            span(lambda.ARROW().getSymbol()),
                            "a lambda",
                            "in Hive, explode the array in a LATERAL VIEW");
            return new Expression.Lambda(
                    span(lambda), each(lambda.identifier(), terminals::name), expression(lambda.expression()));
        }
        return context.star() != null ? star(context.star()) : expression(context.expression());
    }

    Expression star(StarContext context) {
        ParserRuleContext table = context.anyName() != null ? context.anyName() : context.identifier();
        return new Expression.Star(span(context), optional(table, terminals::name));
    }

    private Expression conjunction(ConjunctionContext context) {
        return chain(context, Operator.AND, each(context.negation(), negation -> negation.built));
    }

    private static Expression chain(ParserRuleContext context, Operator operator, List<Expression> operands) {
        return operands.size() == 1 ? operands.get(0) : new Operation(span(context), operator, operands);
    }

    Expression negation(NegationContext context) {
        Expression built = comparison(context.comparison());
        for (EqualityStepContext step : context.equalityStep()) {
            built = equality(built, step);
        }
        List<NotContext> nots = context.not();
        for (int i = nots.size() - 1; i >= 0; i--) {
            built = new Operation(span(nots.get(i)).through(built.span()), Operator.NOT, List.of(built));
        }
        return built;
    }

    private Expression equality(Expression left, EqualityStepContext step) {
        Span span = left.span().through(span(step));
        if (step.quantified() != null) {
            return quantified(span, left, operator(step.operator), step.quantified());
        }
        if (step.operator != null) {
            return new Operation(span, operator(step.operator), List.of(left, comparison(step.comparison())));
        }
        if (step.truth != null) {
            return negatedIf(step.not() != null, new Operation(span, operator(step.truth), List.of(left)));
        }
        Expression same = new Operation(span, Operator.NULL_SAFE_EQUAL, List.of(left, comparison(step.comparison())));
        return negatedIf(step.not() == null, same);
    }

    private Expression comparison(ComparisonContext context) {
        if (context.query() != null) {
            return new Expression.Exists(span(context), queries.apply(context.query()));
        }
        Expression subject = value(context.value());
        ComparisonStepContext step = context.comparisonStep();
        if (step == null) {
            return subject;
        }
        return negatedIf(step.getChild(0) instanceof NotContext, compared(span(context), subject, step));
    }

    private Expression compared(Span span, Expression subject, ComparisonStepContext step) {
        if (step instanceof OrderContext order && order.quantified() != null) {
            return quantified(span, subject, operator(order.operator), order.quantified());
        }
        if (step instanceof InContext in && in.query() != null) {
            return new Expression.Quantified(span, subject, Operator.EQUAL, false, queries.apply(in.query()));
        }
        List<Expression> operands = new ArrayList<>(List.of(subject));
        operands.addAll(each(step.getRuleContexts(ValueContext.class), this::value));
        for (ExpressionsContext list : step.getRuleContexts(ExpressionsContext.class)) {
            operands.addAll(each(list.expression(), this::expression));
        }
        if (step instanceof MatchContext match && (match.ILIKE() != null || match.escape != null)) {
            if (match.escape != null) {
                terminals
                        .notes()
                        .sparkOnly(span(match.ESCAPE().getSymbol()), "ESCAPE", "Hive escapes with a backslash");
                operands.add(terminals.constant(match.escape));
            } else {
                terminals.notes().sparkOnly(span(match.operator), "ILIKE", "in Hive, write lower(…) LIKE");
            }
            return CallBuilder.implied(
                    span, terminals.name(match.operator, span).key(), List.copyOf(operands));
        }
        return new Operation(span, operator(step), List.copyOf(operands));
    }

    private Expression quantified(Span span, Expression subject, Operator comparison, QuantifiedContext context) {
        return new Expression.Quantified(
                span, subject, comparison, context.ALL() != null, queries.apply(context.query()));
    }

    private static Expression negatedIf(boolean negated, Expression expression) {
        return negated ? new Operation(expression.span(), Operator.NOT, List.of(expression)) : expression;
    }

    Expression value(ValueContext context) {
        if (context instanceof AtomContext atom) {
            return primaries.primary(atom.primary());
        }
        Span span = span(context);
        if (context instanceof FieldContext field) {
            Name name = terminals.name(field.getStop(), span(field.getStop()));
            if (field.FROM() != null) {
                terminals.notes().sparkOnly(name.span(), "FROM as a name", "Hive needs backticks around it");
            }
            return new Expression.Field(span, value(field.value()), name);
        }
        if (context instanceof IndexContext index) {
            return new Operation(span, Operator.INDEX, List.of(value(index.value()), expression(index.expression())));
        }
        if (context instanceof ColonCastContext cast) {
            terminals
                    .notes()
                    .sparkOnly(span(cast.DOUBLE_COLON().getSymbol()), "a cast with ::", "Hive has CAST(… AS type)");
            return new Expression.Cast(span, value(cast.value()), terminals.type(cast.type()), Optional.empty());
        }
        if (context instanceof UnaryContext unary) {
            Operator operator =
                    switch (unary.operator.getType()) {
                        case HiveQlLexer.PLUS_SIGN -> Operator.POSITIVE;
                        case HiveQlLexer.MINUS_SIGN -> Operator.NEGATIVE;
                        default -> Operator.BIT_NOT;
                    };
            return new Operation(span, operator, List.of(value(unary.value())));
        }
        BinaryContext binary = (BinaryContext) context;
        Operation operation = new Operation(span, operator(binary.operator), each(binary.value(), this::value));
        if (groupsOtherwiseOnSpark(operation)) {
            terminals
                    .notes()
                    .differsOnSpark(
                            span(binary.operator),
                            "Spark gives ^ and || another precedence than Hive; add parentheses");
        }
        return operation;
    }

    /** On Spark, {@code ||} is on a level with {@code +}, and {@code ^} comes after all but {@code |}. */
    private static boolean groupsOtherwiseOnSpark(Operation operation) {
        Operator outer = operation.operator();
        boolean hasXor = operation.operands().stream().anyMatch(operand -> is(operand, Operator.BIT_XOR));
        Expression right = operation.operands().get(1);
        return (hasXor && outer != Operator.BIT_XOR && outer != Operator.BIT_OR)
                || (outer == Operator.CONCATENATE && (is(right, Operator.ADD) || is(right, Operator.SUBTRACT)));
    }

    private static boolean is(Expression expression, Operator operator) {
        return expression instanceof Operation operation && operation.operator() == operator;
    }

    private static Operator operator(ComparisonStepContext step) {
        if (step instanceof OrderContext order) {
            return operator(order.operator);
        }
        if (step instanceof MatchContext match) {
            return operator(match.operator);
        }
        if (step instanceof LikeListContext list) {
            return list.ALL() != null ? Operator.LIKE_ALL : Operator.LIKE_ANY;
        }
        return step instanceof BetweenContext ? Operator.BETWEEN : Operator.IN;
    }

    static Operator operator(Token token) {
        return switch (token.getType()) {
            case HiveQlLexer.EQUAL, HiveQlLexer.DOUBLE_EQUAL -> Operator.EQUAL;
            case HiveQlLexer.NOT_EQUAL, HiveQlLexer.BANG_EQUAL -> Operator.NOT_EQUAL;
            case HiveQlLexer.NULL_SAFE_EQUAL -> Operator.NULL_SAFE_EQUAL;
            case HiveQlLexer.LESS -> Operator.LESS;
            case HiveQlLexer.LESS_OR_EQUAL -> Operator.LESS_OR_EQUAL;
            case HiveQlLexer.GREATER -> Operator.GREATER;
            case HiveQlLexer.GREATER_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
            case HiveQlLexer.NULL, HiveQlLexer.UNKNOWN -> Operator.IS_NULL;
            case HiveQlLexer.TRUE -> Operator.IS_TRUE;
            case HiveQlLexer.FALSE -> Operator.IS_FALSE;
            case HiveQlLexer.LIKE -> Operator.LIKE;
            case HiveQlLexer.RLIKE, HiveQlLexer.REGEXP -> Operator.RLIKE;
            case HiveQlLexer.PLUS_SIGN -> Operator.ADD;
            case HiveQlLexer.MINUS_SIGN -> Operator.SUBTRACT;
            case HiveQlLexer.STAR_SIGN -> Operator.MULTIPLY;
            case HiveQlLexer.SLASH -> Operator.DIVIDE;
            case HiveQlLexer.DIV -> Operator.INTEGER_DIVIDE;
            case HiveQlLexer.PERCENT_SIGN -> Operator.MODULO;
            case HiveQlLexer.DOUBLE_PIPE -> Operator.CONCATENATE;
            case HiveQlLexer.AMPERSAND -> Operator.BIT_AND;
            case HiveQlLexer.PIPE -> Operator.BIT_OR;
            case HiveQlLexer.CARET -> Operator.BIT_XOR;
            default -> throw new IllegalArgumentException("not an operator: " + token.getText());
        };
    }
}
