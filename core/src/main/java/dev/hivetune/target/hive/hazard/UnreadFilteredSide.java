package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.properties.RequiredColumns;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * In a shuffled outer join, Hive 2 and 3 send the result of an ON condition on the kept side along with that side's
 * columns. If nothing reads any of those, one row's result stands for all rows with its key. A new join condition may
 * be such a one.
 */
final class UnreadFilteredSide implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = (change.mayRunOn(Target.HIVE2) || change.mayRunOn(Target.HIVE3))
                && change.relations().stream()
                        .anyMatch(relation -> relation instanceof Relation.Block block
                                && FromClause.joins(block).stream()
                                        .anyMatch(join -> hasUnreadFilteredSide(block, join, change)));
        return isAtRisk
                ? Optional.of(
                        "Hive 2 and 3 miscount an outer join whose kept side has a condition in ON, and no column that is read")
                : Optional.empty();
    }

    private static boolean hasUnreadFilteredSide(Relation.Block block, Relation.Join join, PlanChange change) {
        return Arrays.stream(JoinSide.values())
                .filter(side -> side.isPreserved(join))
                .anyMatch(side -> (getsFilter(join, change) || isFiltered(join, side, change))
                        && !isRead(block, side.of(join), change.before()));
    }

    private static boolean getsFilter(Relation.Join join, PlanChange change) {
        return change.editedJoins().contains(join)
                && change.adds(relation -> relation instanceof Relation.Join any
                        && Conditions.ofOn(any).stream().anyMatch(Conditions::isNotNullTest))
                && !change.addsUnion();
    }

    private static boolean isFiltered(Relation.Join join, JoinSide side, PlanChange change) {
        Predicate<Expression> isOther = FromClause.namesColumnOf(side.other().of(join), change.bindings());
        return Conditions.ofOn(join).stream()
                .anyMatch(condition -> !Conditions.isConstant(condition)
                        && !joinsOnBareNames(condition)
                        && condition.descendants().noneMatch(isOther));
    }

    /** Without DDL, neither name tells its side. */
    private static boolean joinsOnBareNames(Expression condition) {
        return Conditions.operands(condition, Operator.EQUAL)
                .filter(sides -> sides.stream().noneMatch(Conditions::isConstant))
                .isPresent();
    }

    /** Whether a column of a side reaches the block's result or its grouping. */
    static boolean isRead(Relation.Block block, Relation side, PlanProperties plan) {
        Bindings bindings = plan.statement().bindings();
        RequiredColumns required = plan.required();
        Set<Column> own = Set.copyOf(FromClause.columns(side));
        Lineage lineage = new Lineage(bindings);
        List<Expression> read = new ArrayList<>(required.resultExpressionsOf(block));
        read.addAll(block.syntax().groupingKeys());
        return Expression.withDescendants(read).stream().anyMatch(FromClause.namesColumnOf(side, bindings))
                || required.of(block).stream().anyMatch(column -> !Collections.disjoint(lineage.chain(column), own));
    }
}
