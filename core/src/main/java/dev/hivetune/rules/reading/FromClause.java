package dev.hivetune.rules.reading;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The parts of one FROM clause, without what is inside its subqueries. */
public final class FromClause {
    private FromClause() {}

    public static List<Relation> parts(Relation.Block block) {
        return block.from().map(FromClause::parts).orElse(List.of());
    }

    public static List<Relation> parts(Relation relation) {
        List<Relation> found = new ArrayList<>(List.of(relation));
        for (int i = 0; i < found.size(); i++) {
            if (found.get(i) instanceof Relation.Join join) {
                found.addAll(List.of(join.left(), join.right()));
            } else if (found.get(i) instanceof Relation.Lateral lateral) {
                found.add(lateral.input());
            }
        }
        return found;
    }

    public static List<Relation.Join> joins(Relation.Block block) {
        return parts(block).stream()
                .filter(Relation.Join.class::isInstance)
                .map(Relation.Join.class::cast)
                .toList();
    }

    /** Tells the names that surely mean a column of one side of a join. */
    public static Predicate<Expression> columnsOf(Relation side, Bindings bindings) {
        List<Relation> parts = parts(side);
        Set<String> aliases = parts.stream()
                .flatMap(part -> alias(part).stream())
                .map(Name::key)
                .collect(toSet());
        Set<Column> known = parts.stream().flatMap(part -> known(part).stream()).collect(toSet());
        return expression -> bindings.reference(expression.withoutParentheses())
                .filter(reference -> known.contains(reference.column())
                        || (reference.reach() == Reference.Reach.INPUT
                                && expression.withoutParentheses() instanceof Expression.Field field
                                && field.base() instanceof Expression.Identifier table
                                && aliases.contains(table.name().key())))
                .isPresent();
    }

    public static Optional<Name> alias(Relation part) {
        if (part instanceof Relation.Lateral lateral) {
            return Optional.of(lateral.syntax().alias());
        }
        if (part instanceof Relation.Scan scan) {
            return alias(scan.syntax());
        }
        return part instanceof Relation.Nested nested ? alias(nested.syntax()) : Optional.empty();
    }

    /** Whether an outer join in the block can fill this column with NULL. */
    public static boolean mayPad(Relation.Block block, Expression column, Bindings bindings) {
        return joins(block).stream()
                .flatMap(join -> paddedSides(join).stream())
                .anyMatch(side -> columnsOf(side, bindings).test(column));
    }

    /** The sides whose columns are NULL in a row without a match. */
    public static List<Relation> paddedSides(Relation.Join join) {
        return switch (join.syntax().kind()) {
            case LEFT -> List.of(join.right());
            case RIGHT -> List.of(join.left());
            case FULL -> List.of(join.left(), join.right());
            case INNER, CROSS, LEFT_SEMI, LEFT_ANTI -> List.of();
        };
    }

    private static Optional<Name> alias(FromItem item) {
        if (item instanceof FromItem.TableReference table) {
            return table.alias().or(() -> Optional.of(table.name().name()));
        }
        return item instanceof FromItem.Derived derived ? Optional.of(derived.alias()) : Optional.empty();
    }

    private static List<Column> known(Relation part) {
        if (part instanceof Relation.Scan scan) {
            return scan.columns().known();
        }
        if (part instanceof Relation.Nested nested) {
            return nested.columns().known();
        }
        return part instanceof Relation.Lateral lateral ? lateral.generated().known() : List.of();
    }
}
