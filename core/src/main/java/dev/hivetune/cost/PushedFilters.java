package dev.hivetune.cost;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The conditions that Hive pushes down to each table of a statement, wherever they are written. */
final class PushedFilters {
    private final Usage usage;
    private final IdentityHashMap<Relation.Scan, List<Expression>> filters = new IdentityHashMap<>();
    private final Map<Column, List<Expression>> byColumn = new HashMap<>();
    private final Set<Expression> pushed = Collections.newSetFromMap(new IdentityHashMap<>());

    PushedFilters(Usage usage) {
        this.usage = usage;
        usage.relations().forEach(this::pushFiltersDown);
    }

    List<Expression> on(Relation.Scan scan) {
        return filters.getOrDefault(scan, List.of());
    }

    /** Those that read a stored column. */
    List<Expression> on(Column column) {
        return byColumn.getOrDefault(column, List.of());
    }

    boolean contains(Expression conjunct) {
        return pushed.contains(conjunct);
    }

    private void pushFiltersDown(Relation relation) {
        if (relation instanceof Relation.Block block && block.from().isPresent()) {
            Relation from = block.from().orElseThrow();
            // The branches of a multi-insert filter what they share, each in its own way.
            if (block.syntax().from().filter(Select.From::shared).isEmpty()) {
                Conditions.ofWhere(block.syntax()).stream()
                        .filter(conjunct -> from instanceof Relation.Scan || !Conditions.looksForNull(conjunct))
                        .forEach(conjunct -> push(conjunct, relation, from));
            }
        } else if (relation instanceof Relation.Join join) {
            for (JoinSide side : JoinSide.values()) {
                if (!side.isPreserved(join)) {
                    Conditions.ofOn(join).forEach(conjunct -> push(conjunct, join, side.of(join)));
                }
            }
        }
    }

    private void push(Expression conjunct, Relation owner, Relation input) {
        List<Relation.Scan> scans =
                usage.storedIn(conjunct).stream().map(usage::scanOf).toList();
        if (scans.isEmpty() || conjunct.descendants().anyMatch(Expression.Subquery.class::isInstance)) {
            return;
        }
        Relation.Scan scan = scans.get(0);
        if (scans.stream().allMatch(scan::equals)
                && usage.columnsIn(conjunct).stream().noneMatch(usage::isBehindWindow)
                && usage.evaluations(scan) <= usage.evaluations(owner)
                && usage.columnsIn(conjunct).stream().allMatch(column -> usage.isIn(column, input))) {
            pushed.add(conjunct);
            usage.storedIn(conjunct)
                    .forEach(column -> byColumn.computeIfAbsent(column, first -> new ArrayList<>())
                            .add(conjunct));
            filters.computeIfAbsent(scan, key -> new ArrayList<>()).add(conjunct);
        }
    }
}
