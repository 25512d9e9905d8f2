package dev.hivetune.engine.local.query.mapping;

import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** All the rows. The first that applies is taken. */
public final class Mappings {
    public static final List<Mapping> ROWS = Stream.of(
                    Logic.ROWS,
                    Arithmetic.ROWS,
                    Casts.ROWS,
                    Strings.ROWS,
                    Regexes.ROWS,
                    JsonPaths.ROWS,
                    Dates.ROWS,
                    Containers.ROWS)
            .flatMap(List::stream)
            .toList();

    private static final Map<String, List<Mapping>> BY_FUNCTION = byFunction();

    private Mappings() {}

    public static Optional<Template> find(Term.Call call, HiveFunctions functions) {
        if (functions.isUsersOwn(call)) {
            return Optional.empty();
        }
        Site site = new Site(call, functions);
        return BY_FUNCTION.getOrDefault(call.function(), List.of()).stream()
                .flatMap(row -> row.applyTo(site).stream())
                .findFirst();
    }

    private static Map<String, List<Mapping>> byFunction() {
        Map<String, List<Mapping>> rows = new HashMap<>();
        ROWS.forEach(row -> row.functions()
                .forEach(name ->
                        rows.computeIfAbsent(name, first -> new ArrayList<>()).add(row)));
        return rows;
    }
}
