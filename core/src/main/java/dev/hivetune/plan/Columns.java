package dev.hivetune.plan;

import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The columns of a relation. Without DDL the list is open: it assumes a column for any name that it is asked for. */
public final class Columns {
    static final String FILE_NAME = "input__file__name";

    private final List<Column> known;
    private final Optional<Function<String, Origin>> others;

    /** Filled when a name is first looked up, which for most lists is never. */
    private final Map<String, List<Column>> byName = new HashMap<>();

    private final Map<String, Column> assumed = new HashMap<>();

    /** In a subquery, the later columns with a name that is taken. Only a star reaches them, under other names. */
    private final Set<Column> shadowed = new HashSet<>();

    private final Set<Column> repeated = new HashSet<>();

    private Columns(List<Column> known, Optional<Function<String, Origin>> others) {
        this.known = List.copyOf(known);
        this.others = others;
    }

    static Columns closed(List<Column> known) {
        return new Columns(known, Optional.empty());
    }

    static Columns open(List<Column> known, Function<String, Origin> others) {
        return new Columns(known, Optional.of(others));
    }

    static Columns unknown() {
        return open(List.of(), name -> new Origin.Unknown());
    }

    /** In order; the positions are right only if the list is not open. */
    public List<Column> known() {
        return known;
    }

    /** The known columns, and those that were assumed for a name. */
    public List<Column> inUse() {
        return assumed.isEmpty()
                ? known
                : Stream.concat(known.stream(), assumed.values().stream()).toList();
    }

    public boolean isOpen() {
        return others.isPresent();
    }

    /** The virtual column that names each row's file, if the query uses it. */
    public Optional<Column> fileName() {
        return Optional.ofNullable(assumed.get(FILE_NAME));
    }

    Column useFileName() {
        return assumed.computeIfAbsent(FILE_NAME, name -> new Column(name, new Origin.Unknown()));
    }

    List<Column> named(String name) {
        if (byName.isEmpty()) {
            known.stream()
                    .filter(column -> !shadowed.contains(column))
                    .forEach(column -> byName.computeIfAbsent(column.name(), first -> new ArrayList<>(1))
                            .add(column));
        }
        return byName.getOrDefault(name, List.of());
    }

    boolean has(String name) {
        return assumed.containsKey(name) || !named(name).isEmpty();
    }

    public boolean hasRepeats() {
        return !repeated.isEmpty();
    }

    /** Whether the subquery had another column of this one's name. */
    boolean isRepeated(Column column) {
        return repeated.contains(column);
    }

    Columns computedBy(List<Select.Item> items) {
        Set<Span> places = items.stream().map(item -> item.expression().span()).collect(Collectors.toSet());
        return closed(known.stream()
                .filter(column -> column.origin() instanceof Origin.Computed computed
                        && places.contains(computed.expression().span()))
                .toList());
    }

    /** For an open list only. The same name gives the same column each time. */
    Column assume(String name) {
        return assumed.computeIfAbsent(
                name, key -> new Column(key, others.orElseThrow().apply(key)));
    }

    /** These columns as a query that reads them sees them, the first ones under new names. */
    Columns passedAs(List<String> names) {
        if (isOpen() && !names.isEmpty()) {
            return closed(names.stream()
                    .map(name -> new Column(name, new Origin.Unknown()))
                    .toList());
        }
        Map<String, Column> firsts = new HashMap<>();
        List<Column> passed = new ArrayList<>();
        List<Column> later = new ArrayList<>();
        List<Column> first = new ArrayList<>();
        for (Column column : known) {
            String name = passed.size() < names.size() ? names.get(passed.size()) : column.name();
            Column earlier = firsts.get(name);
            Column seen = column.passedAs(earlier == null ? name : labelOfRepeat(column, passed.size()));
            passed.add(seen);
            if (earlier == null) {
                firsts.put(name, seen);
            } else {
                first.add(earlier);
                later.add(seen);
            }
        }
        Columns columns = isOpen() ? open(passed, name -> new Origin.Passed(List.of(assume(name)))) : closed(passed);
        columns.repeated.addAll(first);
        columns.shadowed.addAll(later);
        return columns;
    }

    /** Hive falls back on the name that the column had before its alias, or else on its position. */
    private String labelOfRepeat(Column column, int position) {
        Optional<Name> own = column.definition().flatMap(ResultColumns::ownName);
        return own.map(Name::key).filter(name -> named(name).isEmpty()).orElse(ResultColumns.internalName(position));
    }
}
