package dev.hivetune.verify.data;

import dev.hivetune.engine.local.duck.DuckFailure;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.verify.program.Program;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Which conditions have been seen both ways, and which to steer toward next. Each is confirmed by a query. */
public final class Goals {
    /** A goal that so many databases made for it have missed is likely out of reach. */
    private static final int MOST_ATTEMPTS = 12;

    private final List<List<Goal>> conditions;
    private final Deque<Goal> open = new ArrayDeque<>();
    private final IdentityHashMap<Goal, BooleanSupplier> probes = new IdentityHashMap<>();
    private final IdentityHashMap<Goal, Integer> attempts = new IdentityHashMap<>();
    private final Set<Goal> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Goal> unobservable = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The goals that only one script has. A difference is most likely there. */
    private final Deque<Goal> suspects = new ArrayDeque<>();

    public Goals(Program first, Program second) {
        List<List<Goal>> ofFirst = conditionsOf(first);
        List<List<Goal>> ofSecond = conditionsOf(second);
        this.conditions = Stream.concat(ofFirst.stream(), ofSecond.stream()).toList();
        Map<String, Integer> balance = new HashMap<>();
        ofFirst.forEach(goals -> balance.merge(goals.get(0).likeness(), 1, Integer::sum));
        ofSecond.forEach(goals -> balance.merge(goals.get(0).likeness(), -1, Integer::sum));
        conditions.stream()
                .filter(goals -> balance.getOrDefault(goals.get(0).likeness(), 0) != 0)
                // A long list as a whole says less than the part of it that differs.
                .sorted(Comparator.comparing(goals ->
                        LongLists.isLong(goals.get(0).target().condition().operands())))
                .forEach(suspects::addAll);
        conditions.forEach(open::addAll);
    }

    private static List<List<Goal>> conditionsOf(Program program) {
        return program.plans().stream().flatMap(plan -> Goal.of(plan).stream()).toList();
    }

    /** In turn: a suspect, a goal not yet seen, and chance, which finds what no single condition stands for. */
    public Optional<Goal> next(int round) {
        if (round % 3 == 1 && !suspects.isEmpty()) {
            return suspect(round);
        }
        return round % 3 == 0 ? Optional.empty() : Optional.ofNullable(open.poll());
    }

    /** Suspects, with a turn for chance now and then.  */
    public Optional<Goal> suspect(int round) {
        if (suspects.isEmpty() || round % 3 == 0) {
            return Optional.empty();
        }
        suspects.add(suspects.remove());
        return Optional.of(suspects.getLast());
    }

    /** After both scripts have run on a database that was made for the goal. */
    public void observe(Goal goal) {
        open.remove(goal);
        if (seen.contains(goal) || unobservable.contains(goal)) {
            return;
        }
        try {
            if (probes.computeIfAbsent(
                            goal,
                            key -> goal.target().plan().probe(goal.witness().get()))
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
