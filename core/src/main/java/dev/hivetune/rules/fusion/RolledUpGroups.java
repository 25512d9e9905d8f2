package dev.hivetune.rules.fusion;

import dev.hivetune.plan.properties.SumTypes;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewGrouping;
import dev.hivetune.rewrite.build.NewQuery;
import dev.hivetune.rewrite.build.RollUp;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Operands with different keys: one grouping by all the keys, whose groups each operand then rolls up. Grouping sets would do
 * that too, but cannot give each set a filter, and Hive has several bugs in them.
 */
final class RolledUpGroups {
    private final UnionSite site;
    private final Fusion fusion;
    private final FusedGroups groups;
    private final FusedColumns columns;
    private final Unpivot unpivot;
    private final SumTypes types;

    RolledUpGroups(UnionSite site) {
        this.site = site;
        this.fusion = site.fusion();
        this.groups = new FusedGroups(fusion);
        this.columns = new FusedColumns(fusion);
        this.unpivot = new Unpivot(site);
        this.types = new SumTypes(fusion.statement().bound());
    }

    Offer offer() {
        return Offer.unless(obstacle(), this::candidate);
    }

    private Optional<String> obstacle() {
        Stream<String> ofKeys = fusion.indexes()
                .mapToObj(this::afterAggregates)
                .flatMap(List::stream)
                .filter(this::readsKey)
                .map(expression -> excerpt(expression)
                        + " uses a GROUP BY key in HAVING, or in a column where the union has an aggregate");
        Stream<String> ofAggregates = fusion.members().stream()
                .flatMap(member -> member.block().resultCalls().stream())
                .filter(groups::isAggregate)
                .flatMap(call -> obstacleIn(call).map(reason -> excerpt(call) + reason).stream());
        return Stream.concat(ofAggregates, ofKeys).findFirst();
    }

    private Optional<String> obstacleIn(Expression.Call call) {
        Expression argument = call.arguments().get(0);
        if (isDistinct(call)) {
            return Optional.of(" has a constant argument, which the shared query could not group by")
                    .filter(any -> !call.arguments().stream().allMatch(this::readsKey));
        }
        return switch (call.name()) {
            case "sum" ->
                Optional.of(RollUp.obstacleTo(call.name()))
                        .filter(any -> !types.keepsTypeOverPartialSums(argument)
                                && !new ValueTypes(fusion.statement()).isInteger(argument));
            case "avg" -> Optional.of(RollUp.obstacleTo(call.name())).filter(any -> !types.isAveragedBySum(argument));
            default -> Optional.empty();
        };
    }

    private String excerpt(Expression expression) {
        return Excerpt.of(fusion.statement(), expression);
    }

    /** A member's expressions that are evaluated after the second grouping. */
    private List<Expression> afterAggregates(int member) {
        return Stream.concat(
                        IntStream.range(0, site.width())
                                .filter(this::hasAggregate)
                                .mapToObj(position -> site.item(member, position)),
                        fusion.member(member).select().having().map(Select.Condition::expression).stream())
                .toList();
    }

    private boolean hasAggregate(int position) {
        return fusion.indexes()
                .anyMatch(member -> site.item(member, position).descendants().anyMatch(groups::isAggregate));
    }

    private boolean readsKey(Expression expression) {
        return !groups.isAggregate(expression)
                && (fusion.statement().bindings().reference(expression).isPresent()
                        || expression.children().stream().anyMatch(this::readsKey));
    }

    private Candidate candidate() {
        List<NewQuery.Item> items = new ArrayList<>();
        Set<NewExpression> keys = new LinkedHashSet<>(List.of(unpivot.tag()));
        for (int position = 0; position < site.width(); position++) {
            int at = position;
            NewExpression item = unpivot.item(at, member -> valueOf(member, site.item(member, at)));
            items.add(NewQuery.Item.of(item));
            if (!hasAggregate(at) && fusion.indexes().anyMatch(member -> readsKey(site.item(member, at)))) {
                keys.add(item);
            }
        }
        groups.keys().keySet().stream()
                .filter(key -> !isShownAsItIs(key))
                .forEach(key -> keys.add(
                        unpivot.byMember(member -> fusion.member(member).keys().containsKey(key)
                                ? columns.key(key)
                                : NewExpression.Keyword.NULL)));
        List<NewExpression> having = unpivot.keeping(member ->
                fusion.member(member).select().having().map(clause -> valueOf(member, clause.expression())).stream()
                        .toList());
        NewGrouping grouping =
                new NewGrouping(List.copyOf(keys), List.of(), having.stream().findFirst());
        return Candidate.of(
                "one pass over " + fusion.subject() + " for " + fusion.size()
                        + " aggregates, which are rolled up from one grouping",
                site.replacedBy(unpivot.select(items, columns, "finest", columns::hasRows)
                        .groupedBy(grouping)));
    }

    /** If so, grouping by the results keeps its groups apart. A conversion could make two values one. */
    private boolean isShownAsItIs(String key) {
        return fusion.members().stream()
                .filter(member -> member.keys().containsKey(key))
                .allMatch(member -> IntStream.range(0, site.width())
                        .anyMatch(position -> site.hasOneType(position)
                                && member.keyOf(member.items().get(position)).equals(Optional.of(key))));
    }

    private NewExpression valueOf(int member, Expression expression) {
        return groups.afterGrouping(member, expression, columns::key, call -> rolledUp(member, call));
    }

    private NewExpression rolledUp(int member, Expression.Call call) {
        if (isDistinct(call)) {
            return new NewExpression.Call(call.name(), true, columns.distinctArguments(member, call));
        }
        return new RollUp(types).of(call, function -> columns.aggregate(member, call, function));
    }

    private static boolean isDistinct(Expression.Call call) {
        return call.distinct() && !Set.of("min", "max").contains(call.name());
    }
}
