package dev.hivetune.rules.repeat;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.ColumnRoles;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.shape.JoinGraph;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.StatementRule;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A nightly job that aggregates the last 30 days reads 29 of them for the second time or more. */
@Manual(what = """
        An aggregate over the last 7 or more days of a table, counted back from the day of the run.
        """, why = """
        A job that reads 30 days each night reads each day's rows 30 times. A table with a row for each day and group is
        written once a day and is usually far smaller, and the job can add up 30 days of that.

        The finding sketches the table. Sums, counts, minimums and maximums of a column are kept for each day. Any other
        column that the query needs becomes a key, such as what it joins on or counts distinct.
        """, safety = """
        It needs a new table, a backfill and a new step in the schedule, so it is only suggested. A day whose rows
        change later must be summarized again.

        Reported are `date_sub`, `date_add` and `datediff` of a placeholder or of `current_date`, against a partition
        column. Without DDL, that is a column called `pt`, `dt`, `ds` or `day`. Not reported: fixed dates, rows that are
        ranked or written out one by one, a job that writes each day to its own partition, aggregates such as
        `percentile` that need every row, and a summary that would need a timestamp or more than eight keys.
        """)
public final class RescannedDays implements StatementRule {
    private static final int FEWEST_DAYS = 7;

    @Override
    public String name() {
        return "rescanned-days";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return statement.runsQuery()
                && statement.hasBlock(block -> !windowsIn(block, statement).isEmpty());
    }

    /** One for each table, about its longest window. */
    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        Map<TableName, DailySummary> longest = new LinkedHashMap<>();
        for (Relation.Block block : statement.blocks()) {
            for (DayWindow window : windowsIn(block, statement)) {
                Column day = statement.bindings().column(window.column()).orElseThrow();
                if (new JoinGraph(statement.bound(), block).ownerOf(day).orElse(null) instanceof Relation.Scan scan
                        && ColumnRoles.choosesPartitions(day)) {
                    DailySummary.of(statement, block, scan, window)
                            .ifPresent(summary -> longest.merge(
                                    scan.name(),
                                    summary,
                                    (one, other) -> one.window().days()
                                                    >= other.window().days()
                                            ? one
                                            : other));
                }
            }
        }
        return longest.values().stream().map(RescannedDays::finding).toList();
    }

    private static List<DayWindow> windowsIn(Relation.Block block, ScriptStatement statement) {
        List<Expression> conditions = Conditions.ofWhereAndOn(block);
        List<DayWindow> windows = new ArrayList<>(0);
        for (Expression condition : conditions) {
            DayWindow.of(condition, conditions, statement.bindings())
                    .filter(window -> window.days() >= FEWEST_DAYS)
                    .ifPresent(windows::add);
        }
        return windows;
    }

    private static Finding finding(DailySummary summary) {
        int days = summary.window().days();
        return Finding.warning(
                summary.window().filter().span(),
                "each run aggregates " + days + " days of " + summary.tableName() + ", of which a daily job has read "
                        + (days - 1) + " before",
                "summarize each day once, and read " + days + " days of the summary: " + summary.sketch());
    }
}
