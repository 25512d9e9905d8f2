package dev.hivetune.hivetests.rewrites.generated;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Draws the self-joins that windows can stand for. The block calls its own reading {@code f}. */
record WindowScripts(ScriptDraft draft) {
    private static final List<String> INPUTS =
            List.of("facts", "facts", "known", "nothing", "(select * from facts where id > 2)", "common");

    private static final String COMMON =
            "common as (select * from facts where day in ('20260101', '20260102') and id <> 7)";

    private static final List<String> MEASURES = List.of(
            "max(g.n)",
            "count(*)",
            "sum(g.`order`)",
            "avg(g.n)",
            "count(g.k)",
            "sum(g.price)",
            "avg(g.price)",
            "sum(g.wide)",
            "avg(g.`order`) * 1.2",
            "max(g.id) - min(g.id)",
            "sum(if(g.ok, 1, 0))",
            "nvl(max(g.small), 0)");

    String ownAggregate() {
        Choices choices = draft.choices;
        if (choices.oneIn(3, "groups")) {
            return ownAggregateOfGroups();
        }
        String input = choices.pick("input", INPUTS);
        List<String> keys = choices.oneIn(10, "no keys") ? List.of() : new Siblings(draft).keys("key");
        List<String> shared = new ArrayList<>();
        choices.oneIn(3, "shared partitions", Filters.ON_PARTITIONS).ifPresent(shared::add);
        choices.oneIn(4, "shared rows", Filters.ON_ROWS).ifPresent(shared::add);
        boolean hasBundle = choices.oneIn(6, "two tables");
        if (hasBundle) {
            shared.add("f.`order` = c.d_order");
        }
        String read = input + " f" + (hasBundle ? ", codes c" : "");
        List<String> commonTables = new ArrayList<>(input.equals("common") ? List.of(COMMON) : List.of());
        List<String> items = new ArrayList<>(List.of("f.id as c1"));
        List<String> conditions = new ArrayList<>(shared);
        StringBuilder from = new StringBuilder(read);
        choices.oneIn(4, "other table", List.of("\nleft join dims d on f.n = d.d_n", "\njoin dims d on f.k = d.d_k"))
                .ifPresent(from::append);
        for (int i = 0; i < (choices.oneIn(4, "two lookups") ? 2 : 1); i++) {
            String form = choices.pick("form " + i, "join", "join", "left join", "comma", "where", "item");
            String argument = inner(choices.pick("argument " + i, new Siblings(draft).columns()));
            String measure = choices.oneIn(3, "any type " + i, List.of("max(#)", "min(#)", "count(#)"))
                    .map(call -> call.replace("#", argument))
                    .orElse(choices.pick("measure " + i, MEASURES));
            if (form.equals("where") || form.equals("item")) {
                List<String> correlated = new ArrayList<>(
                        shared.stream().map(WindowScripts::inner).toList());
                keys.forEach(key -> correlated.add(inner(key) + " = " + key));
                String subquery = "(select # from " + inner(read) + where(correlated) + ")";
                if (form.equals("item")) {
                    items.add(subquery.replace("#", measure) + " as x" + i);
                } else {
                    conditions.add(choices.pick("test " + i, "f.n = ?", "f.`order` < ?", "(f.ok or f.`order` >= ?)")
                            .replace("?", subquery.replace("#", choices.pick("compared " + i, MEASURES))));
                }
                continue;
            }
            String alias = "m" + i;
            String query = "select "
                    + each(keys, (key, n) -> inner(key) + " as k" + n + ", ", "")
                    + measure + " as " + choices.pick("name " + i, "v" + i, "n") + ", max(g.id) as last" + i
                    + " from " + inner(read)
                    + where(shared.stream().map(WindowScripts::inner).toList())
                    + (keys.isEmpty() ? "" : " group by " + each(keys, (key, n) -> inner(key), ", "));
            boolean isCommon = choices.oneIn(4, "common aggregate " + i);
            if (isCommon) {
                commonTables.add(alias + " as (" + query + ")");
            }
            String source = isCommon ? alias : "(" + query + ") " + alias;
            String ties = each(keys, (key, n) -> key + " = " + alias + ".k" + n, " and ");
            if (keys.isEmpty() || form.equals("comma")) {
                from.append(keys.isEmpty() ? "\ncross join " : ",\n").append(source);
                Optional.of(ties).filter(text -> !text.isEmpty()).ifPresent(conditions::add);
            } else {
                from.append("\n" + form + " " + source + " on " + ties);
                if (form.equals("join") && choices.oneIn(2, "latest " + i)) {
                    from.append(" and f.id = " + alias + ".last" + i);
                }
            }
            items.add(alias + "." + choices.pick("name " + i, "v" + i, "n")
                    + (choices.oneIn(4, "unnamed " + i) ? "" : " as x" + i));
            if (!keys.isEmpty() && choices.oneIn(3, "its key " + i)) {
                items.add(alias + ".k0 as y" + i);
            }
        }
        return statement(commonTables, items, from.toString(), conditions, "f");
    }

    /** The form that pays without statistics: groups beside an aggregate of those groups. */
    private String ownAggregateOfGroups() {
        Choices choices = draft.choices;
        String key = new Siblings(draft).keys("key").get(0);
        String groups = "select " + key + " as k, f.`user` as u, "
                + choices.pick("total", "count(*)", "sum(f.`order`)", "sum(f.price)", "max(f.small)")
                + " as total from facts f" + Filters.where(choices, "filter") + " group by " + key + ", f.`user`";
        String measure =
                choices.pick("of groups", "max(g.total)", "sum(g.total)", "min(g.total)", "count(*)", "avg(g.total)");
        String other = choices.oneIn(3, "other table") ? "\njoin dims d on d.d_user = a.u" : "";
        return "with spent as (" + groups + ")\nselect a.u as c0, a.total as c1"
                + choices.pick(
                                "form",
                                ", m.v as v from spent a# join (select g.k, ? as v from spent g group by g.k) m on m.k = a.k",
                                ", m.v as v from spent a# left join (select g.k, ? as v from spent g group by g.k) m on m.k = a.k",
                                " from spent a# where a.total >= (select ? from spent g where g.k = a.k)")
                        .replace("#", other)
                        .replace("?", measure);
    }

    String neighbours() {
        Choices choices = draft.choices;
        List<String> keys = choices.oneIn(8, "no keys") ? List.of() : new Siblings(draft).keys("key");
        String value = choices.pick("value", new Siblings(draft).columns());
        String listed = each(keys, (key, n) -> key + " as k" + n + ", ", "");
        String window =
                " over (" + (keys.isEmpty() ? "" : "partition by " + String.join(", ", keys) + " ") + "order by ";
        String input = " from " + choices.pick("input", "facts", "known") + " f" + Filters.where(choices, "filter");
        String numbered = choices.oneIn(3, "ranked groups")
                ? "select " + listed + "f.small as id, max(" + value + ") as v, "
                        + choices.pick("rank", "rank()", "dense_rank()") + window + "f.small) as rn" + input
                        + " group by " + each(keys, (key, n) -> key + ", ", "") + "f.small"
                : "select " + listed + "f.id, " + value + " as v, row_number()" + window + "f.id"
                        + choices.pick("direction", "", " desc") + ") as rn" + input;
        boolean isCommon = !choices.oneIn(3, "subqueries");
        String source = isCommon ? "numbered" : "(" + numbered + ")";
        List<String> items = new ArrayList<>(List.of("a.id as c1", "a.v as own"));
        List<String> conditions = new ArrayList<>();
        StringBuilder from = new StringBuilder(source + " a");
        for (int i = 0; i < (choices.oneIn(3, "two lookups") ? 2 : 1); i++) {
            String alias = "b" + i;
            String ties = each(keys, (key, n) -> "a.k" + n + " = " + alias + ".k" + n + " and ", "")
                    + choices.pick(
                                    "step " + i,
                                    "a.rn = #.rn + 1",
                                    "a.rn = #.rn - 1",
                                    "#.rn = a.rn - 1",
                                    "a.rn + 1 = #.rn")
                            .replace("#", alias);
            String form = choices.pick("form " + i, "left join", "join", "comma");
            if (form.equals("comma")) {
                from.append(",\n" + source + " " + alias);
                conditions.add(ties);
            } else {
                from.append("\n" + form + " " + source + " " + alias + " on " + ties);
            }
            items.add(alias + ".v" + (choices.oneIn(4, "unnamed " + i) ? "" : " as x" + i));
            choices.oneIn(3, "more " + i, List.of("#.rn as y?", "a.id - #.id as y?"))
                    .map(item -> item.replace("#", alias).replace("?", alias))
                    .ifPresent(items::add);
            choices.oneIn(4, "test " + i, List.of("#.id > 2", "#.id is null", "a.id < #.id", "a.rn = 2"))
                    .map(test -> test.replace("#", alias))
                    .ifPresent(conditions::add);
        }
        return statement(
                isCommon ? List.of("numbered as (" + numbered + ")") : List.of(),
                items,
                from.toString(),
                conditions,
                "a");
    }

    private String statement(
            List<String> commonTables, List<String> items, String from, List<String> conditions, String own) {
        Choices choices = draft.choices;
        List<String> all = new ArrayList<>(conditions);
        if (own.equals("f")) {
            choices.oneIn(4, "own rows", Filters.ON_ROWS).ifPresent(all::add);
            // Without DDL, only a date shows that a column is a partition key.
            choices.oneIn(8, "own partitions", Filters.ON_PARTITIONS)
                    .filter(test -> draft.knowsTypes() || !test.contains("f.hr"))
                    .ifPresent(all::add);
        }
        return (commonTables.isEmpty() ? "" : "with " + String.join(",\n", commonTables) + "\n")
                + "select "
                + choices.oneIn(8, "star", List.of(own + ".*", "*")).orElse(String.join(", ", items))
                + "\nfrom " + from + where(all).replaceFirst("^ ", "\n");
    }

    private interface KeyText {
        String of(String key, int position);
    }

    private static String each(List<String> keys, KeyText text, String separator) {
        return IntStream.range(0, keys.size())
                .mapToObj(i -> text.of(keys.get(i), i))
                .collect(joining(separator));
    }

    private static String where(List<String> conditions) {
        return conditions.isEmpty() ? "" : " where " + String.join(" and ", conditions);
    }

    /** As the second reading writes it. */
    private static String inner(String text) {
        return text.replaceAll("\\bf\\b", "g").replaceAll("\\bc\\b", "e");
    }
}
