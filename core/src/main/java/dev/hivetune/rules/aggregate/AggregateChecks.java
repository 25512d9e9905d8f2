package dev.hivetune.rules.aggregate;

import static dev.hivetune.rewrite.Precondition.refusing;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.GroupByPositions;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Reference.Reach;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.plan.shape.AggregationTerm;
import dev.hivetune.plan.shape.GroupingSets;
import dev.hivetune.plan.shape.Measure;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.build.RollUp;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The preconditions of the rules that take an aggregate apart. */
final class AggregateChecks {

    /** What must hold for each name and call to mean what it seems to. */
    static final List<Precondition<Aggregation>> UNDERSTOOD = List.of(
            refusing(
                    AggregateChecks::selectsStar,
                    "its select list has a *, whose columns engines name differently under a GROUP BY"),
            refusing(
                    aggregation -> aggregation.select().projection().transform().isPresent(),
                    "it feeds a TRANSFORM script"),
            AggregateChecks::unresolvedName,
            AggregateChecks::undecidedPosition,
            AggregateChecks::lateralAlias,
            refusing(
                    AggregateChecks::hasIrregularSets,
                    "its grouping sets repeat a key or a set, use a position, or use a key that GROUP BY does not list; engines differ on those"),
            AggregateChecks::respeltKey,
            AggregateChecks::possibleUserAggregate,
            AggregateChecks::strayColumn);

    /** With what must hold for it to be computed in two steps. */
    static final List<Precondition<Aggregation>> SPLITTING = Stream.<List<Precondition<Aggregation>>>of(
                    List.of(
                            refusing(
                                    AggregateChecks::hasSubqueryAfterGrouping,
                                    "it has a subquery after its GROUP BY or in its select list"),
                            AggregateChecks::correlation,
                            AggregateChecks::otherAggregate),
                    UNDERSTOOD,
                    List.of(AggregateChecks::sharedUnrepeatableTerm))
            .flatMap(List::stream)
            .toList();

    private AggregateChecks() {}

    private static boolean selectsStar(Aggregation aggregation) {
        return aggregation.select().items().stream().anyMatch(item -> item.expression() instanceof Expression.Star);
    }

    private static boolean hasSubqueryAfterGrouping(Aggregation aggregation) {
        return afterGrouping(aggregation).anyMatch(Expression.Subquery.class::isInstance);
    }

    private static Optional<String> unresolvedName(Aggregation aggregation) {
        return aggregation.bindings().problems().stream()
                .filter(problem -> aggregation.select().span().contains(problem.span()))
                .findFirst()
                .map(problem -> "according to the DDL, " + problem.message());
    }

    /** A subquery in FROM cannot see the enclosing query, and that is where the WHERE clause would go. */
    private static Optional<String> correlation(Aggregation aggregation) {
        Set<Reach> reaches = aggregation.block().expressions().stream()
                .flatMap(aggregation.bindings()::referencesIn)
                .map(Reference::reach)
                .collect(toSet());
        if (reaches.contains(Reach.OUTER)) {
            return Optional.of("it is a correlated subquery");
        }
        return reaches.contains(Reach.INPUT_OR_OUTER)
                ? Optional.of("it may be a correlated subquery; give the DDL with --schema")
                : Optional.empty();
    }

    private static Optional<String> undecidedPosition(Aggregation aggregation) {
        return !GroupByPositions.areEnabled(aggregation.settings())
                        && hasPosition(aggregation.select().groupingKeys())
                ? Optional.of(
                        "a number in GROUP BY is a position only with hive.groupby.position.alias=true, which the script does not set")
                : Optional.empty();
    }

    /** Only DDL tells it from a column, and a new subquery's columns would hide it. */
    private static Optional<String> lateralAlias(Aggregation aggregation) {
        if (!aggregation.settings().target().dialect().hasLateralAliases()) {
            return Optional.empty();
        }
        Select select = aggregation.select();
        return Stream.concat(
                        select.groupingKeys().stream(), select.items().stream().map(Select.Item::expression))
                .flatMap(Expression::descendants)
                .filter(part -> aggregation
                        .bindings()
                        .reference(part)
                        .filter(reference -> reference.reach() == Reach.RESULT)
                        .isPresent())
                .findFirst()
                .map(alias -> text(alias, aggregation)
                        + " seems to be an alias from its own select list; write the expression out");
    }

    private static boolean hasPosition(List<Expression> keys) {
        return keys.stream().anyMatch(key -> GroupByPositions.position(key).isPresent());
    }

    /** Without a list of keys, nothing says in which order {@code grouping__id} takes them. */
    private static boolean hasIrregularSets(Aggregation aggregation) {
        GroupingSets sets = aggregation.sets();
        if (sets.isPlain()) {
            return false;
        }
        Select.GroupBy written = aggregation.select().groupBy().orElseThrow();
        List<Expression> inSets = written.sets().stream().flatMap(List::stream).toList();
        boolean listsKeys = !inSets.equals(written.keys());
        return hasPosition(written.keys())
                || hasPosition(inSets)
                || sets.keys().isEmpty()
                || (listsKeys
                        ? written.keys().size() > sets.keys().size()
                        : afterGrouping(aggregation).anyMatch(AggregateChecks::isGroupingId))
                || sets.written().stream().map(Set::copyOf).distinct().count()
                        < sets.written().size()
                || sets.written().stream().mapToInt(List::size).sum() < inSets.size()
                || !sets.written().stream().allMatch(sets.keys()::containsAll);
    }

    private static boolean isGroupingId(Expression expression) {
        return expression instanceof Expression.Identifier && GroupingSets.isSetTest(expression);
    }

    /** Hive finds a key by its text. It computes {@code upper(t.k)} from the key k, which is blanked in other sets than {@code upper(k)}. */
    private static Optional<String> respeltKey(Aggregation aggregation) {
        return aggregation.uses().stream()
                .filter(use -> !aggregation.sets().isPlain()
                        && !use.isColumn()
                        && aggregation.keys().contains(use))
                .filter(use -> use.syntax()
                        .descendants()
                        .skip(1)
                        .map(aggregation::term)
                        .anyMatch(aggregation.keys()::contains))
                .filter(use -> !spelling(use, aggregation)
                        .equalsIgnoreCase(spelling(
                                aggregation.keys().get(aggregation.keys().indexOf(use)), aggregation)))
                .findFirst()
                .map(
                        use -> text(use.syntax(), aggregation)
                                + " is spelt differently in GROUP BY, so Hive may compute it from another key; spell both the same");
    }

    private static String spelling(AggregationTerm term, Aggregation aggregation) {
        return Excerpt.whole(
                        aggregation.statement().source(),
                        term.syntax().withoutParentheses().span())
                .replace(" ", "");
    }

    private static Optional<String> otherAggregate(Aggregation aggregation) {
        return aggregation.measures().stream()
                .filter(measure -> !isSplittable(measure))
                .findFirst()
                .map(measure -> text(measure.call(), aggregation) + " cannot be computed in two steps");
    }

    private static boolean isSplittable(Measure measure) {
        if (measure.call().filter().isPresent()) {
            return false;
        }
        List<Expression> written = measure.call().arguments();
        boolean countsRows = written.size() == 1
                && written.get(0) instanceof Expression.Star star
                && star.table().isEmpty();
        if (measure.isCount() && !measure.isDistinct() && countsRows) {
            return true;
        }
        return RollUp.FUNCTIONS.contains(measure.function())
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
        for (Expression stray : aggregation.ungroupedNames()) {
            if (aggregation
                    .bindings()
                    .reference(stray)
                    .filter(reference -> reference.reach() == Reach.RESULT)
                    .isEmpty()) {
                return Optional.of(text(stray, aggregation) + " is not clearly one of its GROUP BY keys");
            }
            if (!aggregation.select().arrangement().keys().contains(stray) && isAlsoInAKey(stray, aggregation)) {
                return Optional.of(text(stray, aggregation)
                        + " is both an alias and a grouped column, and engines differ on which wins");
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
        return aggregation
                .inputTerms()
                .filter(term -> !seen.add(term))
                .flatMap(term -> aggregation.whyNondeterministic(term).stream())
                .findFirst()
                .map(doubt ->
                        doubt + " may give a different result each time, and the rewrite would call it less often");
    }

    private static Stream<Expression> afterGrouping(Aggregation aggregation) {
        return aggregation.select().resultExpressions().stream().flatMap(Expression::descendants);
    }

    private static String text(Expression expression, Aggregation aggregation) {
        return Excerpt.of(aggregation.statement().source(), expression.span());
    }
}
