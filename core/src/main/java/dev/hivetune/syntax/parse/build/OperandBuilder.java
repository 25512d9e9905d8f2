package dev.hivetune.syntax.parse.build;

import static dev.hivetune.syntax.parse.build.Spans.span;
import static dev.hivetune.syntax.parse.build.Terminals.each;
import static dev.hivetune.syntax.parse.build.Terminals.optional;

import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.grammar.HiveQlLexer;
import dev.hivetune.syntax.grammar.HiveQlParser.BareIntervalContext;
import dev.hivetune.syntax.grammar.HiveQlParser.CaseContext;
import dev.hivetune.syntax.grammar.HiveQlParser.CastContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ColumnContext;
import dev.hivetune.syntax.grammar.HiveQlParser.CompoundIntervalContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ConstantContext;
import dev.hivetune.syntax.grammar.HiveQlParser.EncodedTextContext;
import dev.hivetune.syntax.grammar.HiveQlParser.IntervalContext;
import dev.hivetune.syntax.grammar.HiveQlParser.IntervalUnitContext;
import dev.hivetune.syntax.grammar.HiveQlParser.NumberContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ParenthesizedContext;
import dev.hivetune.syntax.grammar.HiveQlParser.PlaceholderContext;
import dev.hivetune.syntax.grammar.HiveQlParser.PrimaryContext;
import dev.hivetune.syntax.grammar.HiveQlParser.QueryContext;
import dev.hivetune.syntax.grammar.HiveQlParser.SubqueryContext;
import dev.hivetune.syntax.grammar.HiveQlParser.TextContext;
import dev.hivetune.syntax.grammar.HiveQlParser.TextIntervalContext;
import dev.hivetune.syntax.grammar.HiveQlParser.TypedTextContext;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Expression.Literal;
import dev.hivetune.syntax.tree.Expression.Operation;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Query;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Builds what operators stand between: literals, names, casts, CASE and whatever is in parentheses. */
final class OperandBuilder {
    private final Terminals terminals;
    private final ExpressionBuilder expressions;
    private final Function<QueryContext, Query> queries;

    OperandBuilder(Terminals terminals, ExpressionBuilder expressions, Function<QueryContext, Query> queries) {
        this.terminals = terminals;
        this.expressions = expressions;
        this.queries = queries;
    }

    Expression primary(PrimaryContext context) {
        Span span = span(context);
        if (context instanceof ColumnContext column) {
            return new Expression.Identifier(terminals.name(column.identifier()));
        }
        if (context instanceof ParenthesizedContext parenthesized) {
            List<Expression> items = each(parenthesized.expression(), expressions::expression);
            return items.size() == 1
                    ? new Expression.Parenthesized(span, items.get(0))
                    : new Operation(span, Operator.ROW, items);
        }
        if (context instanceof CaseContext choice) {
            return choice(choice);
        }
        if (context instanceof CastContext cast && cast.TRY_CAST() != null) {
            terminals.notes().sparkOnly(span(cast.getStart()), "TRY_CAST", "Hive's CAST gives NULL by itself");
            Expression type = new Literal(
                    span(cast.type()),
                    Literal.Kind.STRING,
                    terminals.type(cast.type()).text());
            return CallBuilder.implied(span, "try_cast", List.of(expressions.expression(cast.expression()), type));
        }
        if (context instanceof CompoundIntervalContext interval) {
            terminals.notes().sparkOnly(span, "an interval of several units", "in Hive, add one interval to another");
            Expression text = new Literal(
                    span, Literal.Kind.STRING, String.join(" ", each(interval.children, part -> part.getText())));
            return CallBuilder.implied(span, "make_interval", List.of(text));
        }
        if (context instanceof TextIntervalContext interval) {
            terminals
                    .notes()
                    .sparkOnly(span, "an interval with its unit in the string", "Hive wants the unit after it");
            return CallBuilder.implied(span, "make_interval", List.of(terminals.constant(interval.getStop())));
        }
        if (context instanceof CastContext cast) {
            return new Expression.Cast(
                    span,
                    expressions.expression(cast.expression()),
                    terminals.type(cast.type()),
                    optional(cast.string(), terminals::string));
        }
        if (context instanceof SubqueryContext subquery) {
            return new Expression.ScalarSubquery(span, queries.apply(subquery.query()));
        }
        if (context instanceof IntervalContext interval) {
            Expression amount = interval.expression() != null
                    ? expressions.expression(interval.expression())
                    : terminals.constant(((TerminalNode) interval.getChild(1)).getSymbol());
            return new Expression.Interval(span, amount, unit(interval.intervalUnit()));
        }
        if (context instanceof BareIntervalContext interval) {
            TerminalNode amount = interval.NUMBER() != null ? interval.NUMBER() : interval.STRING();
            return new Expression.Interval(span, terminals.constant(amount.getSymbol()), unit(interval.intervalUnit()));
        }
        return literal(context).orElseGet(() -> expressions.calls().anyCall(context));
    }

    private Optional<Expression> literal(PrimaryContext context) {
        Span span = span(context);
        if (context instanceof NumberContext number && number.DOT() != null) {
            terminals.notes().sparkOnly(span, "a number that starts with a point", "Hive needs a 0 before it");
            return Optional.of(new Literal(span, Literal.Kind.NUMBER, "0." + terminals.text(number.getStop())));
        }
        if (context instanceof NumberContext || context instanceof PlaceholderContext) {
            return Optional.of(terminals.constant(context.getStart()));
        }
        if (context instanceof TextContext text) {
            return Optional.of(new Literal(span, Literal.Kind.STRING, terminals.string(text.string())));
        }
        if (context instanceof EncodedTextContext text) {
            return Optional.of(new Literal(span, Literal.Kind.STRING, decoded(text)));
        }
        if (context instanceof TypedTextContext typed) {
            Literal.Kind kind = Literal.Kind.valueOf(typed.kind.getText().toUpperCase(Locale.ROOT));
            return Optional.of(new Literal(span, kind, StringLiterals.value(terminals.text(typed.getStop()))));
        }
        if (context instanceof ConstantContext constant) {
            Literal.Kind kind = constant.NULL() != null ? Literal.Kind.NULL : Literal.Kind.BOOLEAN;
            return Optional.of(new Literal(span, kind, terminals.name(constant).key()));
        }
        return Optional.empty();
    }

    /** {@code _UTF-8 0xE4B8AD}, or {@code _UTF-8 '…'}. */
    private String decoded(EncodedTextContext context) {
        String text = terminals.text(context.getStop());
        try {
            Charset charset = Charset.forName(terminals.text(context.getStart()).substring(1));
            byte[] bytes = context.STRING() != null
                    ? StringLiterals.value(text).getBytes(StandardCharsets.UTF_8)
                    : HexFormat.of().parseHex(text.replaceFirst("^0[xX]", ""));
            return new String(bytes, charset);
        } catch (IllegalArgumentException e) {
            throw new SyntaxException(span(context), "a name that starts with _ needs backticks");
        }
    }

    private Expression choice(CaseContext context) {
        List<Expression.Case.When> branches = IntStream.range(0, context.when.size())
                .mapToObj(i -> new Expression.Case.When(
                        expressions.expression(context.when.get(i)), expressions.expression(context.then.get(i))))
                .toList();
        return new Expression.Case(
                span(context),
                optional(context.operand, expressions::expression),
                branches,
                optional(context.otherwise, expressions::expression));
    }

    static Expression.Interval.Unit unit(IntervalUnitContext context) {
        String first = HiveQlLexer.VOCABULARY.getSymbolicName(context.getStart().getType());
        String last = HiveQlLexer.VOCABULARY.getSymbolicName(context.getStop().getType());
        return Expression.Interval.Unit.valueOf(context.TO() == null ? first : first + "_TO_" + last);
    }
}
