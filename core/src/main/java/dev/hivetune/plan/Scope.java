package dev.hivetune.plan;

import static java.util.Objects.requireNonNull;

import dev.hivetune.plan.Reference.Reach;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The tables that a clause can see, and Hive's rules for finding a name among them. */
final class Scope {
    static final Scope EMPTY = new Scope(List.of(), Map.of(), List.of(), Optional.empty());

    private static final Set<String> VIRTUAL_COLUMNS = Set.of(
            Columns.FILE_NAME, "block__offset__inside__file", "row__offset__inside__block", "row__id", "grouping__id");

    /** A table under the name that the query gives it. */
    record Range(String alias, Columns columns) {}

    private final List<Range> ranges;
    private final Map<String, List<Column>> joinedByName;
    // A star merges only the keys of the last join, and only if that has USING.
    private final List<String> shownOnce;
    private final Optional<Scope> outer;

    /** The columns that may be of any of several tables without DDL. All clauses of a block share them. */
    private final Columns ownerless;

    private Scope(
            List<Range> ranges, Map<String, List<Column>> joinedByName, List<String> shownOnce, Optional<Scope> outer) {
        this(ranges, joinedByName, shownOnce, outer, Columns.unknown());
    }

    private Scope(
            List<Range> ranges,
            Map<String, List<Column>> joinedByName,
            List<String> shownOnce,
            Optional<Scope> outer,
            Columns ownerless) {
        this.ownerless = ownerless;
        this.ranges = ranges;
        this.joinedByName = joinedByName;
        this.shownOnce = shownOnce;
        this.outer = outer;
    }

    static Scope of(String alias, Columns columns) {
        return new Scope(List.of(new Range(alias, columns)), Map.of(), List.of(), Optional.empty());
    }

    /** The tables of both. */
    Scope and(Scope other) {
        return and(other, Map.of());
    }

    /** With what each name in USING may mean without a table. A star shows only the first of those. */
    Scope and(Scope other, Map<String, List<Column>> using) {
        Map<String, List<Column>> joined = new LinkedHashMap<>(using);
        joinedByName.forEach(joined::putIfAbsent);
        other.joinedByName.forEach(joined::putIfAbsent);
        return new Scope(
                Stream.concat(ranges.stream(), other.ranges.stream()).toList(),
                joined,
                List.copyOf(using.keySet()),
                outer);
    }

    Scope inside(Optional<Scope> enclosing) {
        return new Scope(ranges, joinedByName, shownOnce, enclosing, ranges.isEmpty() ? Columns.unknown() : ownerless);
    }

    boolean hasTable(String alias) {
        return ranges.stream().anyMatch(range -> range.alias().equals(alias))
                || outer.filter(scope -> scope.hasTable(alias)).isPresent();
    }

    /** Its own tables, then those of the enclosing queries. */
    List<Range> rangesInView() {
        return Stream.concat(ranges.stream(), outer.stream().flatMap(scope -> scope.rangesInView().stream()))
                .toList();
    }

    /** Every column that {@code name} or {@code table.name} may mean: none if unknown, several if ambiguous. */
    List<Reference> find(Optional<String> table, String name) {
        List<Range> candidates = rangesCalled(table);
        List<Column> joined = table.isEmpty() ? joinedByName.get(name) : null;
        List<Column> known = joined != null ? joined : named(candidates, name);
        if (known.isEmpty() && candidates.size() == 1 && name.equals(Columns.FILE_NAME)) {
            return List.of(new Reference(candidates.get(0).columns().useFileName(), Reach.INPUT));
        }
        if (known.isEmpty() && !candidates.isEmpty() && VIRTUAL_COLUMNS.contains(name)) {
            return List.of(new Reference(
                    ownerless.assume(table.map(alias -> alias + ".").orElse("") + name), Reach.INPUT));
        }
        if (!known.isEmpty()) {
            return known.stream()
                    .map(column -> new Reference(column, Reach.INPUT))
                    .toList();
        }
        List<Reference> outside = table.isPresent() && !candidates.isEmpty() ? List.of() : findOutside(table, name);
        List<Range> open =
                candidates.stream().filter(range -> range.columns().isOpen()).toList();
        if (open.isEmpty()) {
            return outside;
        }
        Column assumed = (open.size() == 1 ? open.get(0).columns() : ownerless).assume(name);
        return List.of(new Reference(assumed, outside.isEmpty() ? Reach.INPUT : Reach.INPUT_OR_OUTER));
    }

    /** Whether the DDL, or a use that was bound already, shows that one of the tables has such a column. */
    boolean isSureOf(String name) {
        return ownerless.has(name)
                || ranges.stream().anyMatch(range -> range.columns().has(name));
    }

    /** A column whose name holds a placeholder. It is taken to be in one of the tables. */
    Column unnamed(String template) {
        return ownerless.assume(template);
    }

    /** What {@code *} or {@code table.*} stands for, as columns of the block's result. */
    Columns expand(Optional<String> table) {
        List<Range> chosen = rangesCalled(table);
        List<Column> columns = known(table).stream()
                .map(column -> column.passedAs(column.name()))
                .toList();
        if (!chosen.isEmpty()
                && chosen.stream().noneMatch(range -> range.columns().isOpen())) {
            return Columns.closed(columns);
        }
        return Columns.open(
                columns,
                name -> new Origin.Passed(
                        find(table, name).stream().map(Reference::column).toList()));
    }

    /** The columns of all the tables, themselves rather than a result's copies. */
    Columns all() {
        return ranges.stream().anyMatch(range -> range.columns().isOpen())
                ? Columns.unknown()
                : Columns.closed(known(Optional.empty()));
    }

    /** The known columns among those that {@code *} or {@code table.*} stands for. */
    List<Column> known(Optional<String> table) {
        List<String> keys = table.isEmpty() ? shownOnce : List.of();
        Stream<Column> others = rangesCalled(table).stream()
                .flatMap(range -> range.columns().known().stream())
                .filter(column -> !keys.contains(column.name()));
        return Stream.concat(
                        keys.stream()
                                .map(key ->
                                        requireNonNull(joinedByName.get(key)).get(0)),
                        others)
                .toList();
    }

    private static List<Column> named(List<Range> candidates, String name) {
        List<Column> found = new ArrayList<>();
        candidates.forEach(range -> found.addAll(range.columns().named(name)));
        return found;
    }

    private List<Reference> findOutside(Optional<String> table, String name) {
        if (outer.isEmpty()) {
            return List.of();
        }
        return outer.get().find(table, name).stream()
                .map(found -> new Reference(found.column(), Reach.OUTER))
                .toList();
    }

    private List<Range> rangesCalled(Optional<String> table) {
        return table.map(alias -> ranges.stream()
                        .filter(range -> range.alias().equals(alias))
                        .toList())
                .orElse(ranges);
    }
}
