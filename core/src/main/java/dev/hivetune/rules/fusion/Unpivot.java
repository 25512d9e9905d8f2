package dev.hivetune.rules.fusion;

import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewExpression.NewOperator;
import dev.hivetune.rewrite.build.NewQuery;
import dev.hivetune.rewrite.build.NewSource;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Expression;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes a row for each member of a union from each row of one query. A tag column says which member a row belongs to. */
final class Unpivot {
    private final UnionSite site;
    private final Fusion fusion;

    /** A position at which each member has a label of its own. The labels are then the tags. Otherwise the members are numbered. */
    private final Optional<Integer> labels;

    private final NewColumn tag;

    Unpivot(UnionSite site) {
        this.site = site;
        this.fusion = site.fusion();
        this.labels =
                IntStream.range(0, site.width()).boxed().filter(this::hasLabels).findFirst();
        this.tag = labels.flatMap(position ->
                        fusion.member(0).select().items().get(position).alias())
                .map(alias -> new NewColumn(Optional.of(alias), Optional.empty(), "union", "branch"))
                .orElseGet(() -> NewColumn.invented("union", "branch"));
    }

    NewColumn tag() {
        return tag;
    }

    /**
     * A row for each member whose conditions hold. They are tested in the array, since Hive 4 drops a filter that reads both a
     * lateral view and its input.
     */
    NewQuery.Block select(
            List<NewQuery.Item> items, FusedColumns input, String alias, IntFunction<List<NewExpression>> conditions) {
        List<List<NewExpression>> all = fusion.indexes().mapToObj(conditions).toList();
        NewExpression array = NewExpression.call(
                "array",
                fusion.indexes()
                        .mapToObj(member -> tagOf(member).onlyIf(all.get(member)))
                        .toArray(NewExpression[]::new));
        return NewQuery.Block.of(
                        items,
                        new NewSource.Exploded(new NewSource.Subquery(input.query(), alias), array, "branches", tag))
                .filteredBy(
                        all.stream().allMatch(List::isEmpty) ? List.of() : List.of(tag.apply(NewOperator.IS_NOT_NULL)));
    }

    /** The value that each member has at a position of the union. */
    NewExpression item(int position, IntFunction<NewExpression> values) {
        if (labels.equals(Optional.of(position))) {
            return tag;
        }
        return byMember(values);
    }

    NewExpression byMember(IntFunction<NewExpression> values) {
        return new MemberChoice(fusion, values).by(this::isOneOf);
    }

    /** Empty if every row of every member is wanted. Each member's conditions are joined by AND. */
    List<NewExpression> keeping(IntFunction<List<NewExpression>> conditions) {
        Map<List<NewExpression>, List<Integer>> members = new LinkedHashMap<>();
        fusion.indexes()
                .forEach(member -> members.computeIfAbsent(conditions.apply(member), key -> new ArrayList<>())
                        .add(member));
        if (members.size() == 1) {
            return members.keySet().iterator().next();
        }
        return List.of(NewExpression.anyOf(members.entrySet().stream()
                .map(entry ->
                        NewExpression.allOf(Stream.concat(Stream.of(isOneOf(entry.getValue())), entry.getKey().stream())
                                .toList()))
                .toList()));
    }

    private NewExpression isOneOf(List<Integer> members) {
        return tag.apply(
                members.size() == 1 ? NewOperator.EQUAL : NewOperator.IN,
                members.stream().map(this::tagOf).toArray(NewExpression[]::new));
    }

    private NewExpression tagOf(int member) {
        return labels.map(position -> NewExpression.kept(site.item(member, position)))
                .orElseGet(() -> NewExpression.number(member + 1));
    }

    /** Two placeholders may have one value. A label without an alias must stay an expression, to keep the name that it gets. */
    private boolean hasLabels(int position) {
        return fusion.member(0).select().items().get(position).alias().isPresent()
                && fusion.indexes()
                                .mapToObj(member -> site.item(member, position))
                                .flatMap(item -> item instanceof Expression.Literal literal
                                                && literal.kind() == Expression.Literal.Kind.STRING
                                                && !Placeholders.occurIn(literal.value())
                                        ? Stream.of(literal.value())
                                        : Stream.empty())
                                .distinct()
                                .count()
                        == fusion.size();
    }
}
