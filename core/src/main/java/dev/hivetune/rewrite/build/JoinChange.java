package dev.hivetune.rewrite.build;

import dev.hivetune.plan.Relation;

/** A change to a block's joins, or to how it removes duplicates. */
public sealed interface JoinChange extends QueryChange {
    /** A join goes, with its right side and its condition. */
    record RemoveJoin(Relation.Block block, Relation.Join join) implements JoinChange {}
}
