package dev.hivetune.rules.spark;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.rewrite.BlockRule;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import java.util.Set;
import java.util.stream.Stream;

/** Spark has a hash join for NOT IN on one column only. On several it compares every pair of rows. */
@Manual(what = """
        `NOT IN` over a subquery of several columns.
        """, why = """
        To get NULLs right, Spark broadcasts the whole subquery and compares each row with all of it, in a
        `BroadcastNestedLoopJoin`. It does so even where filters rule NULLs out. `NOT EXISTS` with equalities is a hash or
        merge join. `NOT IN` on one column is a hash join already.
        """, safety = """
        Only suggested, since the fix changes the result where a column is NULL: `NOT IN` drops a row that might be
        equal to one of the subquery, and `NOT EXISTS` keeps it.
        """)
public final class MultiColumnNotIn implements BlockRule {
    @Override
    public String name() {
        return "multi-column-not-in";
    }

    @Override
    public Set<EngineFamily> engines() {
        return Set.of(EngineFamily.SPARK);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement, Relation.Block block) {
        return !block.subqueries().isEmpty();
    }

    @Override
    public Stream<Finding> inspect(ScriptStatement statement, Relation.Block block) {
        return Expression.withDescendants(block.expressions()).stream()
                .filter(part -> Conditions.negated(part)
                        .filter(in -> in instanceof Expression.Quantified quantified
                                && !quantified.all()
                                && statement
                                        .bindings()
                                        .subquery(quantified)
                                        .filter(query -> query.columns().known().size() > 1)
                                        .isPresent())
                        .isPresent())
                .map(
                        notIn -> Finding.warning(
                                notIn.span(),
                                "for NOT IN on several columns, Spark compares each row with every row of the subquery",
                                "write NOT EXISTS with an equality for each column, which gives the same rows where none is NULL"));
    }
}
