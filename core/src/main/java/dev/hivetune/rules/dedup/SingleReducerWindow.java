package dev.hivetune.rules.dedup;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.rewrite.BlockRule;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Window;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.stream.Stream;

/** A window without PARTITION BY sends every row to one reducer. Over rows that were already summed up that is fine. */
@Manual(what = """
        A window without `PARTITION BY` over the rows of a table.
        """, why = """
        All rows form one window partition, which one reducer sorts and buffers, however many reducers the job
        has.
        """, example = """
        | Use | Instead |
        |---|---|
        | A surrogate key | `hivetune generate dedup --surrogate-key NAME` |
        | `sum(x) over ()` | A `CROSS JOIN` with a subquery that computes the total |
        | A ranking | `ORDER BY … LIMIT` in a subquery, then the window over those rows |
        """, safety = """
        Nothing is rewritten. Not reported: a window over rows that were grouped or cut by `LIMIT`, or over
        tables that statistics show to be under 64 MB. A grouping with very many groups is therefore missed.
        """)
public final class SingleReducerWindow implements BlockRule {
    /** One reducer sorts this much in seconds. */
    private static final long SMALL_BYTES = 64L << 20;

    private static final Set<String> TOTALS = Set.of("count", "sum", "avg", "min", "max");

    @Override
    public String name() {
        return "single-reducer-window";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement, Relation.Block block) {
        return Blocks.hasWindow(block);
    }

    @Override
    public Stream<Finding> inspect(ScriptStatement statement, Relation.Block block) {
        return block.resultCalls().stream()
                .flatMap(call -> Windows.of(call, block.syntax())
                        .filter(SingleReducerWindow::hasOnePartition)
                        .map(window -> new Finding(
                                call.span(),
                                Severity.WARNING,
                                "this window has no PARTITION BY, so one reducer gets every row",
                                new Finding.Suggestion(suggestion(call, window))))
                        .stream())
                .limit(1)
                .filter(finding -> !new SmallInputs(statement).yieldsFewRowsBeforeLimit(block));
    }

    private static String suggestion(Expression.Call call, Window window) {
        if (window.orderBy().isEmpty() && call.name().equals("row_number")) {
            return "hivetune generate dedup --surrogate-key NAME numbers the rows from 1 on many reducers";
        }
        if (window.orderBy().isEmpty() && TOTALS.contains(call.name())) {
            return "compute the " + call.name() + " in a subquery of one row, and CROSS JOIN that";
        }
        return "add PARTITION BY if the order matters only within a group, or take the top rows with ORDER BY … LIMIT in a subquery first";
    }

    private static boolean hasOnePartition(Window window) {
        return window.base().isEmpty()
                && window.partitionBy().stream()
                        .allMatch(key -> key.withoutParentheses() instanceof Expression.Literal);
    }

    private static final class SmallInputs {
        private final ScriptStatement statement;

        /** A CTE that is read twice at each of 20 levels is reached in a million ways. */
        private final IdentityHashMap<Relation, Boolean> judged = new IdentityHashMap<>();

        SmallInputs(ScriptStatement statement) {
            this.statement = statement;
        }

        boolean yieldsFewRowsBeforeLimit(Relation.Block block) {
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
                    ? isSmall(join.left())
                            || (join.syntax().kind() == FromItem.Join.Kind.INNER && isSmall(join.right()))
                    : relation.inputs().stream().allMatch(this::isSmall);
        }
    }
}
