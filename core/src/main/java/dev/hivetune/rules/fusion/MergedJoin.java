package dev.hivetune.rules.fusion;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.shape.Subplan;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.build.FusionChange;
import dev.hivetune.rewrite.build.Names;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewExpression.NewOperator;
import dev.hivetune.rewrite.build.NewGrouping;
import dev.hivetune.rewrite.build.NewQuery;
import dev.hivetune.rewrite.build.NewSource;
import dev.hivetune.rules.fusion.AggregateJoin.Side;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One grouping in place of the joins between several. It has a column for each of theirs, which is NULL in the groups where the
 * joins left it NULL, and it lacks the groups that an inner join dropped.
 */
final class MergedJoin {
    private final AggregateJoin site;
    private final Fusion fusion;
    private final FusedGroups groups;
    private final Bindings bindings;
    private final Map<NewColumn, NewExpression> columns = new LinkedHashMap<>();
    private final Map<Column, NewColumn> values = new HashMap<>();
    private final Map<Column, NewColumn> joinKeys = new HashMap<>();
    private final Map<NewColumn, Integer> owners = new HashMap<>();
    private final List<Set<NewExpression>> ties = new ArrayList<>();
    private final Set<Column> read;
    private final Set<String> hiddenNames;

    MergedJoin(AggregateJoin site) {
        this.site = site;
        this.fusion = site.fusion();
        this.groups = new FusedGroups(fusion);
        this.bindings = fusion.statement().bindings();
        this.read = readColumns();
        fusion.indexes().forEach(side -> ties.add(tiesOf(side)));
        this.hiddenNames = having().isPresent() ? inputNames() : Set.of();
    }

    Candidate candidate() {
        fusion.indexes().forEach(this::addColumnsOf);
        if (columns.isEmpty()) {
            columns.put(NewColumn.invented("row", "count"), NewExpression.call("count", NewExpression.Keyword.STAR));
        }
        return Candidate.of(
                "one pass over " + fusion.subject() + " for " + fusion.size()
                        + " aggregates, with no join between them",
                new FusionChange.MergeSources(
                        site.block(),
                        site.sides().stream().map(Side::source).toList(),
                        query(),
                        fusion.alias("totals"),
                        values,
                        joinKeys));
    }

    private NewQuery.Block query() {
        List<NewExpression> keys = new ArrayList<>(groups.keys().values());
        List<NewExpression> nullKeys = site.isFull()
                ? nullableKeys().map(key -> key.apply(NewOperator.IS_NULL)).toList()
                : List.of();
        if (nullKeys.isEmpty()) {
            return grouped(keys);
        } else if (!new FusedFilter(fusion).isExclusive()) {
            return withRowForEachSide(NewExpression.anyOf(nullKeys), keys);
        }
        List<NewExpression.Case.When> sides = fusion.indexes()
                .mapToObj(side -> new NewExpression.Case.When(
                        NewExpression.allOf(fusion.filterOf(side)), NewExpression.number(side + 1)))
                .toList();
        keys.add(new NewExpression.Case(sides, Optional.empty()).onlyIf(List.of(NewExpression.anyOf(nullKeys))));
        return grouped(keys).explainedBy(Optional.empty(), "The last key keeps NULL keys apart, as a FULL JOIN does.");
    }

    private NewQuery.Block grouped(List<NewExpression> keys) {
        return fusion.selecting(columns).groupedBy(new NewGrouping(keys, List.of(), having()));
    }

    /** A NULL key has no partner, so a full join gives each side's group a row of its own. */
    private NewQuery.Block withRowForEachSide(NewExpression hasNullKey, List<NewExpression> keys) {
        NewColumn shown = NewColumn.invented("shown", "side");
        NewColumn sides = NewColumn.invented("shown", "sides");
        Map<NewColumn, NewExpression> outer = new LinkedHashMap<>();
        columns.keySet()
                .forEach(column -> outer.put(
                        column,
                        column.onlyIf(List.of(shown.apply(
                                NewOperator.IN,
                                NewExpression.number(0),
                                NewExpression.number(owners.getOrDefault(column, 0) + 1))))));
        NewExpression[] present = fusion.indexes()
                .mapToObj(side -> NewExpression.number(side + 1).onlyIf(groups.yields(side)))
                .toArray(NewExpression[]::new);
        NewColumn apart = NewColumn.invented("has", "null_key");
        columns.put(apart, hasNullKey);
        NewExpression array =
                NewExpression.call("if", apart, sides, NewExpression.call("array", NewExpression.number(0)));
        columns.put(sides, NewExpression.call("array", present));
        return NewQuery.Block.of(
                        outer,
                        new NewSource.Exploded(
                                new NewSource.Subquery(grouped(keys), "fused"), array, "side_rows", shown))
                .filteredBy(List.of(shown.apply(NewOperator.IS_NOT_NULL)))
                .explainedBy(Optional.empty(), "A NULL key gets a row for each side, as in a FULL JOIN.");
    }

    private Optional<NewExpression> having() {
        List<NewExpression> conditions;
        if (site.isFull()) {
            boolean eachIsSomeones = fusion.indexes()
                            .anyMatch(side -> groups.yields(side).isEmpty())
                    || (new FusedFilter(fusion).isExact()
                            && fusion.indexes()
                                    .allMatch(side -> groups.having(side).isEmpty()));
            conditions = eachIsSomeones
                    ? List.of()
                    : List.of(NewExpression.anyOf(fusion.indexes()
                            .mapToObj(groups::yields)
                            .map(NewExpression::allOf)
                            .toList()));
        } else {
            conditions = List.copyOf(required());
        }
        return conditions.isEmpty() ? Optional.empty() : Optional.of(NewExpression.allOf(conditions));
    }

    private Set<NewExpression> required() {
        return fusion.indexes()
                .filter(site::isRequired)
                .boxed()
                .flatMap(side -> Stream.concat(groups.yields(side).stream(), ties.get(side).stream()))
                .collect(toCollection(LinkedHashSet::new));
    }

    /** What a side's join asks of a group, beside that the side has it. */
    private Set<NewExpression> tiesOf(int index) {
        Side side = site.sides().get(index);
        Set<NewExpression> conditions = new LinkedHashSet<>();
        for (int earlier : side.follows()) {
            conditions.addAll(groups.yields(earlier));
            conditions.addAll(ties.get(earlier));
        }
        // Where the first side is joined on its keys, no group with a NULL key is ever seen.
        if (!side.follows().isEmpty() && site.first().partners().isEmpty()) {
            nullableKeys().forEach(key -> conditions.add(key.apply(NewOperator.IS_NOT_NULL)));
        }
        return conditions;
    }

    private Stream<NewExpression> nullableKeys() {
        return groups.keys().entrySet().stream()
                .filter(key -> !fusion.members().stream().allMatch(member -> excludesNull(member, key.getKey())))
                .map(Map.Entry::getValue);
    }

    /** By the query alone: no answer rests on statistics or constraints. */
    private static boolean excludesNull(Subplan member, String key) {
        boolean hasDefault = requireNonNull(member.keys().get(key)).withoutParentheses() instanceof Expression.Call call
                && call.isCoalesce()
                && call.arguments().stream()
                        .anyMatch(value -> value instanceof Expression.Literal literal
                                && literal.kind() == Expression.Literal.Kind.NUMBER);
        return hasDefault
                || member.filters().stream()
                        .anyMatch(filter -> Conditions.isNullRejecting(
                                filter, part -> member.signature().of(part).equals(key)));
    }

    private void addColumnsOf(int index) {
        Side side = site.sides().get(index);
        Set<NewExpression> further = new LinkedHashSet<>(ties.get(index));
        further.removeAll(required());
        Set<Column> joinedOn =
                index == 0 ? columnsIn(side.join().stream().flatMap(join -> join.expressions().stream())) : Set.of();
        for (int position = 0; position < side.columns().size(); position++) {
            Column column = side.columns().get(position);
            Expression item = side.subplan().items().get(position);
            NewExpression whole = groups.valueOf(index, item);
            NewExpression value =
                    site.isRequired(index) ? whole : groups.valueOrNull(index, item, List.copyOf(further));
            if (joinedOn.contains(column)) {
                NewColumn key = named(side, position, true);
                columns.put(key, whole);
                joinKeys.put(column, key);
                values.put(column, key);
            }
            if (read.contains(column) && !(joinedOn.contains(column) && value.equals(whole))) {
                NewColumn own = named(
                        side,
                        position,
                        !joinedOn.contains(column)
                                && (isOnlyOneNamed(column)
                                        || (index == 0 && side.keyOf(column).isPresent())));
                columns.put(own, value);
                values.put(column, own);
                owners.put(own, index);
            }
        }
    }

    private boolean isOnlyOneNamed(Column column) {
        return site.sides().stream()
                        .flatMap(side -> side.columns().stream())
                        .filter(other -> other.name().equals(column.name()))
                        .count()
                == 1;
    }

    private NewColumn named(Side side, int position, boolean mayKeepName) {
        Select.Item item = side.subplan().select().items().get(position);
        Optional<Name> bare = ResultColumns.ownName(item.expression());
        Optional<Name> name = item.alias().or(() -> bare);
        boolean isItself = site.isRequired(site.sides().indexOf(side))
                && bare.map(Name::key).equals(name.map(Name::key));
        return new NewColumn(
                name.filter(own -> mayKeepName && (isItself || !hiddenNames.contains(own.key()))),
                FromClause.alias(side.source()),
                "joined",
                name.map(Name::key).filter(Names::isUsable).orElse("value"));
    }

    /** In HAVING, an alias would hide these. */
    private Set<String> inputNames() {
        return columnsIn(fusion.members().stream().flatMap(member -> member.block().expressions().stream())).stream()
                .map(Column::name)
                .collect(toSet());
    }

    /** Outside the joins between the sides. A star reads them all. */
    private Set<Column> readColumns() {
        Set<Span> ownJoins = site.sides().stream()
                .flatMap(side -> side.join().stream())
                .map(join -> join.syntax().span())
                .collect(toSet());
        Stream<Expression> ofFrom = FromClause.parts(site.block()).stream()
                .filter(part -> !(part instanceof Relation.Join join
                        && ownJoins.contains(join.syntax().span())))
                .flatMap(part -> part.expressions().stream());
        Set<Column> named = new HashSet<>(columnsIn(Stream.concat(site.block().expressions().stream(), ofFrom)));
        site.block().columns().known().stream()
                .flatMap(column ->
                        column.origin() instanceof Origin.Passed passed ? passed.from().stream() : Stream.empty())
                .forEach(named::add);
        return named;
    }

    private Set<Column> columnsIn(Stream<Expression> expressions) {
        return expressions
                .flatMap(bindings::referencesIn)
                .map(Reference::column)
                .collect(toSet());
    }
}
