package dev.hivetune.cost;

import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.plan.BoundStatement;
import java.util.List;

/** What an engine does with a statement, as stages of tasks. */
public interface CostModel {
    /**
     * Prepares to compare forms of some consecutive statements. What the statistics do not say is guessed from the
     * statements as they are written, so that every form is costed on the same data.
     */
    Costing costing(List<BoundStatement> asWritten, Statistics statistics);

    WorkPlan.Planner planner();
}
