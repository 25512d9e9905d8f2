package dev.hivetune.plan.properties;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Branches;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the columns that a statement takes apart as arrays, maps or structs, which needs no DDL. */
final class ComplexColumns {
    private static final Pattern OF_COLLECTIONS = Pattern.compile(
            "size|cardinality|(pos)?explode.*|inline.*|array_.*|arrays_.*|map_.*|sort_array.*|element_at|to_json|flatten|slice|transform.*|filter|exists");

    private ComplexColumns() {}

    /** With all that they are copies of, and all that a choice among values takes them from. */
    static Set<Column> in(BoundStatement statement) {
        Bindings bindings = statement.bindings();
        Deque<Column> pending = new ArrayDeque<>();
        for (Relation relation : statement.relations()) {
            Expression.withDescendants(relation.expressions()).stream()
                    .filter(part -> bindings.reference(part).isEmpty() && takesApart(part))
                    .forEach(part -> pending.addAll(passedBy(part.children().get(0), bindings)));
        }
        Set<Column> found = new HashSet<>();
        while (!pending.isEmpty()) {
            Column next = pending.pop();
            if (found.add(next) && next.origin() instanceof Origin.Passed passed) {
                pending.addAll(passed.from());
            } else if (next.origin() instanceof Origin.Computed computed) {
                passedBy(computed.expression(), bindings).stream()
                        .filter(column -> !found.contains(column))
                        .forEach(pending::add);
            }
        }
        return found;
    }

    private static boolean takesApart(Expression expression) {
        return expression instanceof Expression.Field
                || (expression instanceof Expression.Operation operation && operation.operator() == Operator.INDEX)
                || (expression instanceof Expression.Call call
                        && !call.arguments().isEmpty()
                        && OF_COLLECTIONS.matcher(call.name()).matches());
    }

    private static List<Column> passedBy(Expression value, Bindings bindings) {
        List<Expression> choices = value.withoutParentheses() instanceof Expression.Call call && call.isCoalesce()
                ? call.arguments()
                : Branches.of(value);
        return Stream.concat(
                        bindings.column(value).stream(),
                        choices.stream().flatMap(choice -> passedBy(choice, bindings).stream()))
                .toList();
    }
}
