package dev.hivetune.verify.data;

import dev.hivetune.engine.local.duck.DuckFailure;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.verify.program.Plan;
import dev.hivetune.verify.program.Program;
import dev.hivetune.verify.table.Database;
import dev.hivetune.verify.table.InputTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Gathers the input rows of a job's test: for each query a row that passes, a row for each way that a condition can come out,
 * rows on the bounds, a repeated row and a group.
 */
public final class CoveringRows {
    /** {@code missed} says what each condition that was not seen both ways never did. */
    public record Result(Database database, int conditions, List<String> missed) {}

    private static final int ATTEMPTS = 8;
    private static final int LARGEST_GROUP = 40;

    /** Counted rather than timed, so that the same job always gets the same rows. */
    private static final int MOST_QUERY_RUNS = 12_000;

    private final Map<Plan, Circuit> circuits;
    private final TestRowPlanter planter;
    private final Predicate<Database> runs;
    private final Predicate<Database> hasOneAnswer;

    /** A later row can be the partner that an earlier one must not have. */
    private final List<BooleanSupplier> unmatched = new ArrayList<>();

    private Database gathered;
    private int queryRuns;

    /**
     * @param runs runs the job, and tells whether it gave an answer that is small enough to read
     * @param hasOneAnswer likewise, and whether that is the same in any order of rows
     */
    public CoveringRows(
            Program job, List<InputTable> tables, Predicate<Database> runs, Predicate<Database> hasOneAnswer) {
        this.circuits = Circuit.of(List.of(job), tables);
        this.planter = new TestRowPlanter(tables, circuits.values());
        this.runs = runs;
        this.hasOneAnswer = hasOneAnswer;
        this.gathered = Database.empty(tables);
    }

    public Result gather() {
        circuits.forEach(this::addPassingRow);
        List<List<Goal>> conditions = circuits.keySet().stream()
                .flatMap(plan -> Goal.of(plan).stream())
                .toList();
        List<String> missed = new ArrayList<>();
        for (List<Goal> goals : conditions) {
            goals.stream().filter(goal -> !reach(goal, goals.size() > 2)).toList().stream()
                    .findFirst()
                    .ifPresent(goal -> missed.add(goal.subject()));
        }
        circuits.values().forEach(this::addCorners);
        return new Result(gathered, conditions.size(), missed);
    }

    private void addPassingRow(Plan plan, Circuit circuit) {
        BooleanSupplier yields = plan.probe(plan.typed().result().step());
        if (!holdsAlready(yields)) {
            add(attempt -> planted(circuit, Optional.empty(), attempt), yields);
        }
    }

    /** A row that a condition keeps out shows only if it passes all the others, so it is always planted for the purpose. */
    private boolean reach(Goal goal, boolean isOfJoin) {
        BranchTarget target = goal.target();
        Circuit circuit = Objects.requireNonNull(circuits.get(target.plan()));
        Optional<Circuit.Condition> condition = Stream.concat(circuit.conditions.stream(), circuit.branches.stream())
                .filter(own -> target.isAbout(own.term()))
                .findFirst();
        BooleanSupplier seen = probeOf(goal);
        if (target.holds() && holdsAlready(seen)) {
            return true;
        }
        Optional<Solver.Demand> special =
                condition.map(own -> new Solver.Demand(own.node(), own.part(), target.holds()));
        boolean isReached = add(attempt -> planted(circuit, special, attempt), seen) || holdsAlready(seen);
        if (isReached && isOfJoin && !target.holds()) {
            unmatched.add(seen);
        }
        return isReached;
    }

    /** A step of a correlated subquery cannot be run by itself, so there the planting is taken on trust. */
    private static BooleanSupplier probeOf(Goal goal) {
        try {
            return goal.target().plan().probe(goal.witness().get());
        } catch (DuckFailure | HiveFailure correlated) {
            return () -> true;
        }
    }

    /** The later attempts are groups, for a condition on a count or a rank. */
    private Database planted(Circuit circuit, Optional<Solver.Demand> special, int attempt) {
        List<Long> sizes = groupSizes(circuit);
        return attempt < ATTEMPTS / 2 || sizes.isEmpty()
                ? planter.row(circuit, special)
                : planter.group(
                        circuit, special, sizes.get(attempt % sizes.size()).intValue() + 1);
    }

    private static List<Long> groupSizes(Circuit circuit) {
        return circuit.sizes.stream()
                .filter(size -> size > 0 && size < LARGEST_GROUP)
                .toList();
    }

    private void addCorners(Circuit circuit) {
        TestRowPlanter.corners(circuit)
                .forEach(corner -> add(attempt -> planter.row(circuit, Optional.of(corner)), () -> true));
        Stream.concat(Stream.of(2L), groupSizes(circuit).stream())
                .filter(size -> size > 1 && circuit.mayFoldRows)
                .distinct()
                .forEach(size -> add(attempt -> planter.group(circuit, Optional.empty(), size.intValue()), () -> true));
        if (circuit.mayFoldRows) {
            circuit.rows.stream()
                    .map(Circuit.ScannedRow::table)
                    .distinct()
                    .forEach(table -> add(
                            attempt -> planter.row(circuit, Optional.empty()).withRowsRepeatedIn(table), () -> true));
        }
    }

    /** Rows on which the job has several answers are the last resort. */
    private boolean add(IntFunction<Database> planting, BooleanSupplier serves) {
        Optional<Database> fallback = Optional.empty();
        for (int attempt = 0; attempt < ATTEMPTS && queryRuns < MOST_QUERY_RUNS; attempt++) {
            Database added = planting.apply(attempt);
            if (holdsOn(added, runs, serves)) {
                // Also where these rows clash with earlier ones, which they would do again under the same number.
                planter.advance();
                if (keep(added, hasOneAnswer, serves)) {
                    return true;
                }
                fallback = fallback.or(() -> Optional.of(added));
            }
        }
        return fallback.filter(added -> keep(added, runs, serves)).isPresent();
    }

    private boolean keep(Database added, Predicate<Database> run, BooleanSupplier serves) {
        Database all = gathered.plus(added);
        boolean fits = holdsOn(
                all, run, () -> serves.getAsBoolean() && unmatched.stream().allMatch(BooleanSupplier::getAsBoolean));
        gathered = fits ? all : gathered;
        return fits;
    }

    private boolean holdsAlready(BooleanSupplier probe) {
        return queryRuns < 2 * MOST_QUERY_RUNS && holdsOn(gathered, runs, probe);
    }

    private boolean holdsOn(Database database, Predicate<Database> run, BooleanSupplier probe) {
        queryRuns += circuits.size();
        try {
            return run.test(database) && probe.getAsBoolean();
        } catch (DuckFailure | HiveFailure failure) {
            return false;
        }
    }
}
