package dev.hivetune.plan;

import dev.hivetune.plan.Reference.Reach;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The tables that a clause can see, and Hive's rules for finding a name among them. */
final class Scope {
    static final Scope EMPTY = new Scope(List.of(), Set.of(), Optional.empty());

    private static final Set<String> VIRTUAL_COLUMNS = Set.of(
            "input__file__name",
            "block__offset__inside__file",
            "row__offset__inside__block",
            "row__id",
            "grouping__id");

    /** A table under the name that the query gives it. */
    record Range(String alias, Columns columns) {}

    private final List<Range> ranges;
    private final Set<String> joinedByName;
    private final Optional<Scope> outer;
    private final Columns ownerless = Columns.unknown();

    private Scope(List<Range> ranges, Set<String> joinedByName, Optional<Scope> outer) {
        this.ranges = ranges;
        this.joinedByName = joinedByName;
        this.outer = outer;
    }

    static Scope of(String alias, Columns columns) {
        return new Scope(List.of(new Range(alias, columns)), Set.of(), Optional.empty());
    }

    /** The tables of both. A column in {@code using} is in both, and its bare name is not ambiguous. */
    Scope and(Scope other, List<Name> using) {
        Set<String> joined = new LinkedHashSet<>();
        using.forEach(name -> joined.add(name.key()));
        joined.addAll(joinedByName);
        joined.addAll(other.joinedByName);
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
        List<Column> known = candidates.stream()
                .flatMap(range -> range.columns().named(name).stream())
                .toList();
        boolean isJoinKey = table.isEmpty() && joinedByName.contains(name);
        if (isJoinKey || (known.isEmpty() && !candidates.isEmpty() && VIRTUAL_COLUMNS.contains(name))) {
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
        Set<String> joined = table.isEmpty() ? joinedByName : Set.of();
        List<Column> columns = new ArrayList<>();
        joined.forEach(name -> columns.add(ownerless.assume(name).passedAs(name)));
        chosen.stream()
                .flatMap(range -> range.columns().known().stream())
                .filter(column -> !joined.contains(column.name()))
                .forEach(column -> columns.add(column.passedAs(column.name())));
        if (!chosen.isEmpty()
                && chosen.stream().noneMatch(range -> range.columns().isOpen())) {
            return Columns.closed(columns);
        }
        return Columns.open(
                columns,
                name -> new Origin.Passed(
                        find(table, name).stream().map(Reference::column).toList()));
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
