package dev.hivetune.target.spark.hazard;

import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.plan.shape.GroupingSets;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.List;
import java.util.Optional;

/** A HAVING that calls {@code grouping()} may see only the names of the select list, and a computed key gets a new one. */
final class ComputedKeyBesideGrouping implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.addsGrouping() && change.cubes().anyMatch(ComputedKeyBesideGrouping::testsBoth)
                ? Optional.of("beside grouping() in HAVING, Spark would not find a key that a subquery computes")
                : Optional.empty();
    }

    private static boolean testsBoth(Aggregation cube) {
        List<Expression> parts = cube.select().having().stream()
                .flatMap(having -> having.expression().descendants())
                .toList();
        return parts.stream().anyMatch(GroupingSets::isSetTest)
                && parts.stream()
                        .map(cube::term)
                        .anyMatch(term -> !term.isColumn() && cube.keys().contains(term));
    }
}
