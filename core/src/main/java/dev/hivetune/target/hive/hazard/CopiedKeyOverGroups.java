package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.properties.UniqueKeys;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.List;
import java.util.Optional;

/** Hive 2's planner can fail on a grouping whose input selects one column of grouped rows under two names. */
final class CopiedKeyOverGroups implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.mayRunOn(Target.HIVE2) && groupingsOfCopies(change.after()) > groupingsOfCopies(change.replaced())
                ? Optional.of("Hive 2 may not compile a grouping that reads one column of grouped rows under two names")
                : Optional.empty();
    }

    private static long groupingsOfCopies(PlanProperties plan) {
        Lineage lineage = new Lineage(plan.statement().bindings());
        return plan.statement().blocks().stream()
                .filter(block -> block.syntax().groupBy().isPresent())
                .flatMap(block -> block.from().stream())
                .filter(input -> input instanceof Relation.Nested nested
                        && repeatsColumn(nested.columns().known(), lineage)
                        && readsGroups(nested.query()))
                .count();
    }

    private static boolean repeatsColumn(List<Column> columns, Lineage lineage) {
        return columns.stream().map(lineage::root).distinct().count() < columns.size();
    }

    private static boolean readsGroups(Relation query) {
        return Relation.withDescendants(query.inputs()).stream().anyMatch(UniqueKeys::removesDuplicates);
    }
}
