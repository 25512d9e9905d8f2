package dev.hivetune.rules.fusion;

import static java.util.Objects.requireNonNull;

import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.shape.AggregationTerm;
import dev.hivetune.plan.shape.Subplan;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewExpression.NewOperator;
import dev.hivetune.rewrite.build.NewGrouping;
import dev.hivetune.rewrite.build.NewQuery;
import dev.hivetune.rewrite.build.RollUp;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The select list of a fusion's query. What several members ask for is computed once. */
final class FusedColumns {
    private final Fusion fusion;
    private final FusedGroups groups;
    private final Map<List<?>, NewColumn> known = new HashMap<>();
    private final Map<NewColumn, NewExpression> columns = new LinkedHashMap<>();
    private final List<NewExpression> groupingKeys = new ArrayList<>();

    /** The members' keys come first. */
    FusedColumns(Fusion fusion) {
        this.fusion = fusion;
        this.groups = new FusedGroups(fusion);
        fusion.indexes()
                .forEach(member ->
                        fusion.member(member).keys().values().forEach(key -> groupingKeys.addAll(addKey(member, key))));
    }

    private List<NewExpression> addKey(int member, Expression key) {
        int before = columns.size();
        NewColumn column = value(member, key);
        return columns.size() > before ? List.of(requireNonNull(columns.get(column))) : List.of();
    }

    /** The query, grouped by the members' keys and by each {@link #distinctArguments} so far. */
    NewQuery.Block query() {
        if (columns.isEmpty()) {
            columns.put(NewColumn.invented("any", "row"), NewExpression.number(1));
        }
        return fusion.selecting(columns).groupedBy(NewGrouping.by(groupingKeys));
    }

    NewColumn key(String signature) {
        return requireNonNull(known.get(List.of(signature)));
    }

    /** A key, or a column of the input. */
    NewColumn value(int member, Expression expression) {
        Subplan subplan = fusion.member(member);
        Optional<Name> own = ResultColumns.ownName(expression);
        Optional<Name> stem = subplan.select().items().stream()
                .filter(item -> subplan.keyOf(item.expression()).isPresent()
                        && subplan.keyOf(item.expression()).equals(subplan.keyOf(expression)))
                .flatMap(item -> item.alias().stream())
                .findFirst()
                .or(() -> AggregationTerm.of(expression, fusion.statement().bindings())
                        .stem());
        return column(
                List.of(subplan.signature().of(expression)),
                new NewColumn(own, stem, "group", "key"),
                fusion.moved(member, expression));
    }

    /** Whether a row of the input is the member's. Empty if all are. */
    List<NewExpression> flag(int member) {
        if (fusion.filterOf(member).isEmpty()) {
            return List.of();
        }
        NewExpression filter = NewExpression.allOf(fusion.filterOf(member));
        return List.of(column(
                List.of("flag", filterOf(member)),
                filter instanceof NewColumn named ? named : NewColumn.invented("is", "wanted"),
                filter));
    }

    /** Empty if the member has every group. */
    List<NewExpression> hasRows(int member) {
        return groups.hasRows(member).isEmpty()
                ? List.of()
                : List.of(rows(member).apply(NewOperator.GREATER, NewExpression.number(0)));
    }

    /** A function of an aggregate's arguments, over the member's rows. */
    NewColumn aggregate(int member, Expression.Call call, String function) {
        if (RollUp.countsRows(call)) {
            return rows(member);
        }
        return column(
                List.of(function, call.distinct(), argumentsOf(member, call), filterOf(member)),
                groups.columnFor(call, function),
                groups.aggregate(member, call, function));
    }

    /** They become keys, so that the aggregate can be taken later. */
    List<NewExpression> distinctArguments(int member, Expression.Call call) {
        List<NewExpression> arguments = groups.argumentsOf(member, call);
        List<NewExpression> keys = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            String signature = argumentsOf(member, call).get(i);
            List<?> identity = i == 0 && !fusion.filterOf(member).isEmpty()
                    ? List.of(signature, filterOf(member))
                    : List.of(signature);
            if (!known.containsKey(identity)) {
                groupingKeys.add(arguments.get(i));
            }
            keys.add(column(identity, groups.columnFor(call, "value"), arguments.get(i)));
        }
        return keys;
    }

    private NewColumn rows(int member) {
        NewExpression count = fusion.filterOf(member).isEmpty()
                ? NewExpression.call("count", NewExpression.Keyword.STAR)
                : groups.rowsOf(member);
        return column(List.of("rows", filterOf(member)), NewColumn.invented("row", "count"), count);
    }

    private List<String> argumentsOf(int member, Expression.Call call) {
        return call.arguments().stream()
                .map(fusion.member(member).signature()::of)
                .toList();
    }

    private Set<String> filterOf(int member) {
        return Fusion.signatures(fusion.ownConjuncts(member));
    }

    private NewColumn column(List<?> identity, NewColumn fresh, NewExpression value) {
        NewColumn column = known.computeIfAbsent(identity, key -> fresh);
        columns.putIfAbsent(column, value);
        return column;
    }
}
