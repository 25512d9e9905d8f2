package dev.hivetune.target.hive.hazard;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Hive 3's vectorized reader skips the NULLs in a Parquet array or map, and Hive 4's takes them for 0. A distinct
 * aggregate keeps its scan from being vectorized, so it hides the fault until it is rewritten.
 */
final class VectorizedParquetCollections implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        if (!change.mayVectorizeOn(Target.HIVE3) && !change.mayVectorizeOn(Target.HIVE4)) {
            return Optional.empty();
        }
        Set<Column> collections = change.relations().stream()
                .flatMap(relation ->
                        relation instanceof Relation.Scan scan && scan.table().parquet()
                                ? scan.columns().known().stream()
                                : Stream.empty())
                .filter(column -> change.before().types().of(column).holdsCollection())
                .collect(toSet());
        return !collections.isEmpty() && readsAny(collections, change)
                ? Optional.of("in vectorized mode, Hive 3 and 4 misread the NULLs in a Parquet array or map")
                : Optional.empty();
    }

    private static boolean readsAny(Set<Column> columns, PlanChange change) {
        Lineage lineage = new Lineage(change.bindings());
        return change.relations().stream()
                .flatMap(relation -> relation.expressions().stream())
                .anyMatch(expression -> !Collections.disjoint(lineage.ingredients(expression), columns));
    }
}
