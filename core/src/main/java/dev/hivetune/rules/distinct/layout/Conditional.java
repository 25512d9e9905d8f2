package dev.hivetune.rules.distinct.layout;

import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A distinct argument that is one value or NULL, such as {@code if(paid, user_id, NULL)}. Its distinct values are those
 * values of {@code base} for which any row met the condition, so it needs no grouping of its own: a flag will do.
 *
 * @param results the places in the argument where the base is the result
 */
public record Conditional(AggregationTerm argument, AggregationTerm base, List<Expression> results) {

    /**
     * The conditionals to turn into flags. One that shares its base with no other argument saves nothing, and is only
     * taken where there is no better.
     */
    static List<Conditional> worthFolding(Aggregation aggregation) {
        List<Conditional> shared = sharingABase(aggregation);
        return shared.isEmpty() ? all(aggregation) : shared;
    }

    public static List<Conditional> sharingABase(Aggregation aggregation) {
        List<Conditional> all = all(aggregation);
        Set<List<AggregationTerm>> counted = Set.copyOf(aggregation.distinctArguments());
        Map<AggregationTerm, Long> sharers =
                all.stream().collect(Collectors.groupingBy(Conditional::base, Collectors.counting()));
        return all.stream()
                .filter(one -> counted.contains(List.of(one.base)) || sharers.getOrDefault(one.base, 0L) > 1)
                .toList();
    }

    private static List<Conditional> all(Aggregation aggregation) {
        Set<List<AggregationTerm>> counted = Set.copyOf(aggregation.distinctArguments());
        return aggregation.distinctArguments().stream()
                .filter(arguments -> arguments.size() == 1)
                .flatMap(arguments -> of(arguments.get(0), aggregation).stream())
                .filter(conditional -> isSafeOnEveryRow(conditional.base, counted, aggregation))
                .toList();
    }

    private static Optional<Conditional> of(AggregationTerm argument, Aggregation aggregation) {
        List<Expression> results = branches(argument.syntax().withoutParentheses()).stream()
                .filter(result -> !Conditions.isNull(result))
                .toList();
        List<AggregationTerm> values =
                results.stream().map(aggregation::term).distinct().toList();
        return values.size() == 1 ? Optional.of(new Conditional(argument, values.get(0), results)) : Optional.empty();
    }

    /** The condition may be there to keep an expression from failing, so only what is known not to fail is unguarded. */
    private static boolean isSafeOnEveryRow(
            AggregationTerm base, Set<List<AggregationTerm>> counted, Aggregation aggregation) {
        return base.isColumn()
                || (counted.contains(List.of(base))
                        && aggregation.doubtAbout(base).isEmpty());
    }

    /** The results that an IF or a CASE chooses from. */
    static List<Expression> branches(Expression expression) {
        if (expression instanceof Expression.Call call
                && call.name().equals("if")
                && call.arguments().size() == 3) {
            return call.arguments().subList(1, 3);
        }
        if (expression instanceof Expression.Case choice) {
            return Stream.concat(
                            choice.branches().stream().map(Expression.Case.When::result), choice.otherwise().stream())
                    .toList();
        }
        return List.of();
    }

    /** The user's own condition, with 1 in place of the base. */
    public Sql flag(Source source) {
        return Sql.copy(
                source,
                argument.syntax().span(),
                new Edits(results.stream()
                        .map(result -> new Edit(result.span(), "1"))
                        .toList()));
    }
}
