package dev.hivetune.hivetests.rewrites.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Queries with distinct aggregates. */
record Aggregates(ScriptDraft draft) {
    private static final List<String> COMPUTED = List.of(
            "f.k",
            "f.`user`",
            "day",
            "hr",
            "upper(k)",
            "n % 2",
            "nvl(k, 'none')",
            "cast(n as string)",
            "substr(day, 1, 6)",
            "info.team",
            "info.size",
            "f.info.size",
            "list[0]",
            "attrs['key']",
            "to_date(seen)",
            "price * 2",
            "tiny / -5 * n",
            "cast(`start` + 1 as int)",
            "concat(code, '|')",
            "n > 0",
            "struct(k, n)",
            "'all'");

    private static final List<String> NUMBERS = List.of(
            "n", "`order`", "tiny", "small", "amount", "share", "price", "wide", "hr", "if(ok, 1, 0)", "n + 0.5");

    private static final List<String> CONDITIONS = List.of("ok", "n > 0", "k = 'a'", "day is null", "k is null");

    private static final List<String> INPUTS = List.of(
            "nothing f",
            "known f",
            "(select * from facts where id > 2) f",
            "(select * from facts union all select * from facts where ok) f",
            "(select * from facts order by id limit 9) f",
            "facts f lateral view explode(list) e as item",
            "facts f lateral view outer explode(list) e as item",
            "facts f join codes c on f.n = c.d_n",
            "facts f left join codes c on f.k = c.d_k",
            "facts f left join dims d on f.k = d.d_k",
            "facts f full join codes c on f.`order` = c.d_order",
            "facts f left semi join codes c on f.k = c.d_k");

    String query() {
        Choices choices = draft.choices;
        List<String> keys = several("key", 0, 2, this::value);
        List<String> distincts = distincts();
        List<String> items = new ArrayList<>();
        Stream.of(
                        choices.oneIn(8, "hidden keys") ? List.<String>of() : keys,
                        distincts,
                        several("plain", 0, 2, this::plain))
                .flatMap(List::stream)
                .forEach(item -> items.add(item + alias(items.size())));
        if (choices.oneIn(4, "reversed items")) {
            items.add(0, items.remove(items.size() - 1));
        }
        return "select " + (choices.oneIn(20, "select distinct") ? "distinct " : "") + String.join(", ", items)
                + "\nfrom " + input()
                + Filters.where(choices, "filter")
                + (keys.isEmpty() ? "" : "\ngroup by " + String.join(", ", keys))
                + choices.oneIn(
                                6,
                                "having",
                                List.of(
                                        distincts.get(0) + " > 1",
                                        "count(*) > 1",
                                        "count(n) / count(*) > 0.5",
                                        "max(n) is not null"))
                        .map(condition -> "\nhaving " + condition)
                        .orElse("")
                + choices.oneIn(6, "order", sortKeys(keys, distincts, items))
                        .map(key -> "\norder by " + key)
                        .orElse("");
    }

    /** Each has the columns of facts, and two more that are one value or NULL, or only seem to be. */
    private static final List<String> WITH_CONDITIONALS = List.of(
            "(select *, if(ok, k, null) as if_ok, case when n > 0 then k end as if_positive from facts) f",
            "(select *, if(ok, `start`, null) as if_ok, if(n > 0, null, `start`) as if_positive from facts) f",
            "(select *, k as if_ok, null as if_positive from facts where ok union all select *, null, k from facts where n > 0) f",
            "(select *, n as if_ok, cast(null as int) as if_positive from facts union all select *, null, `order` from facts) f",
            "(select *, if(ok, k, null) as if_ok, k as if_positive from facts union all select *, `user`, k from facts) f",
            "(select *, if(ok, k, null) as if_ok from facts) f left join (select d_id, d_k as if_positive from dims) d on f.id = d.d_id");

    String input() {
        return draft.choices
                .oneIn(5, "conditional columns", WITH_CONDITIONALS)
                .or(() -> draft.choices.oneIn(3, "input", INPUTS))
                .orElse("facts f");
    }

    List<String> distincts() {
        List<String> own = several("distinct", 1, 3, this::distinct);
        return WITH_CONDITIONALS.contains(input())
                ? List.of(
                        "count(distinct if_ok)",
                        "count(distinct if_positive)",
                        draft.choices.oneIn(2, "other distinct") ? own.get(0) : "count(distinct k)")
                : own;
    }

    /** The rows are compared in any order, but the key must still be found. */
    private static List<String> sortKeys(List<String> keys, List<String> distincts, List<String> items) {
        Stream<String> names =
                items.stream().map(item -> item.replaceFirst(".*[. ]", "")).filter(name -> name.matches("[\\w`]+"));
        return Stream.of(Stream.of("1", distincts.get(0)), keys.stream(), names)
                .flatMap(Function.identity())
                .toList();
    }

    interface Part {
        String named(String name);
    }

    List<String> several(String name, int least, int most, Part part) {
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < most; i++) {
            if (i < least || draft.choices.oneIn(2, "has " + name + i)) {
                parts.add(part.named(name + i));
            }
        }
        return parts.stream().distinct().toList();
    }

    String alias(int position) {
        Optional<String> alias = draft.choices.oneIn(
                2,
                "alias" + position,
                List.of(
                        "c" + position,
                        "c" + position,
                        "`select" + position + "`",
                        "k",
                        "`date`",
                        "`访客 " + position + "`",
                        "row_count"));
        return alias.map(name -> " as " + name).orElse("");
    }

    /** The plainest value differs with the name, so that two of them do not shrink into one. */
    String value(String name) {
        List<String> columns = new ArrayList<>(Tables.names(draft.simpleColumns()));
        // Only DDL can show hivetune that a column is an array or a struct, which Hive 3 may mishandle.
        if (draft.knowsTypes()) {
            columns.addAll(List.of("list", "info"));
        }
        columns.add(0, columns.get(Math.floorMod(name.hashCode(), 4)));
        return draft.choices.oneIn(2, name + " computed", COMPUTED).orElseGet(() -> draft.choices.pick(name, columns));
    }

    private String distinct(String name) {
        Choices choices = draft.choices;
        String shared = value("conditional");
        String condition = choices.pick(name + " condition", CONDITIONS);
        String number = choices.pick(name + " number", NUMBERS);
        return choices.oneIn(
                        2,
                        name + " form",
                        List.of(
                                "count(distinct if(" + condition + ", " + shared + ", null))",
                                "count(distinct case when " + condition + " then " + shared + " end)",
                                "count(distinct " + shared + ")",
                                "count(distinct " + value(name) + ", " + value(name + " second") + ")",
                                "cast(count(distinct " + value(name) + ") + 1 as int)",
                                "100 * count(distinct " + value(name) + ") / count(*)",
                                "sum(distinct " + number + ")",
                                "avg(distinct " + number + ")"))
                .orElseGet(() -> "count(distinct " + value(name) + ")");
    }

    String plain(String name) {
        String number = draft.choices.pick(name + " number", NUMBERS);
        return draft.choices.pick(
                name + " form",
                "count(*)",
                "count(1)",
                "count(" + value(name) + ")",
                "sum(" + number + ")",
                "avg(" + number + ")",
                "min(" + value(name) + ")",
                "max(" + value(name) + ")",
                "max(struct(id, k)).col2",
                "if(count(*) > 1, count(n), null)",
                "round(sum(" + number + ") / count(*), 2)");
    }
}
