package dev.hivetune.rewrite.build;

import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Relation;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Query;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One thing that a rewrite does to the user's statement. */
public sealed interface QueryChange
        permits FusionChange,
                JoinChange,
                QueryChange.ReplaceInput,
                QueryChange.ReplaceSets,
                QueryChange.ReplaceSource,
                QueryChange.ReplaceExpression,
                QueryChange.AddCondition,
                QueryChange.StageTable,
                QueryChange.StageCte,
                QueryChange.SetForStatement {
    /**
     * A block reads a new subquery in place of its FROM and WHERE. Its other clauses stay where they are, and its results
     * keep their names and labels.
     *
     * @param alias for the subquery, unless a label needs another
     * @param values what each of the block's expressions becomes; a column that a star stands for needs one too
     * @param addedKeys for its GROUP BY
     * @param dropsSets whether its GROUP BY becomes a plain one
     * @param addedHaving one more condition on its groups
     */
    record ReplaceInput(
            Relation.Block block,
            NewQuery query,
            String alias,
            Map<CanonicalExpression, NewExpression> values,
            List<NewColumn> addedKeys,
            boolean dropsSets,
            Optional<NewExpression> addedHaving)
            implements QueryChange {
        /** The block groups as it did. */
        public ReplaceInput(
                Relation.Block block, NewQuery query, String alias, Map<CanonicalExpression, NewExpression> values) {
            this(block, query, alias, values, List.of(), false, Optional.empty());
        }
    }

    /** A block groups by the same keys, in other sets. */
    record ReplaceSets(Relation.Block block, NewGrouping grouping) implements QueryChange {}

    /** A subquery takes the place and the name of a table or subquery. No star will show the columns that it adds. */
    record ReplaceSource(Relation.Block block, Relation source, NewQuery query) implements QueryChange {}

    record ReplaceExpression(Expression old, NewExpression replacement) implements QueryChange {}

    /** One more operand of the AND that {@code conjunct} is an operand of. */
    record AddCondition(Expression conjunct, NewExpression condition) implements QueryChange {}

    /** A temporary table is written before the first of some scans, takes their table's place, and is dropped after the last. */
    record StageTable(NewQuery query, List<StagedScan> scans) implements QueryChange {
        /** It keeps DROP TABLE away from the user's own tables, even if the CREATE failed and the script went on. */
        public static final String PREFIX = "hivetune_";
    }

    /** {@code appliedFilters} are the operands of its WHERE clause that the temporary table has already applied. */
    record StagedScan(
            ScriptStatement statement, Relation.Block block, Relation.Scan scan, List<Expression> appliedFilters) {}

    /**
     * A CTE is written to a temporary table before its statement, which reads that instead and drops it afterwards.
     *
     * @param needed the other CTEs that it reads
     * @param unread those that the statement no longer needs, itself among them
     */
    record StageCte(
            Query.Cte table, List<Query.Cte> needed, List<Query.Cte> unread, List<FromItem.TableReference> readers)
            implements QueryChange {}

    /** The statement runs under other settings, and the session then gets its own back. */
    record SetForStatement(List<ScopedSettings.Setting> settings) implements QueryChange {}
}
