package dev.hivetune.target.spark.cost;

import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.cost.CostModel;
import dev.hivetune.cost.GuessingCosting;
import dev.hivetune.cost.WorkPlan;
import dev.hivetune.plan.BoundStatement;
import java.util.List;

/** What Spark does with statements, by each statement's own settings. */
public final class SparkCostModel implements CostModel {
    @Override
    public GuessingCosting costing(List<BoundStatement> asWritten, Statistics statistics) {
        return new GuessingCosting(asWritten, statistics, planner());
    }

    @Override
    public WorkPlan.Planner planner() {
        return (statements, plan) ->
                statements.forEach(statement -> plan.addStatement(new SparkPlanner(statement, plan).results()));
    }
}
