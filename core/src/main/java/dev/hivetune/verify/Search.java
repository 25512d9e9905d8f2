package dev.hivetune.verify;

import dev.hivetune.syntax.Lazy;
import dev.hivetune.verify.data.DatabaseGenerator;
import dev.hivetune.verify.data.Goal;
import dev.hivetune.verify.data.Goals;
import dev.hivetune.verify.program.MemoryTables;
import dev.hivetune.verify.program.Program;
import dev.hivetune.verify.program.Unverifiable;
import dev.hivetune.verify.result.Difference;
import dev.hivetune.verify.table.Database;
import dev.hivetune.verify.table.InputTable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CancellationException;

/** Runs two programs on one generated database after another, until they differ or the budget ends. */
final class Search {
    /** Most differences show on one of the first few databases, so those are spared the queries that measure coverage. */
    static final int FIRST_GLANCE = 15;

    /** Databases on which a script that might depend on row order is asked whether it does. */
    private static final int ORDER_CHECKS = 25;

    /** Databases to spend on finding rows that differ, where the columns already do. */
    private static final int TRIES_BEYOND_SHAPE = 40;

    /** The search on the expressions alone grows with the budget, up to that of so many databases. */
    private static final int MOST_DATABASES_WITH_VALUES = 10_000;

    private static final int VALUES_FOR_A_DATABASE = 100;

    private static final int ENOUGH_WITH_ROWS = 8;
    private static final int STARVED_FACTOR = 8;
    /** A database, and what differs on it. */
    private record Evidence(Database database, Difference difference) {}

    private final Program original;
    private final Program rewrite;
    private final List<InputTable> tables;
    private final CounterexampleScript counterexample;
    private final SearchOptions options;
    private final Deadline deadline;
    private final List<String> notes;
    private final Judge judge;
    private final Goals goals;

    /** The smallest so far. A difference in rows replaces one that is only in the columns. */
    private Optional<Evidence> evidence = Optional.empty();

    private boolean shrinking;
    private int compared;
    private int withRows;
    private int orderChecks;
    private boolean outOfTime;
    private boolean judging;

    Search(
            Program original,
            Program rewrite,
            List<InputTable> tables,
            CounterexampleScript counterexample,
            SearchOptions options,
            Deadline deadline,
            List<String> notes) {
        this.original = original;
        this.rewrite = rewrite;
        this.tables = tables;
        this.counterexample = counterexample;
        this.options = options;
        this.deadline = deadline;
        this.notes = notes;
        this.judge = new Judge(original, rewrite);
        this.goals = new Goals(original, rewrite);
    }

    /** Throws {@link Unverifiable} if it comes to neither of the other verdicts. */
    Verdict run(MemoryTables memory) {
        try { // One database can take long too, if a query multiplies its rows.
            memory.within(deadline.timeLeftWithGrace(), () -> {
                find().ifPresent(this::shrink);
                return true;
            });
        } catch (CancellationException late) {
            outOfTime = true;
        }
        return evidence.map(this::different).orElseGet(this::withoutDifference);
    }

    /** A database on which the rows differ. */
    private Optional<Database> find() {
        Deadline ownShare = Deadline.after(options.budget());
        DatabaseGenerator generator = new DatabaseGenerator(original, rewrite, tables, new Random(options.seed()));
        Lazy<Iterator<Database>> rare = new Lazy<>(() -> generator
                .withRareValues(Math.min(MOST_DATABASES_WITH_VALUES, options.databases()) * VALUES_FOR_A_DATABASE)
                .iterator());
        int limit = options.databases();
        for (int round = 0; round < limit || isStarved(round, limit); round++) {
            // A verdict needs the first glance, which may therefore run on into the time of grace.
            if (round >= FIRST_GLANCE && (deadline.hasPassed() || ownShare.hasPassed())) {
                break;
            }
            boolean glancing = round < FIRST_GLANCE;
            Optional<Goal> goal = glancing ? goals.suspect(round) : goals.next(round);
            Database database;
            if (round == 0) {
                database = Database.empty(tables);
            } else if (!glancing && goal.isEmpty() && rare.get().hasNext()) {
                database = rare.get().next();
            } else {
                database = generator.next(goal.map(Goal::target));
            }
            Optional<Judge.Trial> trial = judge.run(database);
            if (trial.isEmpty()) {
                continue;
            }
            compared++;
            withRows += trial.get().hasRows() ? 1 : 0;
            goal.filter(steered -> !glancing).ifPresent(goals::observe);
            Optional<Difference> difference = trial.get().difference().filter(this::matters);
            if (difference.filter(Difference::inRows).isPresent()) {
                judging = true;
                if (judge.holdsInAnyOrder(database, trial.get())) {
                    evidence = difference.map(inRows -> new Evidence(database, inRows));
                    return Optional.of(database);
                }
                judging = false;
            } else if (difference.isPresent() && evidence.isEmpty()) {
                evidence = Optional.of(new Evidence(database, difference.get()));
                limit = Math.min(limit, round + TRIES_BEYOND_SHAPE);
            } else if (!glancing && database.size() > 1 && trial.get().hasRows() && orderChecks++ < ORDER_CHECKS) {
                judge.lookForOrderDependence(database, trial.get());
            }
        }
        return Optional.empty();
    }

    private boolean matters(Difference difference) {
        return !(options.allows(SearchOptions.Allowance.OTHER_PRECISION) && difference.isOnlyInPrecision());
    }

    /** A short search goes on for a while if hardly any row has got through. */
    private boolean isStarved(int round, int limit) {
        return withRows < ENOUGH_WITH_ROWS && round / STARVED_FACTOR < limit;
    }

    private Verdict different(Evidence found) {
        List<String> all = new ArrayList<>(notes);
        if (shrinking) {
            all.add("the time ran out, so this database may have more rows than it needs");
        }
        return new Verdict.Different(
                found.database(), found.difference(), counterexample.of(found.database()), List.copyOf(all));
    }

    /** Trying every row order at each step is slow, and needed only if the quick way ends on a matter of order. */
    private void shrink(Database found) {
        shrinking = true;
        boolean orderMatters =
                original.orderHazard().isPresent() || rewrite.orderHazard().isPresent();
        Database small = Shrinker.shrink(found, orderMatters ? judge::differsAsStored : this::keepIfEvidence);
        if (orderMatters && small.size() < found.size() && !keepIfEvidence(small)) {
            Shrinker.shrink(found, this::keepIfEvidence);
        }
        shrinking = false;
    }

    private boolean keepIfEvidence(Database database) {
        Optional<Difference> difference = judge.differenceInAnyOrder(database);
        difference.ifPresent(inRows -> evidence = Optional.of(new Evidence(database, inRows)));
        return difference.isPresent();
    }

    private Verdict withoutDifference() {
        Optional<Unverifiable> doubt = judge.doubt(options.allows(SearchOptions.Allowance.ROW_ORDER), withRows == 0);
        if (doubt.isPresent()) {
            throw doubt.get();
        }
        if (outOfTime && (judging || compared < FIRST_GLANCE)) {
            throw new Unverifiable(
                    original.start(),
                    "the time budget ran out after only " + compared + " databases; give a longer --budget");
        }
        if (withRows == 0) {
            throw new Unverifiable(
                    original.start(), "neither script yielded a row on any of " + compared + " databases");
        }
        List<List<String>> misses = goals.misses();
        List<String> missed =
                misses.stream().flatMap(own -> own.stream().limit(1)).toList();
        Verdict.Coverage coverage = new Verdict.Coverage(
                misses.size() - missed.size(),
                misses.size(),
                missed.stream().distinct().toList());
        return new Verdict.NoDifferenceFound(compared, coverage, judge.renamedColumns(), notes);
    }
}
