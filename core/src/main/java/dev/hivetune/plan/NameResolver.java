package dev.hivetune.plan;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.Reference.Reach;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Binds the names in the expressions of one clause. */
final class NameResolver {
    private final Bindings bindings;
    private final Functions functions;
    private final Scope scope;

    /** Those of the lambdas around the expression at hand. They hide columns. */
    private final List<String> parameters = new ArrayList<>();

    private final Function<Query, Relation.Result> subqueries;

    NameResolver(Bindings bindings, Functions functions, Scope scope, Function<Query, Relation.Result> subqueries) {
        this.bindings = bindings;
        this.functions = functions;
        this.scope = scope;
        this.subqueries = subqueries;
    }

    /** For a clause that sees only the tables. */
    void resolve(Expression expression) {
        resolve(expression, Columns.closed(List.of()), name -> false);
    }

    /** For a clause such as ORDER BY, where the select list's names come first, except inside an aggregate. */
    void resolveAfter(Columns result, Expression expression) {
        resolve(expression, result, name -> true);
    }

    /** For HAVING, where a grouping key's name comes even before the select list's. */
    void resolveAfter(Columns result, List<Expression> keys, Expression expression) {
        Set<String> keyNames = keys.stream()
                .flatMap(key -> bindings.column(key).stream())
                .map(Column::name)
                .collect(toSet());
        resolve(expression, result, name -> !keyNames.contains(name));
    }

    /** {@code resultFirst} says of a name whether the result's column hides the tables'. */
    void resolve(Expression expression, Columns result, Predicate<String> resultFirst) {
        if (expression instanceof Expression.Lambda lambda) {
            int outer = parameters.size();
            parameters.addAll(Name.keys(lambda.parameters()));
            resolve(lambda.body(), result, resultFirst);
            parameters.subList(outer, parameters.size()).clear();
        } else if (expression instanceof Expression.Identifier identifier) {
            String name = identifier.name().key();
            if (parameters.contains(name)) {
                return;
            }
            List<Column> named = result.named(name);
            List<Reference> outputs = named.isEmpty() ? List.of() : List.of(toOutput(named.get(0)));
            List<Reference> found =
                    !outputs.isEmpty() && resultFirst.test(name) ? outputs : scope.find(Optional.empty(), name);
            record(identifier, Optional.empty(), name, found.isEmpty() ? outputs : found);
        } else if (expression instanceof Expression.Field field
                && tableOf(field).isPresent()) {
            String name = field.name().key();
            record(field, tableOf(field), name, scope.find(tableOf(field), name));
        } else if (expression instanceof Expression.Star star) {
            bindings.expand(star, scope.known(star.table().map(Name::key)));
        } else {
            bindings.addCompound(expression);
            Predicate<String> inside = functions.isGroupAggregate(expression) ? name -> false : resultFirst;
            for (Expression child : expression.children()) {
                resolve(child, result, inside);
            }
            if (expression instanceof Expression.Subquery subquery) {
                bindings.bind(subquery, subqueries.apply(subquery.query()));
            }
        }
    }

    /** Before a dot, a table's name wins over a struct column's. */
    private Optional<String> tableOf(Expression.Field field) {
        return field.base() instanceof Expression.Identifier base
                ? Optional.of(base.name().key()).filter(name -> !parameters.contains(name) && scope.hasTable(name))
                : Optional.empty();
    }

    /** An output that only repeats an input column under its own name is that column. */
    private Reference toOutput(Column output) {
        return bindings.copiedFrom(output)
                .filter(input -> input.name().equals(output.name()))
                .map(input -> new Reference(input, Reach.INPUT))
                .orElseGet(() -> new Reference(output, Reach.RESULT));
    }

    private void record(Expression expression, Optional<String> table, String name, List<Reference> found) {
        if (found.size() == 1) {
            bindings.bind(expression, found.get(0));
            return;
        }
        UnresolvedName unresolved = new UnresolvedName(
                found.isEmpty() ? UnresolvedName.Kind.UNKNOWN : UnresolvedName.Kind.AMBIGUOUS, table, name, scope);
        if (found.isEmpty() && Placeholders.occurIn(unresolved.toString())) {
            // The DDL cannot say which column the name will become.
            bindings.bind(expression, new Reference(scope.unnamed(unresolved.toString()), Reach.INPUT));
        } else {
            bindings.report(expression, unresolved);
        }
    }
}
