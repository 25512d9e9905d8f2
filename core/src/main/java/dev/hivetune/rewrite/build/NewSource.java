package dev.hivetune.rewrite.build;

import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Span;

/** What a new query reads. */
public sealed interface NewSource {
    /** A block's FROM and WHERE clauses, moved whole, with the hints that are about them. */
    record InputOf(Relation.Block block) implements NewSource {}

    /** The user's own text of a table or a subquery. */
    record Kept(Span span) implements NewSource {}

    /** A block's FROM clause without its WHERE, and with the hints that are about it. */
    record FromOf(Relation.Block block) implements NewSource {}

    record Subquery(NewQuery query, String alias) implements NewSource {}

    /** A row for each element of an array. */
    record Exploded(NewSource input, NewExpression array, String alias, NewColumn element) implements NewSource {}
}
