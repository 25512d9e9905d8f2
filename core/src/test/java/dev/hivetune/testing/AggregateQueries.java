package dev.hivetune.testing;

import dev.hivetune.catalog.Target;
import dev.hivetune.optimize.Options;
import dev.hivetune.optimize.Rules;
import dev.hivetune.optimize.Ungated;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.syntax.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Seeded queries with distinct aggregates, over one table whose rows have NULLs, duplicates and near-duplicates. */
public final class AggregateQueries {
    public static final String SCHEMA = """
            create table facts (k string, g int, a string, b int, c varchar(5), m decimal(10,2), d double, ok boolean) stored as orc;
            """;
    public static final String SETUP = SCHEMA + """
            insert into facts values
              ('x', 1, 'p', 1, 'u', 1.25, 0.5, true), ('x', 1, 'p', 1, 'u', 1.25, 0.5, true),
              ('x', 2, 'p', 2, 'v', 2.50, 1.5, false), ('x', 1, 'q', 1, null, null, 2.0, null),
              ('x', null, null, 3, 'u', 3.75, null, true), ('y', 1, 'P', null, 'w', 1.25, 4.0, false),
              ('y', 1, '', 2, 'w', 9.00, 0.25, true), (null, 2, 'q', 2, 'v', 0.10, 8.0, false),
              (null, 2, 'r', 2, 'u', 0.10, 8.0, true), ('z', null, null, null, null, null, null, null);
            """;

    private static final List<String> KEYS =
            List.of("k", "g", "f.k", "upper(k)", "g % 2", "ok", "c", "cast(g as string)", "nvl(a, 'none')");
    private static final List<String> DISTINCT = List.of(
            "count(distinct a)",
            "count(distinct b)",
            "count(distinct f.c)",
            "count(distinct m)",
            "count(distinct k)",
            "count(distinct lower(a))",
            "count(distinct a, b)",
            "count(distinct b, c)",
            "sum(distinct b)",
            "sum(distinct m)",
            "avg(distinct b)",
            "avg(distinct m)",
            "count(distinct if(ok, a, null))",
            "count(distinct case when b > 1 then a end)",
            "count(distinct if(g = 1, null, b))",
            "sum(distinct case g when 1 then b when 2 then b end)",
            "count(distinct if(ok, a, c))");
    private static final List<String> PLAIN = List.of(
            "count(*)",
            "count(1)",
            "count(a)",
            "sum(b)",
            "sum(m)",
            "sum(d)",
            "sum(if(ok, 1, 0))",
            "avg(b)",
            "avg(m)",
            "avg(d)",
            "min(a)",
            "max(c)",
            "max(m)",
            "min(b + g)",
            "max(distinct b)");
    private static final List<String> FILTERS =
            List.of("b > 1", "k = 'x'", "a = 'p'", "b = 99", "g is null or ok", "b = 2 and g = 2");

    private final Random random;

    public AggregateQueries(long seed) {
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    /** The different texts that the default and the forced strategies make of a query, with and without its schema. */
    public static Set<String> rewrites(String query, Target target) {
        Rule rule = Rules.named("distinct-bottleneck");
        Set<String> texts = new LinkedHashSet<>();
        List<Source> schema = query.length() % 2 == 0 ? List.of(new Source("schema", SCHEMA)) : List.of();
        for (String strategy : rule.strategies()) {
            Options options = Options.of(target)
                    .withRules(List.of(rule))
                    .withSchema(schema)
                    .withStrategies(Map.of(rule.name(), strategy));
            texts.add(Ungated.optimizer(options)
                    .optimize(new Source("query", query))
                    .text());
        }
        texts.remove(query);
        return texts;
    }

    public String query() {
        List<String> keys = some(KEYS, 0, 2);
        if (keys.contains("k")) {
            keys.remove("f.k");
        }
        List<String> measures = some(DISTINCT, 1, 3);
        // Hive 2 fails on a distinct aggregate that only HAVING has.
        String having = "having " + measures.get(0) + " > 0";
        measures.addAll(some(PLAIN, 0, 3));
        Collections.shuffle(measures, random);
        List<String> items = new ArrayList<>();
        for (String item : Stream.concat(keys.stream(), measures.stream()).toList()) {
            items.add(item + (random.nextBoolean() ? " as col" + items.size() : ""));
        }
        String separator = random.nextBoolean() ? "\n" : " ";
        return "select " + String.join(", ", items) + separator + "from facts f"
                + (random.nextBoolean()
                        ? separator + "where " + some(FILTERS, 1, 1).get(0)
                        : "")
                + (keys.isEmpty() ? "" : separator + "group by " + String.join(", ", keys))
                + (!keys.isEmpty() && random.nextInt(4) == 0 ? separator + having : "");
    }

    private List<String> some(List<String> choices, int least, int most) {
        List<String> shuffled = new ArrayList<>(choices);
        Collections.shuffle(shuffled, random);
        return new ArrayList<>(shuffled.subList(0, least + random.nextInt(most - least + 1)));
    }
}
