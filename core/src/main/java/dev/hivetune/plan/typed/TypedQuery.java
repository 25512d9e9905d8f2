package dev.hivetune.plan.typed;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundQuery;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Query;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A whole query, typed.
 *
 * @param shared the queries that are computed once for several {@link Step.Reuse}s, each after those that it reads
 * @param functions evaluates its terms
 */
public record TypedQuery(
        QueryOutput result,
        List<String> names,
        Map<Term.Slot, Subquery> subqueries,
        List<QueryOutput> shared,
        HiveFunctions functions) {

    private static final List<String> LEAVE_CHARS_UNPADDED = List.of("upper", "ucase", "lower", "lcase", "concat");

    /**
     * Binds and types a query, or throws a {@link Refusal}.
     *
     * @param targets the types that an INSERT stores the columns as
     */
    public static TypedQuery of(
            List<Query.Cte> with,
            Query query,
            Optional<List<HiveType>> targets,
            Catalog catalog,
            Environment environment) {
        BoundQuery bound = BoundQuery.of(
                with,
                query,
                catalog,
                bindings -> (input, call) ->
                        new FromTyper(new Typing(catalog, environment, bindings)).generatedNames(input, call));
        Typing typing = new Typing(catalog, environment, bound.bindings());
        QueryOutput result = new QueryTyper(typing, Optional.empty()).outermost(bound.result(), targets, query.span());
        List<String> names =
                bound.result().columns().known().stream().map(Column::name).toList();
        return new TypedQuery(
                result, names, typing.subqueries(), typing.inlining().shared(), typing.functions());
    }

    /** Another result, from this query's steps. */
    public TypedQuery yielding(QueryOutput other, List<String> otherNames) {
        return new TypedQuery(other, otherNames, subqueries, shared, functions);
    }

    /** The result's types. The letter case of an ORC or Parquet struct's fields survives only where Hive needs no job. */
    public List<HiveType> types() {
        return onlyFetches(result.step())
                ? result.types()
                : result.types().stream().map(HiveType::inLowerCase).toList();
    }

    /** The positions of the chars that Hive shows without padding, which only writing them out in a job would add. */
    public Set<Integer> unpadded() {
        if (!onlyFetches(result.step())) {
            return Set.of();
        }
        Step step = result.step() instanceof Step.Sort limit ? limit.input() : result.step();
        Map<Term.Slot, Term> items = step instanceof Step.Extend extend ? extend.definitions() : Map.of();
        return IntStream.range(0, result.columns().size())
                .filter(i -> result.columns().get(i).type().is(HiveType.Kind.CHAR))
                .filter(i -> LEAVE_CHARS_UNPADDED.stream()
                        .anyMatch(result.columns().get(i).substitute(items)::isCallOf))
                .boxed()
                .collect(toSet());
    }

    private static boolean onlyFetches(Step step) {
        return step instanceof Step.Scan
                || (step instanceof Step.Filter filter && onlyFetches(filter.input()))
                || (step instanceof Step.Extend extend && onlyFetches(extend.input()))
                || (step instanceof Step.Sort sort && sort.keys().isEmpty() && onlyFetches(sort.input()));
    }

    /** The plain value of an expression that reads no column, cast to a type. */
    public static @Nullable Object constant(
            Expression expression, HiveType type, Catalog catalog, Environment environment) {
        Typing typing = new Typing(catalog, environment, Bindings.none());
        Term term = ExpressionTyper.ofRows(typing, Optional.empty()).type(expression);

        Term cast = Typing.at(expression.span(), () -> typing.functions().cast(term, type));
        return cast instanceof Term.Constant constant
                ? constant.value()
                : typing.functions().evaluator(cast, List.of()).apply(new Object[0]);
    }
}
