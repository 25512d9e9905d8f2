package dev.hivetune.plan.typed;

import static java.util.Objects.requireNonNull;

import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.Term;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.plan.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Decides whether a CTE or view is typed anew where it is read. Mostly it is, as in Hive, and each use then skips its own
 * partitions. But a chain of them that each read the last one twice doubles at every level, so a large one is computed
 * once for all its later uses, unless something in it, such as {@code rand}, must differ from use to use.
 */
final class Inlining {
    private static final int MOST_TO_REPEAT = 50;
    private static final int MOST_RELATIONS = 50_000;

    private final Set<Relation.Result> large = Collections.newSetFromMap(new IdentityHashMap<>());
    private final IdentityHashMap<Relation.Result, Integer> positions = new IdentityHashMap<>();
    private final List<QueryOutput> shared = new ArrayList<>();
    private int relations;
    private int unrepeatableCalls;

    List<QueryOutput> shared() {
        return List.copyOf(shared);
    }

    void countRelation() {
        if (++relations > MOST_RELATIONS) {
            throw new HiveFailure("with its views and CTEs inlined, the query has over " + MOST_RELATIONS
                    + " tables, joins and subqueries");
        }
    }

    /** Notes a call that was written in the query. */
    Term call(Term term) {
        unrepeatableCalls += term.isRepeatable() ? 0 : 1;
        return term;
    }

    QueryOutput read(Relation.Result query, Supplier<QueryOutput> typed, UnaryOperator<Slot> copy) {
        if (!large.contains(query)) {
            int relationsBefore = relations;
            int callsBefore = unrepeatableCalls;
            QueryOutput inlined = typed.get();
            if (relations - relationsBefore > MOST_TO_REPEAT && unrepeatableCalls == callsBefore) {
                large.add(query);
            }
            return inlined;
        }
        if (!positions.containsKey(query)) {
            QueryOutput once = typed.get();
            positions.put(query, shared.size());
            shared.add(once);
        }
        int position = requireNonNull(positions.get(query));
        List<Slot> columns = shared.get(position).columns().stream().map(copy).toList();
        return new QueryOutput(new Step.Reuse(position, columns), columns);
    }
}
