package dev.hivetune.cost;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.syntax.tree.Expression;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells the joins that pair every row with every other. A comma is not enough for that: WHERE may hold its key, and
 * Hive reorders {@code a, b, c} so that each table meets one that a condition ties it to.
 */
final class CrossJoins {
    private final Bindings bindings;
    private final Set<Relation> joins = Collections.newSetFromMap(new IdentityHashMap<>());

    CrossJoins(BoundStatement statement) {
        this.bindings = statement.bindings();
        for (Relation relation : statement.relations()) {
            if (relation instanceof Relation.Block block && Blocks.hasJoin(block)) {
                addThoseOf(block);
            }
        }
    }

    boolean contains(Relation.Join join) {
        return joins.contains(join);
    }

    private void addThoseOf(Relation.Block block) {
        List<Expression> conditions = Conditions.ofWhereAndOn(block);
        if (conditions.stream().noneMatch(Conditions::isPlaceholder)) {
            Set<Column> tied = tiedColumns(block, conditions);
            FromClause.joins(block).stream()
                    .filter(join -> isLoose(join.left(), tied) || isLoose(join.right(), tied))
                    .forEach(joins::add);
        }
    }

    /** Those that a condition compares with a column of another table. */
    private Set<Column> tiedColumns(Relation.Block block, List<Expression> conditions) {
        Set<Column> tied = new HashSet<>();
        Map<Column, Integer> tableOf = new HashMap<>();
        List<Relation> parts = FromClause.parts(block);
        for (int i = 0; i < parts.size(); i++) {
            tied.addAll(FromClause.equated(parts.get(i), bindings));
            for (Column column : FromClause.ownColumns(parts.get(i))) {
                tableOf.put(column, i);
            }
        }
        for (Expression condition : conditions) {
            List<Column> read =
                    bindings.referencesIn(condition).map(Reference::column).toList();
            if (read.stream().map(tableOf::get).distinct().count() > 1) {
                tied.addAll(read);
            }
        }
        return tied;
    }

    private static boolean isLoose(Relation side, Set<Column> tied) {
        return !(side instanceof Relation.Join)
                && FromClause.columns(side).stream().noneMatch(tied::contains);
    }
}
