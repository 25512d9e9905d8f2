package dev.hivetune.engine.local.query;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.TableName;
import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.plan.typed.QueryOutput;
import dev.hivetune.plan.typed.Step;
import dev.hivetune.plan.typed.TypedQuery;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the steps that have no input, and keeps the WITH clause of those that are computed once for several. */
final class SourceWriter {
    private static final int MOST_VALUES_AS_SQL = 100;

    /** Of one table's same columns. Partitioned tables do not count, since each scan of them skips other files. */
    private static final int MOST_SCANS_APART = 32;

    private record Read(TableName table, List<TableSource.ScanColumn> columns) {}

    private final DuckSession session;
    private final TypedQuery query;
    private final TableSource tables;
    private final Predicate<Slot> used;
    private final Map<Read, Integer> scans = new HashMap<>();
    private final Map<Read, String> sharedScans = new HashMap<>();
    private final List<String> scanDefinitions = new ArrayList<>();

    /** For each shared query that is read, the positions of the columns that are. */
    private final NavigableMap<Integer, Set<Integer>> usedOfShared = new TreeMap<>();

    SourceWriter(DuckSession session, TypedQuery query, TableSource tables, Predicate<Slot> used) {
        this.session = session;
        this.query = query;
        this.tables = tables;
        this.used = used;
    }

    /** Empty, or the clause with a line end. {@code select} writes some of a query's columns as {@code c0} and so on. */
    String withClause(BiFunction<QueryOutput, IntPredicate, String> select) {
        Deque<String> definitions = new ArrayDeque<>();
        // A shared query reads only earlier ones.
        while (!usedOfShared.isEmpty()) {
            Map.Entry<Integer, Set<Integer>> last = usedOfShared.pollLastEntry();
            definitions.push(Rows.definition(
                    "shared_" + last.getKey(),
                    select.apply(query.shared().get(last.getKey()), last.getValue()::contains)));
        }
        scanDefinitions.forEach(definitions::push);
        return definitions.isEmpty() ? "" : "WITH " + String.join(",\n", definitions) + "\n";
    }

    Rows scan(Step.Scan scan, Demands demands) {
        List<Slot> needed = Stream.concat(scan.columns().stream(), scan.partitionKeys().stream())
                .filter(used)
                .toList();
        Read read = new Read(
                scan.table(),
                needed.stream()
                        .map(slot -> new TableSource.ScanColumn(slot.name(), slot.type()))
                        .toList());
        Supplier<String> own = () -> tables.relation(new TableSource.Scan(
                scan.span(),
                read.table(),
                read.columns(),
                demands.onPartitions(scan.partitionKeys(), query.functions())));
        boolean repeated = scan.partitionKeys().isEmpty() && scans.merge(read, 1, Integer::sum) > MOST_SCANS_APART;
        String relation = repeated ? sharedScans.computeIfAbsent(read, first -> defined(own.get())) : own.get();
        return renamed(relation, needed, slot -> Encoding.identifier(slot.name()));
    }

    Rows reuse(Step.Reuse reuse) {
        List<Slot> needed = reuse.columns().stream().filter(used).toList();
        usedOfShared
                .computeIfAbsent(reuse.query(), first -> new HashSet<>())
                .addAll(needed.stream().map(reuse.columns()::indexOf).toList());
        return renamed(
                "shared_" + reuse.query(), needed, slot -> "c" + reuse.columns().indexOf(slot));
    }

    Rows values(Step.Values values, TermWriter terms) {
        List<Slot> columns = values.columns();
        if (values.rows().size() > MOST_VALUES_AS_SQL
                && values.rows().stream().flatMap(List::stream).allMatch(Term.Constant.class::isInstance)) {
            List<List<@Nullable Object>> rows =
                    values.rows().stream().map(Term.Constant::values).toList();
            List<HiveType> types = columns.stream().map(Slot::type).toList();
            return new Rows(session.relation(types, rows, i -> Rows.name(columns.get(i))), Optional.empty(), columns);
        }
        String rows = values.rows().stream()
                .map(row -> row.stream().map(terms::sql).collect(joining(", ", "(", ")")))
                .collect(joining(",\n"));
        String names = columns.stream().map(Rows::name).collect(joining(", "));
        return Rows.of("SELECT * FROM (VALUES " + rows + ") AS t(" + names + ")", columns);
    }

    private String defined(String relation) {
        String name = "scan_" + scanDefinitions.size();
        scanDefinitions.add(Rows.definition(name, "SELECT * FROM " + relation));
        return name;
    }

    private static Rows renamed(String relation, List<Slot> slots, Function<Slot, String> column) {
        List<String> items = slots.stream()
                .map(slot -> "t." + column.apply(slot) + " AS " + Rows.name(slot))
                .toList();
        return Rows.of(new Rows(relation + " AS t", Optional.empty(), List.of()).select(items), slots);
    }
}
