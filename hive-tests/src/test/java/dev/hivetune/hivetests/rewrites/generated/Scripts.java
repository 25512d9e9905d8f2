package dev.hivetune.hivetests.rewrites.generated;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.Target;
import dev.hivetune.optimize.Rules;
import dev.hivetune.testing.RuleCase;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Draws a script that a rule is likely to rewrite, with the options to optimize it by. All rules run on it, so several
 * may change one statement.
 *
 * @param version of the server that will run it
 * @param rules matches the names of the rules to draw for
 */
public record Scripts(Target version, String rules) {
    /** The decisions that change what hivetune is asked for, and not the script. */
    public static final Set<String> OPTIONS = Set.of("strategy", "which strategy", "no target");

    private static final String SPELLING = "typographic-punctuation";
    private static final String AUTO_CONVERT = "hive.auto.convert.join";
    private static final String MOST_REDUCERS = "hive.exec.reducers.max";
    private static final String VECTORIZATION = "hive.vectorized.execution.enabled";

    /** Scripts often start with these, and each changes Hive's plans or labels. */
    private static final List<String> OTHER_SETTINGS = List.of(
            "hive.cbo.enable=false",
            "hive.map.aggr=false",
            "hive.groupby.skewindata=true",
            "hive.optimize.skewjoin=true",
            "hive.groupby.position.alias=true",
            "hive.resultset.use.unique.column.names=false");

    /** {@code weight} is how often it is drawn. A rule that writes more SQL has more ways to be wrong. */
    record Shape(String rule, int weight, Function<ScriptDraft, List<String>> statements) {}

    /** Every rule that rewrites needs a line here. */
    private static final List<Shape> SHAPES = List.of(
            new Shape("distinct-bottleneck", 8, Scripts::distinctAggregates),
            new Shape("distinct-bottleneck", 6, draft -> cube(draft, "distinct-bottleneck")),
            new Shape("cube-of-raw-rows", 3, draft -> cube(draft, "cube-of-raw-rows")),
            new Shape("discarded-grouping-sets", 3, draft -> cube(draft, "discarded-grouping-sets")),
            new Shape("skewed-join", 6, Scripts::skewedJoin),
            new Shape("repeated-scan", 3, Scripts::repeatedScans),
            new Shape("recomputed-cte", 2, draft -> List.of(new SharedCtes(draft).statement())),
            new Shape("shuffled-small-table", 2, draft -> smallTable(draft, "")),
            new Shape("ignored-hint", 2, draft -> smallTable(draft, "/*+ mapjoin(d) */ ")),
            new Shape("dynamic-partition", 2, Scripts::dynamicInsert),
            new Shape("reducer-settings", 1, Scripts::tooFewReducers),
            new Shape(SPELLING, 1, draft -> surrounded(draft, new Aggregates(draft).query())));

    public static List<String> coveredRules() {
        return Stream.of(SHAPES, JoinScripts.ON_SPARK, FusionScripts.SHAPES)
                .flatMap(List::stream)
                .map(Shape::rule)
                .distinct()
                .toList();
    }

    public RuleCase draw(Choices choices) {
        Shape shape = shapeFor(choices.seed());
        ScriptDraft draft = new ScriptDraft(choices);
        draft.hasSchema = !choices.oneIn(3, "no schema");
        String format = choices.pick("format", Tables.FORMATS);
        // Only DDL can show hivetune a Parquet array, which Hive 3 and 4 misread.
        draft.hasSchema |= !version.isSpark() && version != Target.HIVE2 && format.equals("parquet");
        String statements = shape.statements().apply(draft).stream().collect(joining(";\n", "", ";\n"));
        // Statistics hold the types of tables, but only DDL has those of a view.
        draft.hasSchema |= draft.hasStatistics && statements.contains("known f");
        if (version.isSpark()) {
            SparkScripts.addSettings(draft);
        } else {
            addHiveSettings(draft);
        }
        String settings = draft.settings.entrySet().stream()
                .map(setting -> "set " + setting + ";\n")
                .collect(joining());
        String spelt = Spelling.varied(statements, choices);
        Map<String, String> sections = shape.rule().equals(SPELLING)
                ? Map.of("input", settings + Spelling.pasted(spelt, choices), "meant", settings + spelt)
                : Map.of("input", settings + spelt);
        return new RuleCase(
                "seed " + choices.seed() + ", " + format,
                shape.rule(),
                Tables.setup(format),
                header(shape, draft),
                sections);
    }

    private void addHiveSettings(ScriptDraft draft) {
        Choices choices = draft.choices;
        // Without DDL, hivetune takes the settings that it is not told of to be Hive's defaults.
        choices.oneIn(2, "vectorization", List.of("true", "false"))
                .ifPresent(value -> (mayHideVectorization(draft) && choices.oneIn(2, "untold vectorization")
                                ? draft.session
                                : draft.settings)
                        .put(VECTORIZATION, value));
        choices.oneIn(5, "other setting", OTHER_SETTINGS)
                .map(setting -> setting.split("=", -1))
                .ifPresent(setting -> draft.settings.put(setting[0], setting[1]));
        // Only DDL can show hivetune a decimal, on which Hive 3's hybrid hash table fails.
        if (!draft.knowsTypes() && version == Target.HIVE3) {
            draft.session.put("hive.mapjoin.hybridgrace.hashtable", "false");
        }
        // A cluster has many reducers, where the server would take one for these tables.
        if (choices.oneIn(4, "several reducers") && !draft.settings.containsKey(MOST_REDUCERS)) {
            draft.session.put("mapreduce.job.reduces", "3");
        }
    }

    /** On Hive 2, vectorization makes every distinct count under a cube 0. hivetune can know that only if it is told. */
    private boolean mayHideVectorization(ScriptDraft draft) {
        return draft.knowsTypes() && !(version == Target.HIVE2 && draft.hasDistinctUnderSets);
    }

    /** In turn, so that a small sample has them all. */
    private Shape shapeFor(long seed) {
        List<Shape> chosen = Stream.of(
                        version.isSpark() ? SparkScripts.SHAPES : SHAPES,
                        version.isSpark() ? JoinScripts.ON_SPARK : JoinScripts.ON_HIVE,
                        FusionScripts.SHAPES)
                .flatMap(List::stream)
                .filter(shape -> shape.rule().matches(rules))
                .toList();
        int rounds = chosen.stream().mapToInt(Shape::weight).max().orElseThrow();
        List<Shape> turns = IntStream.range(0, rounds)
                .boxed()
                .flatMap(round -> chosen.stream().filter(shape -> shape.weight() > round))
                .toList();
        return turns.get(Math.floorMod(seed, turns.size()));
    }

    private Map<String, String> header(Shape shape, ScriptDraft draft) {
        Map<String, String> header = new LinkedHashMap<>();
        header.put("fires", shape.rule());
        header.put("rules", "all");
        if (!draft.choices.oneIn(3, "no target")) {
            header.put("target", version.name().toLowerCase(Locale.ROOT));
        } else if (version.isSpark()) {
            header.put("target", "spark");
        }
        if (draft.hasSchema) {
            header.put("schema", "setup");
        }
        if (draft.hasStatistics) {
            header.put("statistics", Tables.STATISTICS);
        }
        Map.of("strategy", draft.strategies, "session", draft.session).forEach((key, pairs) -> {
            if (!pairs.isEmpty()) {
                header.put(key, pairs.entrySet().stream().map(String::valueOf).collect(joining("; ")));
            }
        });
        return header;
    }

    private static List<String> distinctAggregates(ScriptDraft draft) {
        draft.hasStatistics = draft.choices.oneIn(4, "statistics");
        maybeForce(draft, "distinct-bottleneck");
        if (draft.choices.oneIn(4, "shuffled joins")) {
            draft.settings.put(AUTO_CONVERT, "false");
        }
        String query = new Aggregates(draft).query();
        // An INSERT converts each value to its column's type.
        return draft.choices.oneIn(8, "insert") && query.contains(" as c1")
                ? List.of("insert overwrite table by_day partition (day = 'x')\nselect c1, 'k' from (" + query + ") w")
                : surrounded(draft, query);
    }

    private static List<String> cube(ScriptDraft draft, String rule) {
        draft.hasStatistics = draft.choices.oneIn(4, "statistics");
        maybeForce(draft, rule);
        if (draft.choices.oneIn(4, "shuffled joins")) {
            draft.settings.put(AUTO_CONVERT, "false");
        }
        // A low limit shows with few keys what Hive does past it.
        draft.choices
                .oneIn(4, "limit on sets", List.of("64", "4", "8"))
                .ifPresent(limit -> draft.settings.put("hive.new.job.grouping.set.cardinality", limit));
        return surrounded(
                draft,
                new Cubes(draft).query(rule.equals("distinct-bottleneck"), rule.equals("discarded-grouping-sets")));
    }

    private static List<String> skewedJoin(ScriptDraft draft) {
        draft.hasStatistics = true;
        maybeForce(draft, "skewed-join");
        // The server's tables are tiny, and it would otherwise never shuffle them as it does those of the statistics.
        if (!draft.choices.oneIn(4, "map joins")) {
            draft.session.put(AUTO_CONVERT, "false");
        }
        return surrounded(draft, new Joins(draft, "dims", "").query());
    }

    private static List<String> repeatedScans(ScriptDraft draft) {
        draft.hasSchema = true;
        draft.hasStatistics = draft.choices.oneIn(2, "statistics");
        draft.strategies.put("repeated-scan", "temporary-table");
        List<String> queries = new Scans(draft).queries();
        return IntStream.range(0, queries.size())
                .mapToObj(i ->
                        i == 0 ? Surroundings.around(queries.get(i), draft.choices, "surroundings") : queries.get(i))
                .toList();
    }

    private static List<String> smallTable(ScriptDraft draft, String hint) {
        draft.hasStatistics = hint.isEmpty() || draft.choices.oneIn(2, "statistics");
        draft.settings.put(AUTO_CONVERT, "false");
        return surrounded(draft, new Joins(draft, "codes", hint).query());
    }

    private static List<String> dynamicInsert(ScriptDraft draft) {
        (draft.choices.oneIn(2, "untold mode") ? draft.session : draft.settings)
                .put("hive.exec.dynamic.partition.mode", "nonstrict");
        if (!draft.choices.oneIn(4, "no strategy")) {
            draft.strategies.put("dynamic-partition", "distribute-by");
        }
        return List.of(new Inserts(draft).statement());
    }

    private static List<String> tooFewReducers(ScriptDraft draft) {
        draft.hasStatistics = true;
        draft.settings.put(MOST_REDUCERS, "4");
        draft.settings.put(draft.choices.pick("count", "mapreduce.job.reduces", "mapred.reduce.tasks"), "1");
        draft.session.put(AUTO_CONVERT, "false");
        return surrounded(
                draft,
                draft.choices.oneIn(2, "aggregates")
                        ? new Aggregates(draft).query()
                        : new Joins(draft, "dims", "").query());
    }

    private static void maybeForce(ScriptDraft draft, String rule) {
        if (!draft.choices.oneIn(3, "strategy")) {
            draft.strategies.put(
                    rule, draft.choices.pick("which strategy", Rules.named(rule).strategies()));
        }
    }

    static List<String> surrounded(ScriptDraft draft, String query) {
        return List.of(Surroundings.around(query, draft.choices, "surroundings"));
    }
}
