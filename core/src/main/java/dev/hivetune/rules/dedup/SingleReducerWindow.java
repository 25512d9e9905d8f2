package dev.hivetune.rules.dedup;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.rewrite.BlockRule;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Window;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;

/** A window without PARTITION BY sends every row to one reducer. Over rows that were already summed up that is fine. */
@Manual(what = """
        A window without `PARTITION BY` over the rows of a table.
        """, why = """
        All rows form one window partition, which a single task must sort and buffer.
        """, example = """
        | Use | Instead |
        |---|---|
        | A surrogate key | `hivetune generate dedup --surrogate-key NAME`; on Spark, `monotonically_increasing_id()` |
        | `sum(x) over ()` | A `CROSS JOIN` with a subquery that computes the total |
        | A ranking | `ORDER BY … LIMIT` in a subquery, then the window over those rows |
        """, safety = """
        Nothing is rewritten. Not reported: a window over rows that were grouped or cut by `LIMIT`, or over
        tables that statistics show to be under 64 MB. A grouping with very many groups is therefore missed. Nor is a ranking that
        a filter cuts to at most 1,000 rows on Spark, where each task keeps only its own top rows.
        """)
public final class SingleReducerWindow implements BlockRule {

    private static final Set<String> RANKINGS = Set.of("row_number", "rank", "dense_rank");

    /** The default of {@code spark.sql.optimizer.windowGroupLimitThreshold}. */
    private static final int MOST_TOP_ROWS = 1000;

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
        boolean onSpark = statement.settings().target().isSpark();
        return block.resultCalls().stream()
                .flatMap(call -> NamedWindows.of(call, block.syntax())
                        .filter(SingleReducerWindow::hasOnePartition)
                        .filter(window -> !(onSpark && isCutEarly(statement, call, window)))
                        .map(window -> Finding.warning(
                                call.span(),
                                "this window has no PARTITION BY, so one " + (onSpark ? "task" : "reducer")
                                        + " gets every row",
                                suggestion(call, window, onSpark)))
                        .stream())
                .limit(1)
                .filter(finding -> !new SmallInputs(statement).yieldsFewRowsBeforeLimit(block));
    }

    private static String suggestion(Expression.Call call, Window window, boolean onSpark) {
        if (window.orderBy().isEmpty() && call.name().equals("row_number")) {
            return onSpark
                    ? "monotonically_increasing_id() numbers the rows on every task, with gaps"
                    : "hivetune generate dedup --surrogate-key NAME numbers the rows from 1 on many reducers";
        }
        if (window.orderBy().isEmpty() && TOTALS.contains(call.name())) {
            return "compute the " + call.name() + " in a subquery of one row, and CROSS JOIN that";
        }
        return "add PARTITION BY if the order matters only within a group, or take the top rows with ORDER BY … LIMIT in a subquery first";
    }

    /** Spark takes a filter such as {@code place <= 10} below the shuffle. */
    private static boolean isCutEarly(ScriptStatement statement, Expression.Call call, Window window) {
        Lineage lineage = new Lineage(statement.bindings());
        return RANKINGS.contains(call.name())
                && !window.orderBy().isEmpty()
                && statement.blocks().stream()
                        .flatMap(reader -> Conditions.ofWhereAndOn(reader).stream())
                        .flatMap(filter -> Stream.of(Operator.EQUAL, Operator.LESS, Operator.LESS_OR_EQUAL)
                                .flatMap(operator -> Conditions.operands(filter, operator).stream()))
                        .anyMatch(sides -> lineage.definition(sides.get(0)).equals(call) && isFew(sides.get(1)));
    }

    private static boolean isFew(Expression limit) {
        return limit instanceof Expression.Placeholder
                || (limit instanceof Expression.Literal number
                        && number.value().matches("\\d{1,9}")
                        && Integer.parseInt(number.value()) <= MOST_TOP_ROWS);
    }

    private static boolean hasOnePartition(Window window) {
        return window.base().isEmpty()
                && window.partitionBy().stream()
                        .allMatch(key -> key.withoutParentheses() instanceof Expression.Literal);
    }
}
