package dev.hivetune.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The columns of a relation. An open list makes up a column for any name that it is asked for. */
public final class Columns {
    static final String FILE_NAME = "input__file__name";

    private final List<Column> known;
    private final Optional<Function<String, Origin>> others;

    /** Filled when a name is first looked up, which for most lists is never. */
    private final Map<String, List<Column>> byName = new HashMap<>();

    private final Map<String, Column> assumed = new HashMap<>();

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
            known.forEach(column -> byName.computeIfAbsent(column.name(), first -> new ArrayList<>(1))
                    .add(column));
        }
        return byName.getOrDefault(name, List.of());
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
        List<Column> passed = IntStream.range(0, known.size())
                .mapToObj(i -> known.get(i)
                        .passedAs(i < names.size() ? names.get(i) : known.get(i).name()))
                .toList();
        return isOpen() ? open(passed, name -> new Origin.Passed(List.of(assume(name)))) : closed(passed);
    }
}
