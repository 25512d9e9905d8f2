package dev.hivetune.plan.typed;

import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import dev.hivetune.plan.Bindings;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** Repeatable stand-ins for what the embedded engine cannot or must not run: a user's functions, and Spark's own. */
record StandIns(Typing typing) {
    private static final int VALUES = 7;

    /** One digit or NULL, as a string, which passes for a number or a truth value too. Few values make for collisions. */
    Term scalar(String function, List<Term> arguments) {
        HiveFunctions functions = typing.functions();
        List<Term> hashed = Stream.concat(Stream.of(Term.Constant.of(function)), arguments.stream())
                .toList();
        Term digit = functions.call("pmod", functions.call("hash", hashed), Term.Constant.of(VALUES));
        Term sometimesNull = functions.call("nullif", digit, Term.Constant.of(VALUES - 1));
        Term text = functions.cast(sometimesNull, HiveType.STRING);
        return function.equals("in_file") ? functions.cast(text, HiveType.BOOLEAN) : text;
    }

    /** A value that changes with the lambda's text, and with each column that it reads from its row. */
    Term lambda(Expression.Lambda lambda, ExpressionTyper typer) {
        Bindings bindings = typing.bindings();
        List<String> parameters = Name.keys(lambda.parameters());
        List<Term> inputs = new ArrayList<>();
        List<String> shape = new ArrayList<>(parameters);
        Deque<Expression> pending = new ArrayDeque<>(List.of(lambda.body()));
        while (!pending.isEmpty()) {
            Expression part = pending.pop().withoutParentheses();
            if (bindings.reference(part).isPresent()
                    || part instanceof Expression.Subquery
                    || typing.catalog().functions().isGroupAggregate(part)) {
                inputs.add(typer.type(part));
                shape.add("input");
            } else {
                shape.add(
                        part instanceof Expression.Identifier parameter
                                ? parameter.name().key()
                                : part instanceof Expression.Lambda inner
                                        ? Name.keys(inner.parameters()).toString()
                                        : bindings.canonical(part).form());
                part.children().forEach(pending::push);
            }
        }
        return scalar(String.join(" ", shape), inputs);
    }
}
