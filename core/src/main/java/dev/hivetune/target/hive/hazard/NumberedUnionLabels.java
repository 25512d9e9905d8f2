package dev.hivetune.target.hive.hazard;

import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/** Hive numbers a statement's set operations, and labels the columns of the outermost with its number: {@code _u2.id}. */
final class NumberedUnionLabels implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        BoundStatement statement = change.before().statement();
        boolean showsNumber = statement.syntax() instanceof Statement.QueryStatement
                && !(statement.results().get(0) instanceof Relation.Block)
                && change.settings().isOn(HiveSetting.UNIQUE_COLUMN_NAMES);
        return showsNumber && change.addsUnion()
                ? Optional.of("another UNION would change the labels that Hive gives the statement's columns")
                : Optional.empty();
    }
}
