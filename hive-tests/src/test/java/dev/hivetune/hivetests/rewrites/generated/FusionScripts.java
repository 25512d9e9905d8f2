package dev.hivetune.hivetests.rewrites.generated;

import static java.util.stream.Collectors.joining;

import dev.hivetune.optimize.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Draws scripts for the rules that fuse queries over one input. They are the same on Hive and on Spark. */
final class FusionScripts {
    static final List<Scripts.Shape> SHAPES = List.of(
            shape("joined-aggregates", 5, FusionScripts::joinedAggregates),
            shape("repeated-subquery", 1, FusionScripts::scalarSubqueries),
            shape("own-aggregate-join", 4, draft -> new WindowScripts(draft).ownAggregate()),
            shape("neighbour-join", 2, draft -> new WindowScripts(draft).neighbours()),
            shape("united-aggregates", 4, FusionScripts::unitedAggregates),
            shape("united-scans", 2, FusionScripts::unitedScans));

    private FusionScripts() {}

    private static Scripts.Shape shape(String rule, int weight, Function<ScriptDraft, String> query) {
        return new Scripts.Shape(rule, weight, draft -> {
            if (!draft.choices.oneIn(6, "strategy")) {
                draft.strategies.put(rule, Rules.named(rule).strategies().get(0));
            }
            if (draft.choices.oneIn(3, "shuffled joins")) {
                draft.session.put("hive.auto.convert.join", "false");
            }
            String drawn = query.apply(draft);
            return drawn.startsWith("with ") ? List.of(drawn) : Scripts.surrounded(draft, drawn);
        });
    }

    private static String joinedAggregates(ScriptDraft draft) {
        Choices choices = draft.choices;
        Siblings siblings = new Siblings(draft);
        String form = choices.pick("form", "chain", "lookup", "lookup", "full", "global");
        List<String> keys =
                switch (form) {
                    case "global" -> List.of();
                    case "lookup" -> List.of(choices.pick("looked up", "f.k", "f.n", "f.code", "f.`date`"));
                    default -> siblings.keys("key");
                };
        boolean asCommonTables = choices.oneIn(4, "common tables");
        String prefix = choices.pick("aliases", "t", "totals");
        List<String> commonTables = new ArrayList<>();
        List<String> items = new ArrayList<>();
        StringBuilder from =
                new StringBuilder(form.equals("lookup") ? choices.pick("dimension", "dims d", "facts d") : "");
        for (int i = 0; i < siblings.count(); i++) {
            String alias = prefix + i;
            String value = choices.pick("names", "v" + i, "v", "n");
            String listed = IntStream.range(0, keys.size())
                    .mapToObj(key -> keys.get(key) + " as k" + key + ", ")
                    .collect(joining());
            String query = siblings.renamed(
                    i,
                    "select " + listed + siblings.measure("measure " + i) + " as " + value + ", count(*) as rows" + i
                            + siblings.input(i) + siblings.grouping(i, keys));
            commonTables.add(alias + " as (" + query + ")");
            String source = asCommonTables ? alias : "(" + query + ") " + alias;
            from.append(from.isEmpty() ? source : joinOf(draft, form, i, source, prefix, keys, from.toString()));
            if (i == 0 && !keys.isEmpty() && choices.oneIn(5, "table between") && !form.equals("full")) {
                from.append("\n")
                        .append(choices.pick("its join", "left join", "join"))
                        .append(" codes o on o.d_id = ")
                        .append(alias)
                        .append(".rows0");
            }
            items.add(alias + "." + value + (choices.oneIn(4, "unnamed " + i) ? "" : " as x" + i));
            choices.oneIn(2, "rows of " + i, List.of("nvl(#.rows?, 0) as r?", "rows?", "#.rows? is null as r?"))
                    .map(template -> template.replace("#", alias).replace("?", alias.substring(prefix.length())))
                    .ifPresent(items::add);
            if (!keys.isEmpty() && choices.oneIn(2, "key of " + i)) {
                items.add(alias + ".k0 as y" + i);
            }
        }
        String list = choices.oneIn(8, "star", List.of("*", prefix + "1.*"))
                // A star over the facts has arrays and maps, whose hazards only the DDL can show.
                .filter(star -> draft.knowsTypes() || !star.equals("*") || !form.equals("lookup"))
                .orElse(prefix + "0.rows0 as c1, " + String.join(", ", items));
        return (asCommonTables ? "with " + String.join(",\n", commonTables) + "\n" : "")
                + "select " + list + "\nfrom " + from
                + choices.oneIn(
                                5,
                                "outer filter",
                                List.of(
                                        "\nwhere #1.rows1 > 1",
                                        "\nwhere #1.rows1 is null",
                                        "\nwhere nvl(#0.rows0, 0) < 2"))
                        .orElse("")
                        .replace("#", prefix);
    }

    private static String joinOf(
            ScriptDraft draft,
            String form,
            int sibling,
            String source,
            String prefix,
            List<String> keys,
            String before) {
        Choices choices = draft.choices;
        if (form.equals("global")) {
            return choices.pick("global join", ",\n#", "\ncross join #", "\njoin # on 1 = 1", "\nleft join # on 1 = 1")
                    .replace("#", source);
        }
        IntFunction<String> partner = key -> {
            if (form.equals("full")) {
                return sibling == 1
                        ? prefix + "0.k" + key
                        : IntStream.range(0, sibling)
                                .mapToObj(earlier -> prefix + earlier + ".k" + key)
                                .collect(joining(", ", "coalesce(", ")"));
            } else if (form.equals("lookup") && (sibling == 0 || !choices.oneIn(4, "chained " + sibling))) {
                return before.startsWith("dims")
                        ? "d.d_" + keys.get(key).replaceAll("f\\.|`", "")
                        : keys.get(key).replace("f.", "d.");
            }
            return prefix + (choices.oneIn(2, "to the last " + sibling) ? sibling - 1 : 0) + ".k" + key;
        };
        String kind =
                form.equals("full") ? "full join" : choices.pick("join " + sibling, "left join", "left join", "join");
        return "\n" + kind + " " + source + " on "
                + IntStream.range(0, keys.size())
                        .mapToObj(key -> partner.apply(key) + " = " + prefix + sibling + ".k" + key)
                        .collect(joining(" and "));
    }

    private static String scalarSubqueries(ScriptDraft draft) {
        Siblings siblings = new Siblings(draft);
        List<String> subqueries = IntStream.range(0, siblings.count())
                .mapToObj(i -> "("
                        + siblings.renamed(
                                i, "select " + draft.choices.pick("measure " + i, Siblings.COUNTS) + siblings.input(i))
                        + ")")
                .toList();
        String items = IntStream.range(0, subqueries.size())
                .mapToObj(i -> subqueries.get(i) + " as c" + i)
                .collect(joining(",\n"));
        return draft.choices.pick(
                "place",
                "select d.d_id, " + items + "\nfrom dims d",
                "select " + items,
                "select d.d_id, " + String.join(", ", subqueries) + "\nfrom dims d left join codes o on d.d_n = o.d_id",
                "select count(*) as c1\nfrom dims d\nwhere d.d_id > " + String.join("\nand d.d_n <= ", subqueries));
    }

    private static String unitedAggregates(ScriptDraft draft) {
        Choices choices = draft.choices;
        Siblings siblings = new Siblings(draft);
        String form = choices.pick("form", "same keys", "subsets", "subsets", "own keys", "global");
        List<String> shown = form.equals("global") ? List.of() : siblings.keys("key");
        return united(draft, i -> {
            List<String> items = new ArrayList<>();
            List<String> keys = new ArrayList<>();
            for (String shared : shown) {
                String key = form.equals("own keys")
                        ? choices.pick("key " + i, "f.k", "f.`user`", "f.label", "upper(f.k)")
                        : shared;
                boolean isBlank = form.equals("subsets") && choices.oneIn(2, "without " + shared + i);
                items.add(isBlank ? choices.pick("blank", "null", "null", "'all'", "0") : key);
                if (!isBlank) {
                    keys.add(key);
                }
            }
            if (form.equals("subsets")) {
                keys.add(choices.pick("unshown key " + i, "f.`order`", "f.small"));
            }
            items.add(0, choices.pick("count " + i, Siblings.COUNTS));
            items.add(siblings.measure("measure"));
            return listed(draft, i, items)
                    + siblings.input(i)
                    + siblings.grouping(i, keys.stream().distinct().toList());
        });
    }

    private static String unitedScans(ScriptDraft draft) {
        Choices choices = draft.choices;
        Siblings siblings = new Siblings(draft);
        String column = choices.pick("column", siblings.columns());
        return united(draft, i -> {
            String own = choices.oneIn(4, "any type " + i, siblings.columns())
                    .orElseGet(
                            () -> choices.pick("value " + i, "f.n", "f.`order`", "f.`start`", "null", "f.id + 1", "0"));
            return listed(draft, i, List.of("f.id", own, choices.oneIn(4, "blank " + i) ? "null" : column))
                    + siblings.input(i);
        });
    }

    /** After a label. Only the first operand's names count. */
    private static String listed(ScriptDraft draft, int operand, List<String> values) {
        List<String> items = new ArrayList<>(values);
        items.add(0, draft.choices.pick("label", "'part " + operand + "'", String.valueOf(operand), "'same'"));
        boolean isNamed = !draft.choices.oneIn(operand == 0 ? 6 : 2, "unnamed " + operand);
        return IntStream.range(0, items.size())
                .mapToObj(i -> items.get(i) + (isNamed ? " as c" + i : ""))
                .collect(joining(", ", "select ", ""));
    }

    private static String united(ScriptDraft draft, IntFunction<String> operand) {
        Siblings siblings = new Siblings(draft);
        List<String> operands = new ArrayList<>(IntStream.range(0, siblings.count())
                .mapToObj(i -> siblings.renamed(i, operand.apply(i)))
                .toList());
        if (draft.choices.oneIn(5, "other operand")) {
            operands.add(
                    draft.choices.pick("its place", List.of(1, 0)),
                    operand.apply(0)
                            .replaceFirst(
                                    " from (facts|known|nothing) f", " from (select * from facts where id < 9) f"));
        }
        return String.join("\nunion all\n", operands);
    }
}
