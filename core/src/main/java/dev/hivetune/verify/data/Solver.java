package dev.hivetune.verify.data;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Changes variables, one at a time, until conditions come out as wanted. It may fail: the database is run anyway. */
final class Solver {
    private static final int PASSES = 4;
    private static final int TRIES = 30;

    /** Counted in calls rather than by the clock, so that the databases follow from the seed alone. */
    private static final int MOST_CALLS = 300_000;

    /** {@code wanted} is true, false, or null for unknown. */
    record Demand(Node node, QueryPart part, @Nullable Boolean wanted) {}

    private final Map<Variable, @Nullable Object> values;
    private final Set<Variable> pinned;
    private final Candidates candidates;
    private final Random random;
    private final Set<Demand> met = new LinkedHashSet<>();
    private long calls;

    /** It leaves the {@code pinned} variables as they are. */
    Solver(Map<Variable, @Nullable Object> values, Set<Variable> pinned, Candidates candidates, Random random) {
        this.pinned = pinned;
        this.values = values;
        this.candidates = candidates;
        this.random = random;
    }

    /** Conditions on one variable come first, so that joins copy the values that filters have settled on. */
    void solve(List<Demand> demands) {
        List<Demand> ordered = new ArrayList<>(demands);
        Collections.shuffle(ordered, random);
        ordered.sort(Comparator.comparing(demand -> demand.node().variables.size() > 1));
        for (int pass = 0; pass < PASSES; pass++) {
            boolean changed = false;
            for (Demand demand : ordered) {
                if (demand.part().isActive(values)) {
                    changed |= !isMet(demand) && !demand.node().unknown;
                    meet(demand);
                }
            }
            if (!changed) {
                return;
            }
        }
    }

    private void meet(Demand demand) {
        if (calls > MOST_CALLS) {
            return;
        }
        Node node = demand.node();
        Boolean wanted = demand.wanted();
        if (node.function.equals("not")) {
            meet(new Demand(node.operands.get(0), demand.part(), wanted == null ? null : Boolean.valueOf(!wanted)));
        } else if (node.function.equals("and") || node.function.equals("or")) {
            boolean needsAll = Boolean.valueOf(node.function.equals("and")).equals(wanted);
            if (needsAll || !isMet(demand)) {
                List<Node> chosen = needsAll ? node.operands : List.of(Values.pick(node.operands, random));
                chosen.forEach(operand -> meet(new Demand(operand, demand.part(), wanted)));
            }
        } else if (!node.unknown && !node.variables.isEmpty()) {
            if (!isMet(demand) && !invert(demand)) {
                repair(demand);
            }
            if (isMet(demand)) {
                met.add(demand);
            }
        }
    }

    /** Whether working back from the condition has met it, and broken no other. */
    private boolean invert(Demand demand) {
        if (!Boolean.TRUE.equals(demand.wanted())) {
            return false;
        }
        for (Map<Variable, Object> changes :
                new Inversion(values).toMeet(demand.node()).toList()) {
            if (!changes.isEmpty() && Collections.disjoint(changes.keySet(), pinned)) {
                Map<Variable, @Nullable Object> old = new HashMap<>();
                changes.forEach((variable, value) -> old.put(variable, values.put(variable, value)));
                if (isMet(demand)
                        && met.stream()
                                .filter(other -> !Collections.disjoint(other.node().variables, changes.keySet()))
                                .allMatch(this::isMet)) {
                    return true;
                }
                values.putAll(old);
            }
        }
        return false;
    }

    /** Takes the first change that breaks nothing else, or failing that the first that works. */
    private void repair(Demand demand) {
        Optional<Runnable> fallback = Optional.empty();
        for (int attempt = 0; attempt < TRIES && calls <= MOST_CALLS; attempt++) {
            Variable variable = Values.pick(demand.node().variables, random);
            if (pinned.contains(variable)) {
                continue;
            }
            Object old = values.get(variable);
            Object candidate = candidates.candidate(variable, demand.node(), values, random);
            values.put(variable, candidate);
            if (isMet(demand)) {
                if (met.stream()
                        .filter(other -> other.node().variables.contains(variable))
                        .allMatch(this::isMet)) {
                    return;
                }
                fallback = fallback.or(() -> Optional.of(() -> values.put(variable, candidate)));
            }
            // A NULL that has been filled stays so: with two NULLs, no single change could help.
            if (old != null || demand.wanted() == null || !met.stream().allMatch(this::isMet)) {
                values.put(variable, old);
            }
        }
        fallback.ifPresent(Runnable::run);
    }

    private boolean isMet(Demand demand) {
        Map<Node, @Nullable Object> computed = new HashMap<>();
        boolean holds = !demand.part().isActive(values)
                || Objects.equals(demand.node().value(values, computed), demand.wanted());
        calls += 1 + computed.size();
        return holds;
    }
}
