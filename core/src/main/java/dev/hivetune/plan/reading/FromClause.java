package dev.hivetune.plan.reading;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Columns;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The parts of one FROM clause, without what is inside its subqueries. */
public final class FromClause {
    private FromClause() {}

    public static List<Relation> parts(Relation.Block block) {
        return block.from().map(FromClause::parts).orElse(List.of());
    }

    /** In the order written, with each join after its sides. */
    public static List<Relation> parts(Relation from) {
        if (!(from instanceof Relation.Join || from instanceof Relation.Lateral)) {
            return List.of(from);
        }
        List<Relation> found = new ArrayList<>();
        Deque<Relation> pending = new ArrayDeque<>(List.of(from));
        while (!pending.isEmpty()) {
            Relation next = pending.pop();
            found.add(next);
            if (next instanceof Relation.Join join) {
                pending.push(join.left());
                pending.push(join.right());
            } else if (next instanceof Relation.Lateral lateral) {
                pending.push(lateral.input());
            }
        }
        Collections.reverse(found);
        return found;
    }

    /** The known columns that a block's expressions can name in a part of its FROM clause. */
    public static List<Column> columns(Relation from) {
        return parts(from).stream().flatMap(part -> ownColumns(part).stream()).toList();
    }

    /** Without those of the parts inside it. */
    public static List<Column> ownColumns(Relation part) {
        return ownColumnList(part).map(Columns::known).orElse(List.of());
    }

    /** Empty for a join, which has no columns of its own. */
    public static Optional<Columns> ownColumnList(Relation part) {
        if (part instanceof Relation.Scan scan) {
            return Optional.of(scan.columns());
        }
        if (part instanceof Relation.Nested nested) {
            return Optional.of(nested.columns());
        }
        return part instanceof Relation.Lateral lateral ? Optional.of(lateral.generated()) : Optional.empty();
    }

    /** For each column of some parts, the position of the part that has it. */
    public static Map<Column, Integer> ownerPositions(List<Relation> parts) {
        Map<Column, Integer> owners = new HashMap<>();
        for (int position = 0; position < parts.size(); position++) {
            for (Column column :
                    ownColumnList(parts.get(position)).map(Columns::inUse).orElse(List.of())) {
                owners.put(column, position);
            }
        }
        return owners;
    }

    /** The columns that a join's USING compares, although no expression names them. */
    public static List<Column> equated(Relation part, Bindings bindings) {
        return part instanceof Relation.Join join
                ? bindings.joinKeys(join.syntax()).stream()
                        .flatMap(key -> Stream.of(key.left(), key.right()))
                        .toList()
                : List.of();
    }

    public static List<Relation.Join> joins(Relation.Block block) {
        if (!Blocks.hasJoin(block)) {
            return List.of();
        }
        return parts(block).stream()
                .filter(Relation.Join.class::isInstance)
                .map(Relation.Join.class::cast)
                .toList();
    }

    /** Tells the names that surely mean a column of one side of a join. */
    public static Predicate<Expression> namesColumnOf(Relation side, Bindings bindings) {
        Set<String> aliases = parts(side).stream()
                .flatMap(part -> qualifier(part).stream())
                .map(Name::key)
                .collect(toSet());
        Set<Column> known = new HashSet<>(columns(side));
        return expression -> bindings.reference(expression.withoutParentheses())
                .filter(reference -> known.contains(reference.column())
                        || (reference.reach() == Reference.Reach.INPUT
                                && expression.withoutParentheses() instanceof Expression.Field field
                                && field.base() instanceof Expression.Identifier table
                                && aliases.contains(table.name().key())))
                .isPresent();
    }

    /** The name that qualifies all the columns of a table or subquery. */
    public static Optional<Name> alias(Relation part) {
        if (part instanceof Relation.Scan scan) {
            return alias(scan.syntax());
        }
        return part instanceof Relation.Nested nested ? alias(nested.syntax()) : Optional.empty();
    }

    /** Whether an outer join in the block can fill this column with NULL. */
    public static boolean mayPad(Relation.Block block, Expression column, Bindings bindings) {
        return joins(block).stream()
                .flatMap(join -> paddedSides(join).stream())
                .anyMatch(side -> namesColumnOf(side, bindings).test(column));
    }

    /** The same, for a column that no expression names, as under a star. */
    public static boolean mayPad(Relation.Block block, Column column) {
        return joins(block).stream()
                .flatMap(join -> paddedSides(join).stream())
                .flatMap(side -> parts(side).stream())
                .flatMap(part -> ownColumnList(part).stream())
                .anyMatch(columns -> columns.inUse().contains(column));
    }

    /** Whether a join yields just the matching pairs, as a cross join does too. */
    public static boolean isInner(Relation.Join join) {
        return join.syntax().kind() == FromItem.Join.Kind.INNER || join.syntax().kind() == FromItem.Join.Kind.CROSS;
    }

    /** The sides whose columns are NULL in a row without a match. */
    public static List<Relation> paddedSides(Relation.Join join) {
        return Arrays.stream(JoinSide.values())
                .filter(side -> side.isPadded(join))
                .map(side -> side.of(join))
                .toList();
    }

    /** Its {@link #alias}, or that of a lateral view. */
    public static Optional<Name> qualifier(Relation part) {
        return part instanceof Relation.Lateral lateral
                ? Optional.of(lateral.syntax().alias())
                : alias(part);
    }

    private static Optional<Name> alias(FromItem item) {
        if (item instanceof FromItem.TableReference table) {
            return table.alias().or(() -> Optional.of(table.name().name()));
        }
        return item instanceof FromItem.Derived derived ? derived.alias() : Optional.empty();
    }
}
