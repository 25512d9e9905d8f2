package dev.hivetune.plan;

import dev.hivetune.plan.Reference.Reach;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The tables that a clause can see, and Hive's rules for finding a name among them. */
final class Scope {
    static final Scope EMPTY = new Scope(List.of(), Map.of(), Optional.empty());

    private static final Set<String> VIRTUAL_COLUMNS = Set.of(
            "input__file__name",
            "block__offset__inside__file",
            "row__offset__inside__block",
            "row__id",
            "grouping__id");

    /** A table under the name that the query gives it. */
    record Range(String alias, Columns columns) {}

    private final List<Range> ranges;
    private final Map<String, List<Column>> joinedByName;
    private final Optional<Scope> outer;
    private final Columns ownerless = Columns.unknown();

    private Scope(List<Range> ranges, Map<String, List<Column>> joinedByName, Optional<Scope> outer) {
        this.ranges = ranges;
        this.joinedByName = joinedByName;
        this.outer = outer;
    }

    static Scope of(String alias, Columns columns) {
        return new Scope(List.of(new Range(alias, columns)), Map.of(), Optional.empty());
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
        return new Scope(Stream.concat(ranges.stream(), other.ranges.stream()).toList(), joined, outer);
    }

    Scope inside(Optional<Scope> enclosing) {
        return new Scope(ranges, joinedByName, enclosing);
    }

    boolean hasTable(String alias) {
        return ranges.stream().anyMatch(range -> range.alias().equals(alias))
                || outer.filter(scope -> scope.hasTable(alias)).isPresent();
    }

    /** Every column that {@code name} or {@code table.name} may mean: none if unknown, several if ambiguous. */
    List<Reference> find(Optional<String> table, String name) {
        List<Range> candidates = rangesCalled(table);
        List<Column> joined = table.isEmpty() ? joinedByName.get(name) : null;
        List<Column> known = joined != null
                ? joined
                : candidates.stream()
                        .flatMap(range -> range.columns().named(name).stream())
                        .toList();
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

    /** A column that is surely in one of the tables, though its name is not known yet. */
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

    /** The known columns among those that {@code *} or {@code table.*} stands for. */
    List<Column> known(Optional<String> table) {
        Map<String, List<Column>> joined = table.isEmpty() ? joinedByName : Map.of();
        Stream<Column> others = rangesCalled(table).stream()
                .flatMap(range -> range.columns().known().stream())
                .filter(column -> !joined.containsKey(column.name()));
        return Stream.concat(joined.values().stream().map(keys -> keys.get(0)), others)
                .toList();
    }

    private List<Reference> findOutside(Optional<String> table, String name) {
        return outer.stream()
                .flatMap(scope -> scope.find(table, name).stream())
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
