package dev.hivetune.target.hive.hazard;

import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.List;
import java.util.Optional;

/**
 * Hive numbers a statement's set operations, and labels the columns of the outermost with its number: {@code _u2.id}. It
 * counts each UNION without ALL, and each chain that ends in UNION ALL.
 */
final class NumberedUnionLabels implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        if (!showsNumber(change.before().statement())) {
            return Optional.empty();
        } else if (change.addsUnion()) {
            return Optional.of("another UNION would change the labels that Hive gives the statement's columns");
        }
        return numbersIn(change.after()) < numbersIn(change.replaced())
                ? Optional.of("with fewer UNIONs, Hive would give the statement's columns other labels")
                : Optional.empty();
    }

    private static boolean showsNumber(BoundStatement statement) {
        return statement.syntax() instanceof Statement.QueryStatement
                && !(statement.results().get(0) instanceof Relation.Block)
                && statement.settings().isOn(HiveSetting.UNIQUE_COLUMN_NAMES);
    }

    private static long numbersIn(PlanProperties plan) {
        return plan.statement().relations().stream()
                .mapToLong(relation -> relation instanceof Relation.SetOperation operation
                        ? numbersIn(operation.syntax().steps())
                        : 0)
                .sum();
    }

    private static long numbersIn(List<Query.SetOperation.Step> steps) {
        return 1
                + steps.subList(0, steps.size() - 1).stream()
                        .filter(step -> !step.all())
                        .count();
    }
}
