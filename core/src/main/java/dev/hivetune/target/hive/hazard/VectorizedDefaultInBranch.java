package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Branches;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.List;
import java.util.Optional;

/**
 * In vectorized mode, Hive 3 may give an IF the scratch column that holds the constant of an NVL in one of its branches. It then
 * fails, or gives every row one value. Whether it does depends on the plan.
 */
final class VectorizedDefaultInBranch implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = change.mayVectorizeOn(Target.HIVE3)
                && (defaultsInBranches(change.relations(), change.bindings()) > 0
                        || defaultsInBranches(change.after().statement())
                                > defaultsInBranches(change.replaced().statement()));
        return isAtRisk
                ? Optional.of(
                        "in vectorized mode, Hive 3 can be wrong about an IF or a CASE that has nvl(x, constant) as a branch")
                : Optional.empty();
    }

    private static long defaultsInBranches(BoundStatement statement) {
        return defaultsInBranches(statement.relations(), statement.bindings());
    }

    private static long defaultsInBranches(List<Relation> relations, Bindings bindings) {
        Lineage lineage = new Lineage(bindings);
        return relations.stream()
                .flatMap(relation -> Expression.withDescendants(relation.expressions()).stream())
                .flatMap(part -> Branches.of(part).stream())
                .map(lineage::definition)
                .filter(branch -> branch instanceof Expression.Call call
                        && (call.name().equals("nvl") || call.name().equals("coalesce"))
                        && call.arguments().stream().anyMatch(Conditions::isConstant))
                .count();
    }
}
