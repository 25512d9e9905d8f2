package dev.hivetune.plan.typed;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.plan.Refusal;
import dev.hivetune.plan.typed.AggregateOperation.Kind;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Window;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The window functions of one block, collected as its clauses are typed. */
final class Windowing {

    private final Typing typing;
    private final List<Select.NamedWindow> named;
    private final Map<WindowCall, Slot> calls = new LinkedHashMap<>();
    private final Deque<Window> enclosing = new ArrayDeque<>();

    Windowing(Typing typing, List<Select.NamedWindow> named) {
        this.typing = typing;
        this.named = named;
    }

    /** LEAD or LAG. Inside another window function's arguments they need no window, and take that one's. */
    static boolean isOffset(Expression.Call call) {
        return call.name().equals("lead") || call.name().equals("lag");
    }

    Term type(Expression.Call call, ExpressionTyper typer) {
        Window window = call.over()
                .map(written -> completed(written, 0))
                .or(() -> Optional.ofNullable(enclosing.peek()))
                .orElseThrow(() -> new Refusal(call.span(), call.name() + " needs OVER"));
        List<Term> partitionBy = window.partitionBy().stream().map(typer::type).toList();
        List<OrderKey> orderBy = window.orderBy().stream()
                .map(key -> typing.orderKey(key, typer.type(key.expression())))
                .toList();
        enclosing.push(window);
        Optional<AggregateOperation> positional = positional(call, typer);
        Function<AggregateOperation, Term> framed =
                function -> framed(new WindowCall(function, partitionBy, orderBy, Optional.empty()), window);
        Term result;
        if (positional.isPresent()) {
            result = slotFor(new WindowCall(positional.get(), partitionBy, orderBy, Optional.empty()));
        } else if (call.name().equals("first_value") || call.name().equals("last_value")) {
            result = framed.apply(edge(call, typer.arguments(call)));
        } else {
            result = new Aggregates(typing, framed).of(call, typer);
        }
        enclosing.pop();
        return result;
    }

    /** A call that reads another's result goes in a later step. */
    Step applied(Step input) {
        Step step = input;
        Map<Slot, WindowCall> layer = new LinkedHashMap<>();
        for (Map.Entry<WindowCall, Slot> call : calls.entrySet()) {
            if (call.getKey().terms().flatMap(Term::slots).anyMatch(layer::containsKey)) {
                step = new Step.Windows(step, layer);
                layer = new LinkedHashMap<>();
            }
            layer.put(call.getValue(), call.getKey());
        }
        return layer.isEmpty() ? step : new Step.Windows(step, layer);
    }

    private Term framed(WindowCall call, Window window) {
        Frames frames = new Frames(window, call.orderBy());
        Term usual = slotFor(call.with(frames.usual()));
        return frames.ofNullKey(typing.nullsAreGreatest())
                .map(frame -> typing.functions()
                        .call(
                                "if",
                                typing.functions()
                                        .call("isnull", call.orderBy().get(0).term()),
                                slotFor(call.with(frame)),
                                usual))
                .orElse(usual);
    }

    private Slot slotFor(WindowCall call) {
        AggregateOperation function = call.function();
        return calls.computeIfAbsent(
                call, added -> typing.slot(function.kind().name().toLowerCase(Locale.ROOT), function.type()));
    }

    /** The functions that go by a row's place in its partition, and have no frame. */
    private Optional<AggregateOperation> positional(Expression.Call call, ExpressionTyper typer) {
        Function<HiveType, Optional<AggregateOperation>> ranking = type ->
                Optional.of(AggregateOperation.of(Kind.valueOf(call.name().toUpperCase(Locale.ROOT)), type));
        return switch (call.name()) {
            case "row_number", "rank", "dense_rank" -> ranking.apply(HiveType.INT);
            case "percent_rank", "cume_dist" -> ranking.apply(HiveType.DOUBLE);
            case "ntile" -> {
                List<Term> arguments = arguments(call, typer.arguments(call), 1);
                yield Optional.of(AggregateOperation.of(Kind.NTILE, HiveType.INT, atLeast(1, arguments.get(0), call)));
            }
            case "lead", "lag" -> Optional.of(offset(call, arguments(call, typer.arguments(call), 3)));
            default -> Optional.empty();
        };
    }

    private AggregateOperation offset(Expression.Call call, List<Term> arguments) {
        if (call.ignoreNulls()) {
            throw new Refusal(call.span(), call.name() + " does not take IGNORE NULLS");
        }
        Term value = arguments.get(0);
        Term distance = arguments.size() > 1 ? atLeast(0, arguments.get(1), call) : Term.Constant.of(1);
        Term otherwise =
                typing.functions().cast(arguments.size() > 2 ? arguments.get(2) : Term.Constant.NULL, value.type());
        return AggregateOperation.of(
                call.name().equals("lead") ? Kind.LEAD : Kind.LAG, value.type(), value, distance, otherwise);
    }

    private static AggregateOperation edge(Expression.Call call, List<Term> written) {
        List<Term> arguments = arguments(call, written, 2);
        boolean skipsNulls = call.ignoreNulls();
        if (arguments.size() == 2) {
            if (!(arguments.get(1) instanceof Term.Constant constant && constant.value() instanceof Boolean flag)) {
                throw new Refusal(call.span(), "the second argument of " + call.name() + " must be TRUE or FALSE");
            }
            skipsNulls = flag;
        }
        Kind first = skipsNulls ? Kind.FIRST_NOT_NULL : Kind.FIRST_VALUE;
        Kind last = skipsNulls ? Kind.LAST_NOT_NULL : Kind.LAST_VALUE;
        return AggregateOperation.of(
                call.name().equals("first_value") ? first : last,
                arguments.get(0).type(),
                arguments.get(0));
    }

    private static List<Term> arguments(Expression.Call call, List<Term> arguments, int most) {
        if (arguments.isEmpty() || arguments.size() > most) {
            throw new Refusal(call.span(), call.name() + " cannot take " + arguments.size() + " arguments");
        }
        return arguments;
    }

    private static Term atLeast(int least, Term term, Expression.Call call) {
        if (term instanceof Term.Constant constant && constant.value() instanceof Integer number && number >= least) {
            return term;
        }
        throw new Refusal(call.span(), call.name() + " needs a constant int of at least " + least);
    }

    /** With what it leaves out taken from the named window that it starts from. */
    private Window completed(Window window, int depth) {
        if (window.base().isEmpty()) {
            return window;
        }
        Name name = window.base().get();
        Window base = named.stream()
                .filter(definition -> definition.name().key().equals(name.key()) && depth <= named.size())
                .findFirst()
                .map(definition -> completed(definition.window(), depth + 1))
                .orElseThrow(() -> new Refusal(
                        name.span(), "the window " + name.key() + " is not defined, or is defined in terms of itself"));
        return new Window(
                window.span(),
                Optional.empty(),
                window.partitionBy().isEmpty() ? base.partitionBy() : window.partitionBy(),
                window.orderBy().isEmpty() ? base.orderBy() : window.orderBy(),
                window.frame().or(base::frame));
    }
}
