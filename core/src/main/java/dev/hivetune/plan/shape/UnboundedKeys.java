package dev.hivetune.plan.shape;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The possible partition keys behind a query's columns for which no filter in the query excludes the default partition. */
public final class UnboundedKeys {
    private final Lineage lineage;
    private final Set<Column> keys;

    public UnboundedKeys(BoundStatement statement, Relation.Result query) {
        Lineage origins = new Lineage(statement.bindings());
        List<Expression> filters = Conditions.ofEveryWhere(query).toList();
        this.lineage = origins;
        this.keys = origins.ingredients(query.columns().inUse()).stream()
                .filter(PartitionFilters::mayBeKey)
                .filter(key -> filters.stream()
                        .noneMatch(filter -> Conditions.isNullRejecting(
                                filter, part -> origins.root(part).equals(Optional.of(key)))))
                .collect(toSet());
    }

    /** The conditions that read one. Without DDL, only a date, a variable or a test for NULL shows that. */
    public Stream<Expression> testsAmong(Stream<Expression> conditions) {
        return conditions.filter(test -> lineage.ingredients(test).stream()
                .filter(keys::contains)
                .anyMatch(key -> PartitionFilters.mayPickPartitions(key, test)
                        || test.descendants()
                                .anyMatch(part -> Conditions.testedForNull(part).isPresent())));
    }
}
