package dev.hivetune.plan.reading;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Reference;
import dev.hivetune.syntax.tree.Expression;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Follows a column down through the subqueries that hand it on unchanged. */
public record Lineage(Bindings bindings) {
    /** The column itself, then each that it is a copy of. The chain ends at a union of several. */
    public List<Column> chain(Column column) {
        List<Column> chain = new ArrayList<>();
        for (Optional<Column> next = Optional.of(column); next.isPresent(); next = bindings.copiedFrom(next.get())) {
            chain.add(next.get());
        }
        return chain;
    }

    /** The end of its chain. */
    public Column root(Column column) {
        List<Column> chain = chain(column);
        return chain.get(chain.size() - 1);
    }

    /** Empty if the expression is not a column's name. */
    public Optional<Column> root(Expression expression) {
        return bindings.column(expression).map(this::root);
    }

    /** The expression that computes a column's values, or the expression itself if there is none or it is no column. */
    public Expression definition(Expression expression) {
        return root(expression).flatMap(Column::definition).orElse(expression).withoutParentheses();
    }

    public boolean isSame(Expression one, Expression other) {
        return (root(one).isPresent() && root(one).equals(root(other)))
                || bindings.canonical(definition(one)).equals(bindings.canonical(definition(other)));
    }

    /** Every column that an expression's value is made from, down to the stored ones. */
    public Set<Column> ingredients(Expression expression) {
        return ingredients(
                bindings.referencesIn(expression).map(Reference::column).toList());
    }

    /** Some columns, and all that they are made from. */
    public Set<Column> ingredients(List<Column> columns) {
        return reachableFrom(
                columns, expression -> bindings.referencesIn(expression).map(Reference::column));
    }

    /** Some expressions, then those that compute the columns which they read, down to the stored ones. */
    public Stream<Expression> withDefinitions(List<Expression> expressions) {
        List<Column> read = expressions.stream()
                .flatMap(bindings::referencesIn)
                .map(Reference::column)
                .toList();
        return Stream.concat(
                expressions.stream(), ingredients(read).stream().flatMap(column -> column.definition().stream()));
    }

    /** A column, and all that it is a copy of. Unlike its chain, they go on through unions. */
    public Set<Column> originals(Column column) {
        return reachableFrom(List.of(column), expression -> bindings.column(expression).stream());
    }

    /** Some columns and all below them. {@code inputsOf} says which columns to follow from a computed one. */
    public static Set<Column> reachableFrom(List<Column> columns, Function<Expression, Stream<Column>> inputsOf) {
        Set<Column> found = new HashSet<>();
        Deque<Column> pending = new ArrayDeque<>(columns);
        while (!pending.isEmpty()) {
            Column next = pending.pop();
            if (found.add(next)) {
                if (next.origin() instanceof Origin.Passed passed) {
                    pending.addAll(passed.from());
                } else if (next.origin() instanceof Origin.Computed computed) {
                    inputsOf.apply(computed.expression()).forEach(pending::add);
                }
            }
        }
        return found;
    }
}
