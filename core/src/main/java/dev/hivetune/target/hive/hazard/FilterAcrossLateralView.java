package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Hive 4 drops a condition that reads both a lateral view's column and one of its input. A condition of an outer query counts
 * too, since the planner moves it down there.
 */
final class FilterAcrossLateralView implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.mayRunOn(Target.HIVE4)
                        && change.addsLateralView()
                        && mixedConditions(change.after().statement())
                                > mixedConditions(change.replaced().statement())
                ? Optional.of(
                        "Hive 4 would drop a condition on its results, since that would read both a lateral view and its input")
                : Optional.empty();
    }

    private static long mixedConditions(BoundStatement statement) {
        List<Relation.Lateral> laterals = statement.relations().stream()
                .flatMap(relation -> relation instanceof Relation.Lateral lateral ? Stream.of(lateral) : Stream.empty())
                .toList();
        return statement.blocks().stream()
                .flatMap(block -> Conditions.ofAllClauses(block).stream())
                .map(condition -> rowColumns(condition, statement))
                .filter(read -> laterals.stream()
                        .anyMatch(lateral ->
                                !Collections.disjoint(read, lateral.generated().known())
                                        && !Collections.disjoint(read, FromClause.columns(lateral.input()))))
                .count();
    }

    /** Those that a condition is made from, without going through an aggregate: nothing moves below that. */
    private static Set<Column> rowColumns(Expression condition, BoundStatement statement) {
        return Lineage.reachableFrom(
                readBy(condition, statement).toList(), definition -> readBy(definition, statement));
    }

    private static Stream<Column> readBy(Expression expression, BoundStatement statement) {
        return statement.functions().isGroupAggregate(expression)
                ? Stream.empty()
                : Stream.concat(
                        statement.bindings().reference(expression).map(Reference::column).stream(),
                        expression.children().stream().flatMap(part -> readBy(part, statement)));
    }
}
