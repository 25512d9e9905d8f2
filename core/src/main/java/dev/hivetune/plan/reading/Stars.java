package dev.hivetune.plan.reading;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the stars that stand for columns, which that of {@code count(*)} does not. */
public final class Stars {
    /** The columns of one table that a star stands for. */
    public record Range(Name table, List<Column> columns) {}

    private Stars() {}

    /** Of a star in a block's select list. Empty unless each of its columns can be written as {@code table.column}. */
    public static Optional<List<Range>> ranges(Expression.Star star, Relation.Block block) {
        Set<Column> shown = block.columns().known().stream()
                .flatMap(column ->
                        column.origin() instanceof Origin.Passed passed ? passed.from().stream() : Stream.empty())
                .collect(toSet());
        List<Range> ranges = new ArrayList<>();
        for (Relation part : FromClause.parts(block)) {
            if (hidesNames(part)) {
                return Optional.empty();
            }
            List<Column> own =
                    FromClause.ownColumns(part).stream().filter(shown::contains).toList();
            FromClause.qualifier(part)
                    .filter(table -> !own.isEmpty()
                            && star.table().map(Name::key).orElse(table.key()).equals(table.key()))
                    .ifPresent(table -> ranges.add(new Range(table, own)));
        }
        return block.columns().isOpen() || ranges.isEmpty() ? Optional.empty() : Optional.of(ranges);
    }

    /** USING shows one column for two, and a subquery's repeated column has no name to call it by. */
    private static boolean hidesNames(Relation part) {
        return (part instanceof Relation.Join join && !join.syntax().using().isEmpty())
                || (part instanceof Relation.Nested nested && nested.columns().hasRepeats());
    }

    /** Whether it has one anywhere but as an item of its select list, as in {@code hash(*)}. */
    public static boolean inCalls(Select select) {
        return Stream.concat(
                        select.resultExpressions().stream(), select.where().map(Select.Condition::expression).stream())
                .anyMatch(expression -> !(expression instanceof Expression.Star) && in(expression));
    }

    public static boolean in(Select select) {
        return select.resultExpressions().stream().anyMatch(Stars::in)
                || select.where().filter(where -> in(where.expression())).isPresent();
    }

    private static boolean in(Expression expression) {
        boolean countsRows =
                expression instanceof Expression.Call call && call.name().equals("count") && !call.distinct();
        for (Expression child : expression.children()) {
            if (!(countsRows && child instanceof Expression.Star) && in(child)) {
                return true;
            }
        }
        return expression instanceof Expression.Star;
    }
}
