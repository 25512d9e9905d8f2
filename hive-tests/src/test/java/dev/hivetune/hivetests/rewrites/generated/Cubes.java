package dev.hivetune.hivetests.rewrites.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Queries with CUBE, ROLLUP or GROUPING SETS. */
record Cubes(ScriptDraft draft) {
    /** Keys that no aggregate reads, which Hive 2 and 3 would refuse. */
    private static final List<String> KEYS = List.of("label", "`user`", "day", "small", "code");

    /** With {@code discards}, a filter is likely to drop some sets. */
    String query(boolean hasDistincts, boolean discards) {
        Choices choices = draft.choices;
        Aggregates aggregates = new Aggregates(draft);
        draft.hasDistinctUnderSets = hasDistincts;
        int count = choices.pick("keys", List.of(2, 2, 2, 1, 3, 3, 4, 5));
        List<String> keys = IntStream.range(0, count)
                .mapToObj(i -> choices.oneIn(3, "other key" + i) ? aggregates.value("key" + i) : KEYS.get(i))
                .distinct()
                .toList();
        List<String> items = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            items.add(shown(keys.get(i), i) + (i == 0 && discards ? " as c0" : aggregates.alias(i)));
        }
        Stream.of(
                        choices
                                .oneIn(
                                        3,
                                        "set test",
                                        List.of(
                                                "grouping__id",
                                                "grouping(" + keys.get(0) + ")",
                                                "grouping__id + 1",
                                                "grouping(" + String.join(", ", keys) + ")"))
                                .stream()
                                .toList(),
                        hasDistincts ? aggregates.distincts() : List.<String>of(),
                        aggregates.several("plain", hasDistincts ? 0 : 1, 3, aggregates::plain))
                .flatMap(List::stream)
                .forEach(item -> items.add(item + aggregates.alias(items.size())));
        boolean filtersAbove = discards && choices.oneIn(2, "filter above");
        Optional<String> having = discards && !filtersAbove
                ? Optional.of(choices.pick("which having", havings(keys)))
                : choices.oneIn(5, "having", havings(keys));
        String query =
                "select " + String.join(", ", items) + "\nfrom " + aggregates.input() + Filters.where(choices, "filter")
                        + "\ngroup by " + grouping(keys)
                        + having.map(condition -> "\nhaving " + condition).orElse("")
                        + choices.oneIn(10, "order", List.of("1", keys.get(0), "count(*)", "grouping__id"))
                                .map(key -> "\norder by " + key)
                                .orElse("");
        return filtersAbove ? choices.pick("reader", READERS).replace("QUERY", query) : query;
    }

    private static final List<String> READERS = List.of(
            "select * from (QUERY) c where c0 is not null and c0 != 'all'",
            "select * from (QUERY) c where c0 in ('a', 'ann')",
            "select * from (select c.*, 1 as one from (QUERY) c) v where not (nvl(c0, 'all') = 'all')",
            "select c.*, o.d_id from (QUERY) c join codes o on c.c0 = o.d_k",
            "select o.d_id, c.* from codes o left join (QUERY) c on c.c0 = o.d_k and c.c0 <> 'all'",
            "select * from (QUERY union all QUERY) c where c0 <> 'all'");

    private String shown(String key, int position) {
        return draft.choices.pick(
                "shown" + position,
                key,
                key,
                "nvl(" + key + ", 'all')",
                "case when grouping(" + key + ") = 1 then 'all' else cast(" + key + " as string) end");
    }

    private static List<String> havings(List<String> keys) {
        String first = keys.get(0);
        String last = keys.get(keys.size() - 1);
        return List.of(
                first + " is not null",
                "grouping(" + last + ") = 0",
                "grouping__id in (0, 1, 3)",
                "grouping__id & 1 = 0 or grouping__id between 3 and 5",
                "grouping__id > 0 and count(*) > 1",
                "nvl(" + first + ", 'all') <> 'all' or grouping(" + last + ") = 1",
                "grouping(" + first + ") = 1");
    }

    private String grouping(List<String> keys) {
        String list = String.join(", ", keys);
        String last = keys.get(keys.size() - 1);
        return draft.choices.pick(
                "sets",
                list + " with cube",
                list + " with cube",
                list + " with rollup",
                "cube (" + list + ")",
                "rollup (" + list + ")",
                list + " grouping sets ((" + list + "), " + last + ", ())",
                list + " grouping sets (" + String.join(", ", keys) + ")",
                list + " grouping sets ((" + keys.get(0) + "), ())");
    }
}
