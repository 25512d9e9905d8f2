package dev.hivetune.target.hive.cost;

import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.cost.Cardinality;
import dev.hivetune.cost.CostModel;
import dev.hivetune.cost.GuessingCosting;
import dev.hivetune.cost.WorkPlan;
import dev.hivetune.plan.BoundStatement;
import java.util.List;

/** What Hive does with statements, on Tez or on MapReduce, by each statement's own settings. */
public final class HiveCostModel implements CostModel {
    @Override
    public GuessingCosting costing(List<BoundStatement> asWritten, Statistics statistics) {
        return new GuessingCosting(asWritten, statistics, planner());
    }

    @Override
    public WorkPlan.Planner planner() {
        return HiveCostModel::plan;
    }

    private static void plan(List<Cardinality> statements, WorkPlan plan) {
        ScanSharing sharing = new ScanSharing(plan);
        for (Cardinality statement : statements) {
            plan.addStatement(new StatementPlanner(statement, plan, sharing).results());
        }
        sharing.finish();
    }
}
