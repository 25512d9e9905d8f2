package dev.hivetune.verify.data;

import dev.hivetune.engine.local.duck.DuckFailure;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.verify.program.Program;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Which conditions have been seen both ways, and which to steer toward next. Each is confirmed by a query. */
public final class Goals {
    /** A goal that so many databases made for it have missed is likely out of reach. */
    private static final int MOST_ATTEMPTS = 12;

    /** Every other database is left to chance, which finds what no single condition stands for. */
    private static final int STEER_EVERY = 2;

    private final List<List<Goal>> conditions;
    private final Deque<Goal> open = new ArrayDeque<>();
    private final IdentityHashMap<Goal, BooleanSupplier> probes = new IdentityHashMap<>();
    private final IdentityHashMap<Goal, Integer> attempts = new IdentityHashMap<>();
    private final Set<Goal> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Goal> unobservable = Collections.newSetFromMap(new IdentityHashMap<>());

    public Goals(List<Program> programs) {
        this.conditions = programs.stream()
                .flatMap(program -> program.plans().stream())
                .flatMap(plan -> Goal.of(plan).stream())
                .toList();
        conditions.forEach(open::addAll);
    }

    public Optional<Goal> next(int round) {
        return round % STEER_EVERY == 0 ? Optional.empty() : Optional.ofNullable(open.poll());
    }

    /** After both scripts have run on a database that was made for the goal. */
    public void observe(Goal goal) {
        try {
            if (probes.computeIfAbsent(
                            goal, key -> goal.wish().plan().probe(goal.witness().get()))
                    .getAsBoolean()) {
                seen.add(goal);
            } else if (attempts.merge(goal, 1, Integer::sum) < MOST_ATTEMPTS) {
                open.add(goal);
            }
        } catch (DuckFailure | HiveFailure correlated) {
            // A step of a correlated subquery cannot be run by itself.
            unobservable.add(goal);
        }
    }

    /** For each condition that can be watched, what it was never seen to do. */
    public List<List<String>> misses() {
        return conditions.stream()
                .filter(goals -> goals.stream().noneMatch(unobservable::contains))
                .map(goals -> goals.stream()
                        .filter(goal -> !seen.contains(goal))
                        .map(Goal::subject)
                        .toList())
                .toList();
    }
}
