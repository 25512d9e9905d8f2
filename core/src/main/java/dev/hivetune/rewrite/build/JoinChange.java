package dev.hivetune.rewrite.build;

import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.shape.JoinGraph;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Query;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A change to a block's joins, or to how it removes duplicates. */
public sealed interface JoinChange extends QueryChange {
    /** A join goes, with its right side and its condition. */
    record RemoveJoin(Relation.Block block, Relation.Join join) implements JoinChange {}

    /** Grouped subqueries take the places and the names of some of a block's sources. */
    record GroupSources(Relation.Block block, List<GroupedSource> sources) implements JoinChange {}

    /**
     * One source, with a row for each combination of some of its columns.
     *
     * @param keys a name of each, as the block writes it
     * @param folded aggregates of one column each, which take that column's name
     * @param weight the column that counts the rows of each combination
     * @param filters conjuncts of the block's WHERE and ON clauses, which move into the subquery
     */
    record GroupedSource(
            Relation source,
            List<Expression> keys,
            List<Expression.Call> folded,
            Optional<NewColumn> weight,
            List<Expression> filters) {}

    /** An aggregate becomes the sum of a product, perhaps with 0 for no rows, perhaps cast to a type. */
    record SumProduct(
            Relation.Block block,
            Expression.Call aggregate,
            List<NewExpression> factors,
            boolean zeroIfNone,
            Optional<String> type)
            implements JoinChange {}

    /**
     * A block reads a UNION ALL of its FROM and WHERE clauses, once for each operand of an OR in them. Each copy has that
     * operand in the OR's place, and leaves out the rows of the operands before it.
     *
     * @param columns what each copy selects
     * @param values what each of the block's expressions becomes
     */
    record SplitOr(
            Relation.Block block,
            Expression.Operation alternatives,
            Map<NewColumn, NewExpression> columns,
            Map<CanonicalExpression, NewExpression> values,
            Optional<KeptRows> kept)
            implements JoinChange {}

    /**
     * How a split LEFT JOIN keeps the rows without a partner. All copies but the last are inner joins. The last also looks
     * each earlier key up among the right side's distinct ones, and drops a padded row that has a partner by one.
     *
     * @param keys one for each operand of the OR, with a column on its right
     * @param filters the other conjuncts of ON, which read only the right side
     */
    record KeptRows(Relation.Join join, List<JoinGraph.Equality> keys, List<Expression> filters) {}

    /**
     * A source of ranges gets a row for the band of {@code low} and one for the next, and the band of {@code subject} is
     * compared with that, beside {@code conjunct}. A value's band is its quotient by {@code width}, and a date's that of its days since 1970.
     */
    record AddBand(
            Relation.Block block,
            Relation ranges,
            List<Expression> columns,
            Expression low,
            Expression subject,
            boolean ofDates,
            long width,
            Expression conjunct)
            implements JoinChange {}

    /** Some inner joins come earlier in a block's FROM clause. */
    record MoveJoins(Relation.Block block, List<MovedJoin> moves) implements JoinChange {}

    /**
     * One join that moves.
     *
     * @param key a condition of the join, in its ON clause or in WHERE
     * @param passed the joins that it comes before, in the order written
     */
    record MovedJoin(Relation.Join join, Expression key, List<Relation.Join> passed) {}

    record AddDistinct(Relation.Block block) implements JoinChange {}

    record RemoveDistinct(Relation.Block block) implements JoinChange {}

    /** Each UNION of a chain becomes UNION ALL. */
    record ToUnionAll(Query.SetOperation union) implements JoinChange {}
}
