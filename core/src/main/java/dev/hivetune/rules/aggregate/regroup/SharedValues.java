package dev.hivetune.rules.aggregate.regroup;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.Fallibility;
import dev.hivetune.plan.properties.ValueOrigin;
import dev.hivetune.plan.reading.Branches;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.plan.shape.AggregationTerm;
import dev.hivetune.plan.shape.Measure;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewExpression.NewOperator;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.spark.SparkOptimizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Distinct arguments that are all one value or NULL, such as {@code if(paid, user_id, NULL)} and {@code user_id}. The distinct
 * values of each are those of the shared one for which it was not NULL in some row. So one grouping serves them all, with
 * a flag for each.
 *
 * @param flags by argument; one that is the shared value itself has none
 * @param assumptions what was seen through the block's input
 */
public record SharedValues(Map<AggregationTerm, Flag> flags, List<String> assumptions) {
    public static final SharedValues NONE = new SharedValues(Map.of(), List.of());

    /**
     * {@code test} is 1 in the rows where the argument has the value {@code base}.
     *
     * @param read the parts of the user's text that the test evaluates
     */
    public record Flag(GroupedValue base, NewExpression test, List<Expression> read) {}

    /** An argument, and the term that it is a conditional of, or else itself. {@code results} are that term's places. */
    private record Member(AggregationTerm argument, AggregationTerm root, List<Expression> results) {}

    /** A conditional that shares its value with no other argument saves nothing, and is taken only where there is no better. */
    public static SharedValues in(Aggregation aggregation) {
        List<List<Member>> families = families(aggregation);
        List<List<Member>> shared =
                families.stream().filter(family -> family.size() > 1).toList();
        Map<AggregationTerm, Flag> flags = new LinkedHashMap<>();
        List<String> assumptions = new ArrayList<>();
        for (List<Member> family : shared.isEmpty() ? families : shared) {
            List<AggregationTerm> roots =
                    family.stream().map(Member::root).distinct().toList();
            GroupedValue base = baseOf(roots, aggregation);
            family.stream()
                    .filter(member -> !base.equals(GroupedValue.of(member.argument)))
                    .forEach(member -> flags.put(member.argument, flag(member, base)));
            if (roots.size() > 1) {
                assumptions.add(Excerpt.of(
                                aggregation.statement().source(),
                                roots.stream().map(AggregationTerm::syntax).toList())
                        + " being one value or NULL");
            }
        }
        return new SharedValues(flags, assumptions);
    }

    /** Spark finds the distinct values once for all such counts of one value. */
    public static NewExpression countWhere(NewExpression value, NewExpression condition) {
        return new NewExpression.Filtered(new NewExpression.Call("count", true, List.of(value)), condition);
    }

    /** What a distinct measure needs the rows grouped by. */
    List<GroupedValue> subjectOf(Measure measure) {
        return flagOf(measure)
                .map(flag -> List.of(flag.base))
                .orElseGet(
                        () -> measure.arguments().stream().map(GroupedValue::of).toList());
    }

    public Optional<Flag> flagOf(Measure measure) {
        return measure.isDistinct() && measure.arguments().size() == 1
                ? Optional.ofNullable(flags.get(measure.arguments().get(0)))
                : Optional.empty();
    }

    private static List<List<Member>> families(Aggregation aggregation) {
        Set<List<AggregationTerm>> counted = Set.copyOf(aggregation.distinctArguments());
        Map<AggregationTerm, List<Member>> byRoot = new LinkedHashMap<>();
        aggregation.distinctArguments().stream()
                .filter(arguments -> arguments.size() == 1)
                .map(arguments -> member(arguments.get(0), counted, aggregation))
                .forEach(member -> byRoot.computeIfAbsent(member.root, root -> new ArrayList<>())
                        .add(member));
        List<List<Member>> families = new ArrayList<>();
        List<Optional<ValueOrigin>> sources = new ArrayList<>();
        byRoot.forEach((root, members) -> {
            Optional<ValueOrigin> own = canBeSeenThrough(members, aggregation)
                    ? Optional.of(trace(root, aggregation).source()).filter(ValueOrigin::hasValue)
                    : Optional.empty();
            for (int i = 0; own.isPresent() && i < families.size(); i++) {
                Optional<ValueOrigin> merged = sources.get(i).flatMap(own.get()::merge);
                if (merged.isPresent()) {
                    sources.set(i, merged);
                    families.get(i).addAll(members);
                    return;
                }
            }
            families.add(members);
            sources.add(own);
        });
        return families;
    }

    private static Member member(
            AggregationTerm argument, Set<List<AggregationTerm>> counted, Aggregation aggregation) {
        List<Expression> results = Branches.onlyResult(argument.syntax(), aggregation.bindings());
        return results.stream()
                .findFirst()
                .map(aggregation::term)
                .filter(root -> isSafeOnEveryRow(root, counted, aggregation))
                .map(root -> new Member(argument, root, results))
                .orElse(new Member(argument, argument, List.of()));
    }

    /** The condition may be there to keep an expression from failing, so only what is known not to fail is unguarded. */
    private static boolean isSafeOnEveryRow(
            AggregationTerm root, Set<List<AggregationTerm>> counted, Aggregation aggregation) {
        boolean mayFail = new SparkOptimizer(aggregation.settings()).mayBeAnsi()
                && new Fallibility(aggregation.properties()).mayFail(root.syntax());
        return (root.isColumn() && !mayFail)
                || (counted.contains(List.of(root))
                        && aggregation.whyNondeterministic(root).isEmpty());
    }

    /** A union may give two columns of one value different types, which a sum would show and a count does not. */
    private static boolean canBeSeenThrough(List<Member> members, Aggregation aggregation) {
        Set<List<AggregationTerm>> arguments =
                members.stream().map(member -> List.of(member.argument)).collect(toSet());
        return members.get(0).root.isColumn()
                && !(aggregation.block().from().orElseThrow() instanceof Relation.Scan)
                && aggregation.distinctMeasures().stream()
                        .allMatch(measure -> measure.isCount() || !arguments.contains(measure.arguments()));
    }

    /** A root that has the value wherever another has it, or else all of them together. */
    private static GroupedValue baseOf(List<AggregationTerm> roots, Aggregation aggregation) {
        if (roots.size() == 1) {
            return new GroupedValue(roots);
        }
        List<ValueOrigin.Traced> traces =
                roots.stream().map(root -> trace(root, aggregation)).toList();
        return IntStream.range(0, roots.size())
                .filter(i -> !traces.get(i).conditional()
                        && traces.stream()
                                .allMatch(other -> covers(traces.get(i).source(), other.source())))
                .mapToObj(i -> GroupedValue.of(roots.get(i)))
                .findFirst()
                .orElse(new GroupedValue(roots));
    }

    private static boolean covers(ValueOrigin whole, ValueOrigin part) {
        return whole.merge(part).equals(Optional.of(whole));
    }

    private static ValueOrigin.Traced trace(AggregationTerm root, Aggregation aggregation) {
        return ValueOrigin.of(root.syntax(), aggregation.block(), aggregation.statement());
    }

    /** The user's own condition with 1 in place of the base, where it shows the base; otherwise a test for NULL. */
    private static Flag flag(Member member, GroupedValue base) {
        Expression argument = member.argument.syntax().withoutParentheses();
        if (!base.equals(GroupedValue.of(member.root))) {
            NewExpression isNull = NewExpression.kept(argument).apply(NewOperator.IS_NULL);
            return new Flag(
                    base,
                    NewExpression.call("if", isNull, NewExpression.number(0), NewExpression.number(1)),
                    List.of(argument));
        }
        Map<Span, NewExpression> ones =
                member.results.stream().collect(toMap(Expression::span, result -> NewExpression.number(1)));
        return new Flag(
                base,
                new NewExpression.Kept(argument, ones),
                argument.children().stream()
                        .filter(part -> !ones.containsKey(part.span()))
                        .toList());
    }
}
