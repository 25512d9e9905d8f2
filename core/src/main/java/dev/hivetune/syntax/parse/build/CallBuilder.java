package dev.hivetune.syntax.parse.build;

import static dev.hivetune.syntax.parse.build.Spans.span;
import static dev.hivetune.syntax.parse.build.Terminals.each;
import static dev.hivetune.syntax.parse.build.Terminals.optional;

import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.grammar.HiveQlLexer;
import dev.hivetune.syntax.grammar.HiveQlParser.CallContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ClockContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ExpressionContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ExtractContext;
import dev.hivetune.syntax.grammar.HiveQlParser.FloorToContext;
import dev.hivetune.syntax.grammar.HiveQlParser.FrameBoundContext;
import dev.hivetune.syntax.grammar.HiveQlParser.FrameContext;
import dev.hivetune.syntax.grammar.HiveQlParser.FunctionContext;
import dev.hivetune.syntax.grammar.HiveQlParser.PrimaryContext;
import dev.hivetune.syntax.grammar.HiveQlParser.TrimFromContext;
import dev.hivetune.syntax.grammar.HiveQlParser.WindowContext;
import dev.hivetune.syntax.grammar.HiveQlParser.WindowPartitioningContext;
import dev.hivetune.syntax.grammar.HiveQlParser.WordedCallContext;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Expression.Call;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.SortKey;
import dev.hivetune.syntax.tree.Window;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;

/** Builds function calls, with their windows, and the calls that special syntax stands for. */
final class CallBuilder {
    private static final Set<String> TIME_UNITS =
            Set.of("year", "quarter", "month", "week", "day", "dow", "dayofweek", "hour", "minute", "second");

    private final Terminals terminals;
    private final ExpressionBuilder expressions;

    CallBuilder(Terminals terminals, ExpressionBuilder expressions) {
        this.terminals = terminals;
        this.expressions = expressions;
    }

    /** A call that the script implies without spelling the function's name. */
    static Call implied(Span span, String function, List<Expression> arguments) {
        Span start = Span.at(span.start());
        QualifiedName name = new QualifiedName(start, Optional.empty(), new Name(start, function));
        return new Call(span, name, false, arguments, List.of(), Optional.empty(), false, Optional.empty());
    }

    Call anyCall(PrimaryContext context) {
        if (context instanceof FunctionContext function) {
            return call(function.call());
        }
        if (context instanceof ExtractContext extract) {
            String unit = timeUnit(extract.anyName());
            String function =
                    switch (unit) {
                        case "week" -> "weekofyear";
                        case "dow" -> "dayofweek";
                        default -> unit;
                    };
            return implied(span(context), function, List.of(expressions.expression(extract.expression())));
        }
        if (context instanceof WordedCallContext call) {
            terminals
                    .notes()
                    .sparkOnly(
                            span(call.getStart()),
                            "a call with FROM, FOR or IN between its arguments",
                            "Hive has substr and locate, with commas");
            return implied(span(call), terminals.name(call).key(), each(call.value(), expressions::value));
        }
        if (context instanceof FloorToContext floor) {
            return implied(
                    span(context),
                    "floor_" + timeUnit(floor.anyName()),
                    List.of(expressions.expression(floor.expression())));
        }
        if (context instanceof TrimFromContext trim) {
            String function = trim.LEADING() != null ? "ltrim" : trim.TRAILING() != null ? "rtrim" : "trim";
            List<ExpressionContext> arguments =
                    trim.characters == null ? List.of(trim.subject) : List.of(trim.subject, trim.characters);
            return implied(span(context), function, each(arguments, expressions::expression));
        }
        return implied(span(context), terminals.name((ClockContext) context).key(), List.of());
    }

    Call call(CallContext context) {
        if (context.filter != null) {
            terminals
                    .notes()
                    .sparkOnly(
                            span(context.FILTER().getSymbol()),
                            "FILTER",
                            "in Hive, put CASE WHEN … THEN … END inside the aggregate");
        }
        Span nameSpan =
                new Span(span(context).start(), span(context.functionName()).end());
        return new Call(
                span(context),
                new QualifiedName(
                        nameSpan, optional(context.database, terminals::name), terminals.name(context.functionName())),
                context.DISTINCT() != null,
                each(context.argument(), expressions::argument),
                expressions.sortKeys(context.sortKeys()),
                optional(context.filter, expressions::expression),
                context.nullTreatment().stream().anyMatch(treatment -> treatment.IGNORE() != null),
                optional(context.window(), this::window));
    }

    Window window(WindowContext context) {
        if (context.identifier() != null) {
            return new Window(
                    span(context),
                    Optional.of(terminals.name(context.identifier())),
                    List.of(),
                    List.of(),
                    Optional.empty());
        }
        WindowPartitioningContext partitioning = context.windowPartitioning();
        List<Expression> partitionBy = expressions.keys(partitioning.expressions());
        List<SortKey> orderBy = partitioning.CLUSTER() != null
                ? each(partitionBy, key -> new SortKey(key, false, Optional.empty()))
                : expressions.sortKeys(partitioning.sortKeys());
        return new Window(
                span(context),
                optional(context.bareAlias(), terminals::name),
                partitionBy,
                orderBy,
                optional(context.frame(), this::frame));
    }

    private Window.Frame frame(FrameContext context) {
        List<Window.Bound> bounds = each(context.frameBound(), this::bound);
        Window.Bound end =
                bounds.size() == 2 ? bounds.get(1) : new Window.Bound(Window.Direction.CURRENT_ROW, Optional.empty());
        return new Window.Frame(context.ROWS() != null, bounds.get(0), end);
    }

    private Window.Bound bound(FrameBoundContext context) {
        Window.Direction direction =
                switch (context.getStop().getType()) {
                    case HiveQlLexer.PRECEDING -> Window.Direction.PRECEDING;
                    case HiveQlLexer.FOLLOWING -> Window.Direction.FOLLOWING;
                    default -> Window.Direction.CURRENT_ROW;
                };
        if (context.amount != null) {
            Span span = span(context.getStart()).through(span(context.intervalUnit()));
            terminals.notes().sparkOnly(span, "an interval in a window's frame", "Hive needs a number");
            return new Window.Bound(
                    direction,
                    Optional.of(new Expression.Interval(
                            span, terminals.constant(context.amount), OperandBuilder.unit(context.intervalUnit()))));
        }
        return new Window.Bound(direction, optional(context.count(), terminals::count));
    }

    private String timeUnit(ParserRuleContext context) {
        String unit = terminals.name(context).key().replaceFirst("s$", "");
        if (!TIME_UNITS.contains(unit)) {
            throw new SyntaxException(span(context), terminals.name(context).text() + " is not a unit of time");
        }
        return unit;
    }
}
