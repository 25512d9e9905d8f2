package dev.hivetune.plan.typed;

import dev.hivetune.catalog.TableName;
import dev.hivetune.hive.Term;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Query;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * A typed relational operator. A step passes on its input's slots, under the same identity, unless it says otherwise.
 * Each use of a CTE or view has slots of its own, so the steps form a tree.
 */
public sealed interface Step {
    /** What a SELECT without FROM reads. */
    record OneRow() implements Step {}

    record Scan(Span span, TableName table, List<Slot> columns, List<Slot> partitionKeys) implements Step {}

    record Values(List<Slot> columns, List<List<Term>> rows) implements Step {}

    /** Yields the rows of one of {@link TypedQuery#shared}, by its position there. */
    record Reuse(int query, List<Slot> columns) implements Step {}

    record Filter(Step input, Term condition) implements Step {}

    /** Adds computed slots, in the map's order. */
    record Extend(Step input, Map<Slot, Term> definitions) implements Step {}

    /** Passes on only the keys, and adds the aggregates. With neither keys nor sets it yields exactly one row. */
    record Aggregate(Step input, List<Slot> keys, Optional<GroupingSets> sets, Map<Slot, AggregateOperation> aggregates)
            implements Step {}

    /**
     * In {@code id} each key has a bit, the last key the lowest, which is set where the key is left out.
     *
     * @param totalsNoRows whether an empty set yields its row even where there is no input
     */
    record GroupingSets(List<Set<Slot>> sets, Slot id, boolean totalsNoRows) {}

    record Windows(Step input, Map<Slot, WindowCall> calls) implements Step {}

    record Join(FromItem.Join.Kind kind, Step left, Step right, Term condition) implements Step {
        /** A semi or anti join passes on only its left input's slots. */
        public boolean onlyFilters() {
            return kind.isSemiOrAnti();
        }
    }

    /** Repeats each row for each struct in an array, whose fields it adds. With {@code outer}, at least once. */
    record Generate(Step input, Term rows, boolean outer, List<Slot> fields) implements Step {}

    /** Yields only its own columns. The operands' columns have their types. */
    record SetOperation(Query.SetOperation.Kind kind, boolean all, List<QueryOutput> operands, List<Slot> columns)
            implements Step {}

    record Sort(Step input, List<OrderKey> keys, OptionalLong limit, long offset) implements Step {}
}
