package dev.hivetune.rules.distinct;

import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Settings;
import dev.hivetune.cost.Cluster;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Reference.Reach;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rules.distinct.layout.Aggregation;
import dev.hivetune.rules.distinct.layout.AggregationTerm;
import dev.hivetune.rules.distinct.layout.Measure;
import dev.hivetune.rules.distinct.layout.Pass;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The rule's preconditions. Each gives the reason why a block must stay as it is, or nothing. */
final class Obstacles {
    private static final Set<String> SPLITTABLE = Set.of("count", "sum", "avg", "min", "max");

    private static final List<Function<Aggregation, Optional<String>>> CHECKLIST = List.of(
            Obstacles::sharedFrom,
            Obstacles::ownGroupingSets,
            Obstacles::specialSelectList,
            Obstacles::barePlaceholder,
            Obstacles::subqueryAfterGrouping,
            Obstacles::unresolvedName,
            Obstacles::correlation,
            Obstacles::undecidedPosition,
            Obstacles::otherAggregate,
            Obstacles::possibleUserAggregate,
            Obstacles::strayColumn,
            Obstacles::sharedUnrepeatableTerm,
            Obstacles::customColumnLabels,
            Obstacles::tuplesLeftAlone,
            Obstacles::innerSortByAggregate,
            Obstacles::failsAsWritten);

    private Obstacles() {}

    static Optional<String> toAnyRewrite(Aggregation aggregation) {
        return CHECKLIST.stream()
                .flatMap(check -> check.apply(aggregation).stream())
                .findFirst();
    }

    static Optional<String> to(List<Pass> passes, Aggregation aggregation) {
        if (passes.stream().anyMatch(Pass::usesGroupingSets)
                && !HiveBehaviour.aggregatesOnMapSide(aggregation.settings())) {
            return Optional.of("grouping sets need hive.map.aggr=true; the strategy union-all does not");
        }
        if (passes.stream().anyMatch(Pass::leavesDistinctAverage)) {
            return Optional.of("an avg(DISTINCT) would stay, over grouped rows, where Hive 2 fails in vectorized mode");
        }
        if (passes.size() == 1) {
            return Optional.empty();
        }
        return doubtAboutInput(aggregation)
                .map(doubt -> "it would read its input " + passes.size() + " times, and " + doubt
                        + " may differ between them");
    }

    private static Optional<String> innerSortByAggregate(Aggregation aggregation) {
        boolean sortsByAggregate = aggregation.select().arrangement().keys().stream()
                .flatMap(Expression::descendants)
                .anyMatch(aggregation.statement().functions()::isGroupAggregate);
        return when(
                sortsByAggregate
                        && aggregation.statement().results().stream()
                                .noneMatch(result -> result == aggregation.block()),
                "it is a subquery that is sorted by an aggregate, which Hive 4 may not compile over grouped rows");
    }

    private static Optional<String> tuplesLeftAlone(Aggregation aggregation) {
        return when(
                HiveBehaviour.mayCountTuplesWithNullsWhenPruned(aggregation),
                "where only its distinct counts are read, Hive on Tez counts the rows with a NULL in count(DISTINCT a, b), so a rewrite could change the numbers");
    }

    private static Optional<String> doubtAboutInput(Aggregation aggregation) {
        Determinism repeatability = new Determinism(aggregation.statement().functions());
        Stream<Expression> expressions = Stream.concat(
                aggregation.select().where().stream().map(Select.Condition::expression),
                inputTerms(aggregation).map(AggregationTerm::syntax));
        return Stream.concat(
                        aggregation.block().inputs().stream().map(repeatability::doubtAbout),
                        expressions.map(repeatability::doubtAbout))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static Optional<String> sharedFrom(Aggregation aggregation) {
        Select.From from = aggregation.select().from().orElseThrow();
        if (from.shared()) {
            return Optional.of("it shares its FROM clause with the other branches of a multi-insert");
        }
        return when(!from.span().contains(from.item().span()), "its LATERAL VIEW stands apart from its FROM clause");
    }

    private static Optional<String> ownGroupingSets(Aggregation aggregation) {
        return when(Blocks.hasGroupingSets(aggregation.block()), "it has grouping sets of its own");
    }

    private static Optional<String> specialSelectList(Aggregation aggregation) {
        boolean hasStar =
                aggregation.select().items().stream().anyMatch(item -> item.expression() instanceof Expression.Star);
        return when(hasStar, "its select list has a *")
                .or(() -> when(
                        aggregation.select().projection().distinct()
                                && !aggregation.keys().isEmpty(),
                        "it has SELECT DISTINCT beside GROUP BY, which Hive compiles only in some plans"))
                .or(() ->
                        when(aggregation.select().projection().transform().isPresent(), "it feeds a TRANSFORM script"));
    }

    /** FROM and WHERE move whole, so they may hold one. The other clauses are taken apart. */
    private static Optional<String> barePlaceholder(Aggregation aggregation) {
        return Stream.concat(
                        aggregation.select().resultExpressions().stream(), aggregation.select().groupingKeys().stream())
                .flatMap(Expression::descendants)
                .filter(Expression.Placeholder.class::isInstance)
                .findFirst()
                .map(found -> text(found, aggregation)
                        + " may stand for any text, and is in a clause that would be taken apart");
    }

    private static Optional<String> subqueryAfterGrouping(Aggregation aggregation) {
        return when(
                afterGrouping(aggregation).anyMatch(Expression.Subquery.class::isInstance),
                "it has a subquery after its GROUP BY or in its select list");
    }

    private static Optional<String> unresolvedName(Aggregation aggregation) {
        return aggregation.bindings().problems().stream()
                .filter(problem -> aggregation.select().span().contains(problem.span()))
                .findFirst()
                .map(problem -> "by the DDL, " + problem.message());
    }

    /** A subquery in FROM cannot see the enclosing query, and that is where the WHERE clause would go. */
    private static Optional<String> correlation(Aggregation aggregation) {
        List<Reach> reaches = aggregation.block().expressions().stream()
                .flatMap(aggregation.bindings()::referencesIn)
                .map(Reference::reach)
                .toList();
        return when(reaches.contains(Reach.OUTER), "it is a correlated subquery")
                .or(() -> when(
                        reaches.contains(Reach.INPUT_OR_OUTER),
                        "it may be a correlated subquery; --schema would tell"));
    }

    private static Optional<String> undecidedPosition(Aggregation aggregation) {
        return when(
                !Aggregation.groupsByPosition(aggregation.settings())
                        && aggregation.select().groupingKeys().stream()
                                .anyMatch(key -> Aggregation.position(key).isPresent()),
                "a number in GROUP BY is a position only with hive.groupby.position.alias=true, which the script does not set");
    }

    private static Optional<String> otherAggregate(Aggregation aggregation) {
        return aggregation.measures().stream()
                .filter(measure -> !isSplittable(measure))
                .findFirst()
                .map(measure -> text(measure.call(), aggregation) + " cannot be computed in two steps");
    }

    private static boolean isSplittable(Measure measure) {
        List<Expression> written = measure.call().arguments();
        boolean countsRows = written.size() == 1
                && written.get(0) instanceof Expression.Star star
                && star.table().isEmpty();
        if (measure.isCount() && !measure.isDistinct() && countsRows) {
            return true;
        }
        return SPLITTABLE.contains(measure.function())
                && measure.arguments().size() == written.size()
                && (written.size() == 1 || (written.size() > 1 && measure.isCount() && measure.isDistinct()));
    }

    /** Only a function around an aggregate, or inside a key or an aggregate, is sure to be scalar. */
    private static Optional<String> possibleUserAggregate(Aggregation aggregation) {
        Functions functions = aggregation.statement().functions();
        return afterGrouping(aggregation)
                .filter(part -> part instanceof Expression.Call call
                        && call.over().isEmpty()
                        && functions.kindOf(call) == Functions.Kind.UNKNOWN)
                .filter(call -> aggregation.uses().stream()
                        .noneMatch(use -> use.syntax().span().contains(call.span())))
                .filter(call -> call.descendants().noneMatch(functions::isGroupAggregate))
                .findFirst()
                .map(call -> text(call, aggregation) + " is not built in, and may be an aggregate");
    }

    private static Optional<String> strayColumn(Aggregation aggregation) {
        for (Expression stray : aggregation.strays()) {
            if (aggregation
                    .bindings()
                    .reference(stray)
                    .filter(reference -> reference.reach() == Reach.RESULT)
                    .isEmpty()) {
                return Optional.of(text(stray, aggregation) + " is not clearly one of its GROUP BY keys");
            }
            if (!aggregation.select().arrangement().keys().contains(stray) && isAlsoInAKey(stray, aggregation)) {
                return Optional.of(text(stray, aggregation)
                        + " is both an alias and a grouped column, and Hive's versions differ on which wins");
            }
        }
        return Optional.empty();
    }

    private static boolean isAlsoInAKey(Expression alias, Aggregation aggregation) {
        Optional<String> name = ResultColumns.ownName(alias).map(Name::key);
        return aggregation.keys().stream()
                .flatMap(key -> key.syntax().descendants())
                .anyMatch(part -> ResultColumns.ownName(part).map(Name::key).equals(name));
    }

    /** The rewrite computes each term once a row, however many aggregates mention it. */
    private static Optional<String> sharedUnrepeatableTerm(Aggregation aggregation) {
        Set<AggregationTerm> seen = new HashSet<>();
        return inputTerms(aggregation)
                .filter(term -> !seen.add(term))
                .flatMap(term -> aggregation.doubtAbout(term).stream())
                .findFirst()
                .map(doubt -> doubt + " may give another result each time, and would be called less often");
    }

    private static Optional<String> customColumnLabels(Aggregation aggregation) {
        Settings settings = aggregation.settings();
        boolean custom = settings.isOn("hive.autogen.columnalias.prefix.includefuncname", false)
                || settings.get("hive.autogen.columnalias.prefix.label").isPresent();
        return when(
                custom && aggregation.hasUnnamedItem(),
                "with hive.autogen.columnalias set, its columns without an alias would get other names");
    }

    private static Optional<String> failsAsWritten(Aggregation aggregation) {
        return when(
                new Cluster(aggregation.settings()).spreadsAtRandom()
                        && aggregation.distinctArguments().size() > 1,
                "Hive refuses several distinct arguments with hive.groupby.skewindata=true (error 10022); drop that setting");
    }

    private static Stream<AggregationTerm> inputTerms(Aggregation aggregation) {
        return Stream.concat(
                aggregation.keys().stream(),
                aggregation.measures().stream().flatMap(measure -> measure.arguments().stream()));
    }

    private static Stream<Expression> afterGrouping(Aggregation aggregation) {
        return aggregation.select().resultExpressions().stream().flatMap(Expression::descendants);
    }

    private static String text(Expression expression, Aggregation aggregation) {
        return Excerpt.of(aggregation.source(), expression.span());
    }

    private static Optional<String> when(boolean condition, String reason) {
        return condition ? Optional.of(reason) : Optional.empty();
    }
}
