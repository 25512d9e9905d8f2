package dev.hivetune.cost;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.syntax.Lazy;
import java.util.List;
import java.util.Set;

/** What some consecutive statements cost as they are written: by the statistics, or else by the likeliest guess. */
public final class Workload {
    /** Beside a measured table, a guess of a big one would drown the figure. So the others count for next to nothing. */
    private static final double UNMEASURED_ROWS = 1000;

    /** {@code rows} are handled by all its tasks together. */
    public record StatementCost(BoundStatement statement, Effort effort, double rows, List<CostDriver> drivers) {}

    private final List<StatementReading> asWritten;
    private final WorkPlan.Planner planner;
    private final boolean isMeasured;
    private final Scenario scenario;

    public Workload(List<BoundStatement> statements, Statistics statistics, CostModel model) {
        List<StatementReading> readings = StatementReading.ofQueries(statements);
        Set<TableName> driving = StatementReading.drivingTablesOf(readings);
        this.asWritten = readings;
        this.planner = model.planner();
        this.isMeasured = driving.stream().anyMatch(table -> hasSize(table, statistics));
        Guess guess = isMeasured ? withSmallTables(Guess.ALL.get(0)) : Guess.ALL.get(0);
        Lazy<KeyEvidence> evidence = new Lazy<>(() -> KeyEvidence.in(
                Cardinality.of(readings, new Scenario(statistics, guess, () -> KeyEvidence.NONE, () -> driving))));
        this.scenario = new Scenario(statistics, guess, evidence, () -> driving).withBoundedJoins();
    }

    public static boolean hasSize(TableName table, Statistics statistics) {
        return statistics
                .table(table)
                .filter(known -> known.size().bytes().isPresent())
                .isPresent();
    }

    /** Whether statistics give the size of a table that the statements are about, as against one that they only look up. */
    public boolean isMeasured() {
        return isMeasured;
    }

    /** Of each statement that runs a query. */
    public List<StatementCost> costs() {
        return Cardinality.of(asWritten, scenario).stream().map(this::costOf).toList();
    }

    /** The effort of another form of the statements, as a share of theirs. */
    public Effort shareLeftBy(List<BoundStatement> form) {
        return plan(Cardinality.of(StatementReading.ofQueries(form), scenario))
                .effort()
                .over(plan(Cardinality.of(asWritten, scenario)).effort());
    }

    private StatementCost costOf(Cardinality estimate) {
        WorkPlan plan = plan(List.of(estimate));
        return new StatementCost(
                estimate.reading().statement(),
                plan.effort(),
                new PlanOutline(plan).load().total(),
                CostDrivers.of(estimate));
    }

    private WorkPlan plan(List<Cardinality> statements) {
        WorkPlan plan = new WorkPlan();
        planner.plan(statements, plan);
        return plan;
    }

    private static Guess withSmallTables(Guess guess) {
        return new Guess(
                UNMEASURED_ROWS,
                UNMEASURED_ROWS,
                guess.rowBytes(),
                guess.coarseValues(),
                guess.heaviestShare(),
                guess.rowsPerKey(),
                guess.fanOut(),
                guess.independence());
    }
}
