package dev.hivetune.rules.aggregate.regroup;

import dev.hivetune.dialect.Dialect;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewExpression.NewOperator;
import dev.hivetune.rewrite.build.NewGrouping;
import java.util.List;
import java.util.Optional;

/**
 * Keeps the grand total of no rows just where it was, when a grouping is put below a block's sets.
 *
 * <p>Hive gives that row only if a task runs the sets. Where a job's partition is missing, none does. After a shuffle one
 * always does, and an INSERT would then overwrite a total with 0. So the inner grouping, which runs where the sets ran,
 * gets the set {@code ()}. It hands that row on only if it stands for no rows, and the block makes its total of that alone.
 */
final class EmptyTotal {
    static final String COMMENT =
            "The set () and the HAVING clauses give a total of no rows only where Hive gave one before.";

    private static final NewExpression ROWS = NewExpression.call("count", NewExpression.Keyword.STAR);
    private static final NewExpression ZERO = NewExpression.number(0);

    private EmptyTotal() {}

    /** Past its limit on sets, Hive never gives that row. */
    static boolean needsKeeping(Aggregation aggregation) {
        return aggregation.settings().target().onAnyVersion(Dialect::totalsNoRowsInAnyTask)
                && !aggregation.sets().isPlain()
                && aggregation.sets().hasGrandTotal()
                && (aggregation.sets().count() <= aggregation.settings().number(HiveSetting.GROUPING_SET_CARDINALITY)
                        || !aggregation.distinctMeasures().isEmpty())
                && mayHaveNoTask(aggregation.block());
    }

    static NewGrouping innerGrouping(List<NewExpression> keys) {
        return new NewGrouping(
                keys,
                List.of(keys, List.of()),
                Optional.of(NewExpression.anyOf(List.of(isSet(0), ROWS.apply(NewOperator.EQUAL, ZERO)))));
    }

    /** {@code rows} is the inner grouping's count. */
    static NewExpression conditionAbove(NewExpression rows, int keys) {
        return NewExpression.anyOf(List.of(
                NewExpression.call("sum", rows).apply(NewOperator.GREATER, ZERO),
                NewExpression.allOf(List.of(isSet((1L << keys) - 1), ROWS.apply(NewOperator.GREATER, ZERO)))));
    }

    private static NewExpression isSet(long id) {
        return NewExpression.Keyword.GROUPING_ID.apply(NewOperator.EQUAL, NewExpression.number(id));
    }

    /** A table without partitions has a task even if it is empty. A table without DDL may have partitions. */
    private static boolean mayHaveNoTask(Relation.Block block) {
        return block.descendants().stream()
                .anyMatch(relation -> relation instanceof Relation.Scan scan
                        && (scan.table().open()
                                || !scan.table().partitionColumns().isEmpty()));
    }
}
