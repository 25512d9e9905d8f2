package dev.hivetune.engine.local.query;

import dev.hivetune.hive.Evaluator;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.Term;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.plan.typed.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Conditions that a step's rows must meet to affect the result. They are handed down the plan to the scans, which skip
 * the partitions that fail them. A condition on slots that a step lacks is harmless there: no scan below has them.
 */
record Demands(List<Term> conditions) {
    static final Demands NONE = new Demands(List.of());

    private static final Set<String> COMPARISONS = Set.of("=", "<>", "<", "<=", ">", ">=", "in", "like", "isnotnull");

    /** Substitution can double or deepen a condition at each level of a query. Dropping it only prunes less. */
    private static final int MOST_GROWTH = 500;

    private static final int DEEPEST = 24;

    Demands and(Term condition) {
        return new Demands(Stream.concat(conditions.stream(), condition.conjuncts().stream())
                .toList());
    }

    Demands below(Map<Slot, Term> definitions) {
        return new Demands(conditions.stream()
                .flatMap(condition -> Stream.of(condition.substitute(definitions))
                        .filter(grown -> grown.size() <= condition.size() + MOST_GROWTH
                                && grown.depth() <= Math.max(DEEPEST, condition.depth())))
                .toList());
    }

    /** Only a whole window partition can be left out. */
    Demands below(Step.Windows windows) {
        return keeping(condition -> windows.calls().values().stream()
                .allMatch(call -> condition.slots().allMatch(call.partitionBy()::contains)));
    }

    Demands leftOf(Step.Join join) {
        return switch (join.kind()) {
            case INNER, CROSS, LEFT_SEMI -> across(join);
            case LEFT, LEFT_ANTI -> this;
            case RIGHT -> keeping(Demands::rejectsNull).across(join);
            case FULL -> NONE;
        };
    }

    Demands rightOf(Step.Join join) {
        return switch (join.kind()) {
            case INNER, CROSS, LEFT_SEMI, LEFT_ANTI -> across(join);
            case LEFT -> keeping(Demands::rejectsNull).across(join);
            case RIGHT -> this;
            case FULL -> NONE;
        };
    }

    /** Whether a partition with these values of the keys may hold rows that matter. */
    Predicate<List<@Nullable Object>> onPartitions(List<Slot> keys, HiveFunctions functions) {
        if (keys.isEmpty()) {
            return values -> true;
        }
        List<Evaluator> tests = conditions.stream()
                .flatMap(condition -> weakened(condition, keys).stream())
                .distinct()
                .map(condition -> functions.evaluator(condition, keys))
                .toList();
        return values -> tests.stream().allMatch(test -> mayHold(test, values));
    }

    /** With the join's condition, and with what holds of one side's key said of the other's too. */
    private Demands across(Step.Join join) {
        Map<Slot, Term> partners = new HashMap<>();
        join.condition().conjuncts().stream().filter(part -> part.isCallOf("=")).forEach(equality -> {
            if (equality.operands().get(0) instanceof Slot left
                    && equality.operands().get(1) instanceof Slot right
                    && left.type().equals(right.type())
                    && !left.type().isFloating()) {
                partners.put(left, right);
                partners.put(right, left);
            }
        });
        Demands both = and(join.condition());
        Demands mirrored = both.keeping(
                        condition -> condition.slots().distinct().count() == 1)
                .below(partners);
        return new Demands(Stream.concat(both.conditions.stream(), mirrored.conditions.stream())
                .distinct()
                .toList());
    }

    private Demands keeping(Predicate<Term> test) {
        return new Demands(conditions.stream().filter(test).toList());
    }

    /** Leaving out a partner that fails such a condition only makes a row of NULLs, which fails it too. */
    private static boolean rejectsNull(Term condition) {
        return COMPARISONS.stream().anyMatch(condition::isCallOf)
                && condition.operands().get(0) instanceof Slot
                && condition.operands().stream().skip(1).allMatch(Term.Constant.class::isInstance);
    }

    /** What follows from a condition for the keys alone. */
    private static Optional<Term> weakened(Term condition, List<Slot> keys) {
        if (condition.slots().allMatch(keys::contains) && condition.isRepeatable()) {
            return Optional.of(condition);
        }
        if (!condition.isCallOf("and") && !condition.isCallOf("or")) {
            return Optional.empty();
        }
        List<Term> parts = condition.operands().stream()
                .flatMap(part -> weakened(part, keys).stream())
                .toList();
        if (parts.isEmpty()
                || (condition.isCallOf("or")
                        && parts.size() < condition.operands().size())) {
            return Optional.empty();
        }
        return Optional.of(parts.size() == 1 ? parts.get(0) : ((Term.Call) condition).with(parts));
    }

    private static boolean mayHold(Evaluator test, List<@Nullable Object> values) {
        try {
            return Objects.equals(test.apply(values.toArray()), true);
        } catch (HiveFailure failsIfReached) {
            // The query itself decides whether any row gets as far as this condition.
            return true;
        }
    }
}
