package dev.hivetune.plan.properties;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** The parents of each relation in a statement's plan. */
public final class Readers {
    private final IdentityHashMap<Relation, List<Relation>> readers = new IdentityHashMap<>();
    private final IdentityHashMap<Relation, Boolean> joined = new IdentityHashMap<>();

    public Readers(BoundStatement statement) {
        for (Relation relation : statement.relations()) {
            relation.inputs()
                    .forEach(input -> readers.computeIfAbsent(input, first -> new ArrayList<>(1))
                            .add(relation));
        }
    }

    public List<Relation> of(Relation relation) {
        return readers.getOrDefault(relation, List.of());
    }

    /** Whether a join reads it, with no other grouping between. */
    public boolean feedsJoin(Relation relation) {
        Boolean known = joined.get(relation);
        if (known == null) {
            known = of(relation).stream().anyMatch(reader -> joins(reader) || (!groups(reader) && feedsJoin(reader)));
            joined.put(relation, known);
        }
        return known;
    }

    /** Hive makes a join of a subquery too. */
    private static boolean joins(Relation reader) {
        return reader instanceof Relation.Join
                || (reader instanceof Relation.Block block
                        && !block.subqueries().isEmpty());
    }

    private static boolean groups(Relation reader) {
        return reader instanceof Relation.Block block
                && block.syntax().groupBy().isPresent();
    }
}
