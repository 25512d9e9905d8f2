package dev.hivetune.rules.dedup;

import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.FromItem;
import java.util.IdentityHashMap;

/** Whether an input is small enough for one task: it is aggregated, has a LIMIT, or is small by the statistics. */
public final class SmallInputs {
    /** One task sorts this much in seconds. */
    private static final long SMALL_BYTES = 64L << 20;

    private final ScriptStatement statement;

    /** A CTE that is read twice at each of 20 levels is reached in a million ways. */
    private final IdentityHashMap<Relation, Boolean> judged = new IdentityHashMap<>();

    public SmallInputs(ScriptStatement statement) {
        this.statement = statement;
    }

    public boolean yieldsFewRowsBeforeLimit(Relation.Block block) {
        return Blocks.aggregates(block, statement.functions())
                || block.from().stream().allMatch(this::isSmall);
    }

    private boolean isSmall(Relation relation) {
        Boolean known = judged.get(relation);
        if (known == null) {
            known = relation.arrangement().limit().isPresent() || judge(relation);
            judged.put(relation, known);
        }
        return known;
    }

    private boolean judge(Relation relation) {
        if (relation instanceof Relation.Scan scan) {
            return statement
                    .statistics()
                    .table(scan.name())
                    .filter(table -> table.size().bytes().orElse(Long.MAX_VALUE) < SMALL_BYTES)
                    .isPresent();
        }
        if (relation instanceof Relation.Block block) {
            return yieldsFewRowsBeforeLimit(block);
        }
        // A summary that is joined to a table is mostly looking names up.
        return relation instanceof Relation.Join join
                ? isSmall(join.left()) || (join.syntax().kind() == FromItem.Join.Kind.INNER && isSmall(join.right()))
                : relation.inputs().stream().allMatch(this::isSmall);
    }
}
