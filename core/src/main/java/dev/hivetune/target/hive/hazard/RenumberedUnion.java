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
 * The number in a label such as {@code _u2.id} counts each UNION without ALL, and each chain that ends in UNION ALL. So
 * it can change where no set operation is added, which {@link NumberedUnionLabels} is about.
 */
final class RenumberedUnion implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        BoundStatement statement = change.before().statement();
        boolean showsNumber = statement.syntax() instanceof Statement.QueryStatement
                && !(statement.results().get(0) instanceof Relation.Block)
                && change.settings().isOn(HiveSetting.UNIQUE_COLUMN_NAMES);
        return showsNumber && numbersIn(change.after()) < numbersIn(change.replaced())
                ? Optional.of("with fewer UNIONs, Hive would give the statement's columns other labels")
                : Optional.empty();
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
