package dev.hivetune.plan.reading;

import dev.hivetune.plan.Relation;
import java.util.List;

/** The relations that stand in a statement's own text. Those inside a view do not: their spans point into the view's. */
public final class WrittenRelations {
    private WrittenRelations() {}

    /** Some relations and all that they read, each once. */
    public static List<Relation> below(List<? extends Relation> roots) {
        return Relation.withDescendants(
                roots, relation -> !(relation instanceof Relation.Nested nested && nested.view()));
    }
}
