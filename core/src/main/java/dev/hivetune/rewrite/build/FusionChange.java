package dev.hivetune.rewrite.build;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Map;

/** One query does the work of several of the user's. */
public sealed interface FusionChange extends QueryChange {
    /**
     * A query takes the place of the first of some subqueries in a FROM clause. The others go, with their joins and their CTEs.
     *
     * @param alias for the query, unless the first one's is too short to say what that held
     * @param values the column that each of theirs becomes
     * @param joinKeys those that become another in the condition of the first one's join
     */
    record MergeSources(
            Relation.Block block,
            List<Relation.Nested> sources,
            NewQuery.Block query,
            String alias,
            Map<Column, NewColumn> values,
            Map<Column, NewColumn> joinKeys)
            implements FusionChange {}

    /** A query takes the place of the first of some operands of a UNION ALL, and the others go. The printer names its items. */
    record MergeOperands(Relation.SetOperation union, List<Relation.Block> operands, NewQuery.Block query)
            implements FusionChange {}

    /**
     * A subquery with windows takes the place and the name of the first of some sources in a FROM clause. The others go, with
     * their joins and their CTEs, and the conditions of those joins move to WHERE.
     *
     * @param read the sources that the subquery reads
     * @param lookups the sources that its windows stand for
     * @param filters of the subquery
     * @param values the column that each of the sources' columns becomes
     * @param subqueries the column that the scalar subquery at a place becomes
     * @param dropped the block's conditions that go
     */
    record ReadThroughWindows(
            Relation.Block block,
            List<Relation> read,
            List<Relation.Nested> lookups,
            Map<NewColumn, NewExpression> columns,
            List<NewExpression> filters,
            Map<Column, NewColumn> values,
            Map<Span, NewColumn> subqueries,
            List<Expression> dropped)
            implements FusionChange {}

    /** A block is joined to a query of one row, whose columns take the place of scalar subqueries. */
    record JoinOneRow(Relation.Block block, NewQuery.Block query, String alias, Map<Span, NewColumn> values)
            implements FusionChange {}
}
