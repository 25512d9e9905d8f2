package dev.hivetune.verify.program;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.TableName;
import dev.hivetune.engine.local.duck.DuckFailure;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import dev.hivetune.plan.typed.OrderKey;
import dev.hivetune.plan.typed.QueryOutput;
import dev.hivetune.plan.typed.Step;
import dev.hivetune.plan.typed.Subquery;
import dev.hivetune.plan.typed.TypedQuery;
import dev.hivetune.syntax.Position;
import dev.hivetune.verify.result.Output;
import dev.hivetune.verify.table.Row;
import dev.hivetune.verify.table.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One query of a script, typed against the contents that its tables have at that point. */
public final class Plan {
    private final TypedQuery typed;
    private final Map<TableName, TableContent> reads;
    private final Position position;
    private final List<Term> orderKeys;
    private final MemoryTables memory;
    private final Map<RowOrder, MemoryTables.Query> prepared = new EnumMap<>(RowOrder.class);

    /** {@code ordered} is true where an ORDER BY fixes the order in which the client gets the rows. */
    Plan(
            TypedQuery typed,
            Map<TableName, TableContent> reads,
            Position position,
            boolean ordered,
            MemoryTables memory) {
        this.typed = typed;
        this.reads = reads;
        this.position = position;
        this.memory = memory;
        this.orderKeys = ordered && typed.result().step() instanceof Step.Sort sort
                ? sort.keys().stream().map(OrderKey::term).toList()
                : List.of();
        query(RowOrder.AS_STORED);
    }

    public TypedQuery typed() {
        return typed;
    }

    public Position position() {
        return position;
    }

    /** For long work on the plan's expressions. Throws {@link CancellationException} once the time is up. */
    public void requireGoingOn() {
        memory.requireGoingOn();
    }

    public TableContent read(TableName table) {
        return requireNonNull(reads.get(table));
    }

    Collection<TableContent> reads() {
        return reads.values();
    }

    /** Asks whether a step yields any row, on the tables as the script's last run left them. */
    public BooleanSupplier probe(Step step) {
        Term.Slot one = Steps.spareSlot(0, HiveType.INT);
        Step limited = new Step.Sort(
                new Step.Extend(step, Map.of(one, Term.Constant.of(1))), List.of(), OptionalLong.of(1), 0);
        MemoryTables.Query query =
                memory.prepare(typed.yielding(new QueryOutput(limited, List.of(one)), List.of(one.name())), reads);
        return () -> !query.rows().isEmpty();
    }

    Output run(RowOrder order) {
        List<List<@Nullable Object>> rows;
        try {
            rows = query(order).rows();
        } catch (HiveFailure | DuckFailure failure) {
            throw new Unverifiable(position, "the query fails on some rows: " + failure.getMessage());
        }
        int width = typed.names().size();
        List<Integer> ties = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            boolean isTie = i > 0 && Arrays.deepEquals(keyOf(rows.get(i), width), keyOf(rows.get(i - 1), width));
            ties.add(isTie ? ties.remove(ties.size() - 1) + 1 : 1);
        }
        return new Output(
                RowType.of(typed),
                rows.stream().map(row -> new Row(row.subList(0, width))).toList(),
                ties);
    }

    private static @Nullable Object[] keyOf(List<@Nullable Object> row, int width) {
        return row.subList(width, row.size()).toArray();
    }

    /** The sort keys follow the result's own columns, to tell which rows are tied. */
    private MemoryTables.Query query(RowOrder order) {
        return prepared.computeIfAbsent(order, key -> {
            Map<Term.Slot, Term> keys = new LinkedHashMap<>();
            orderKeys.forEach(term -> keys.put(Steps.spareSlot(keys.size(), term.type()), term));
            QueryOutput result = order.force(typed.result());
            Step step = result.step() instanceof Step.Sort sort && !keys.isEmpty()
                    ? new Step.Sort(new Step.Extend(sort.input(), keys), sort.keys(), sort.limit(), sort.offset())
                    : result.step();
            Map<Term.Slot, Subquery> subqueries = new HashMap<>();
            typed.subqueries()
                    .forEach((slot, subquery) ->
                            subqueries.put(slot, Steps.withQuery(subquery, order.force(subquery.query()))));
            List<Term.Slot> columns = Stream.concat(result.columns().stream(), keys.keySet().stream())
                    .toList();
            return memory.prepare(
                    new TypedQuery(
                            new QueryOutput(step, columns),
                            columns.stream().map(Term.Slot::name).toList(),
                            subqueries,
                            typed.shared().stream().map(order::force).toList(),
                            typed.functions()),
                    reads);
        });
    }
}
