package dev.hivetune.rules.selfjoin;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A second reading of some of a block's sources, which gives each of their rows values from the rows with the same keys.
 *
 * @param query that reads them again
 * @param joined how the block reads that query, unless it is a scalar subquery
 * @param span of the one or the other
 * @param read the block's own sources
 * @param filters the block's conditions on them that the second reading has too
 * @param keys as the block writes them
 * @param ties the block's conditions that equate the keys
 * @param values one for each of the query's columns that a window can give
 * @param computed the columns of the block's sources that the second reading computes for all rows
 * @param dropsNullKeys whether a row with a NULL key, which finds no partner, is lost to the block
 */
record Lookup(
        Relation.Result query,
        Optional<Relation.Nested> joined,
        Span span,
        List<Relation> read,
        List<Expression> filters,
        List<Expression> keys,
        List<Expression> ties,
        Map<Column, Value> values,
        Set<Column> computed,
        boolean dropsNullKeys) {
    sealed interface Value {}

    /** It is the row's own. */
    record OwnKey(Expression key) implements Value {}

    /** @param withoutPartner its value for a NULL key; empty if that is neither NULL nor a plain number */
    record Window(NewColumn column, NewExpression value, Optional<NewExpression> withoutPartner) implements Value {}
}
