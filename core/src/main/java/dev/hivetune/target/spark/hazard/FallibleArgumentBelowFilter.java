package dev.hivetune.target.spark.hazard;

import dev.hivetune.plan.properties.Fallibility;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.plan.shape.GroupingSets;
import dev.hivetune.plan.shape.KeyFilters;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * Spark applies a filter on a cube's keys between the sets and the aggregates, whose arguments never see the rows that it
 * drops. The filter cannot pass the sets, so a grouping below them sees every row.
 */
final class FallibleArgumentBelowFilter implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.addsGrouping()
                        && change.cubes().anyMatch(cube -> hasFallibleArgument(cube, change) && isFiltered(cube))
                ? Optional.of("an aggregate's argument may fail on rows that a filter on the cube's keys keeps from it")
                : Optional.empty();
    }

    private static boolean hasFallibleArgument(Aggregation cube, PlanChange change) {
        return change.aggregatesOf(cube.block()).stream()
                .flatMap(call -> call.arguments().stream())
                .filter(argument -> !(argument instanceof Expression.Star))
                .anyMatch(new Fallibility(change.before())::mayFailItself);
    }

    private static boolean isFiltered(Aggregation cube) {
        KeyFilters filters = new KeyFilters(cube);
        return filters.inHaving().findAny().isPresent()
                || Conditions.of(cube.select().having()).stream()
                        .flatMap(Expression::descendants)
                        .anyMatch(GroupingSets::isSetTest)
                || filters.ofReaders().anyMatch(condition -> !joinsOnFilledKeys(condition, cube));
    }

    /** Spark takes only a test for NULL from a join's key, and drops that test where a default stands for the NULL. */
    private static boolean joinsOnFilledKeys(Expression condition, Aggregation cube) {
        Lineage lineage = new Lineage(cube.bindings());
        return Conditions.operands(condition, Operator.EQUAL)
                .filter(sides ->
                        sides.stream().allMatch(side -> lineage.root(side).isPresent()))
                .filter(sides -> sides.stream()
                        .map(lineage::definition)
                        .filter(definition -> cube.select().span().contains(definition.span()))
                        .allMatch(FallibleArgumentBelowFilter::hasDefault))
                .isPresent();
    }

    private static boolean hasDefault(Expression value) {
        return value.withoutParentheses() instanceof Expression.Call call
                && (call.name().equals("nvl") || call.name().equals("coalesce"))
                && call.arguments().stream()
                        .anyMatch(argument -> argument instanceof Expression.Literal && !Conditions.isNull(argument));
    }
}
