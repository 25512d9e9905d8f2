package dev.hivetune.hivetests.rewrites.generated;

import dev.hivetune.optimize.Rules;
import java.util.List;

/** The shapes that are rewritten for Spark, and the settings that matter there. */
final class SparkScripts {
    private static final String DISTINCTS = "distinct-bottleneck";

    static final List<Scripts.Shape> SHAPES = List.of(
            new Scripts.Shape(DISTINCTS, 3, SparkScripts::conditionalCounts),
            new Scripts.Shape(DISTINCTS, 6, draft -> cube(draft, true, false)),
            new Scripts.Shape("cube-of-raw-rows", 2, draft -> cube(draft, false, false)),
            new Scripts.Shape(
                    "discarded-grouping-sets", 2, draft -> cube(draft, draft.choices.oneIn(2, "distincts"), true)),
            new Scripts.Shape("skewed-join", 2, SparkScripts::skewedJoin));

    /** The last two fail in ANSI mode on a row that their condition keeps out. */
    private static final List<String> CONDITIONAL_COUNTS = List.of(
            "count(distinct if(ok, k, null)) as if_ok_count, count(distinct k) as k_count",
            "count(distinct case when n > 0 then `start` end) as up, count(distinct if(ok, null, `start`)) as down",
            "count(distinct if(ok, odd, null)) as odd_ok, count(distinct case hr when 1 then odd end) as odd_early",
            "count(distinct if(k = '1', cast(k as int), null)) as ones, count(distinct if(k = '01', cast(k as int), null)) as padded",
            "sum(distinct if(k = '1', k, null)) as ones, count(distinct k) as k_count");

    private static final List<String> SUMMED = List.of("price", "wide", "n", "amount", "n + 0.5");
    private static final List<String> STORED_TOTALS = List.of("total", "nvl(total, 0)", "total / 7", "total * total");

    private SparkScripts() {}

    static void addSettings(ScriptDraft draft) {
        draft.choices
                .oneIn(2, "ansi", List.of("false", "false", "false", "true"))
                .ifPresent(value -> draft.settings.put("spark.sql.ansi.enabled", value));
        if (draft.choices.oneIn(8, "adaptive")) {
            draft.session.put("spark.sql.adaptive.enabled", "true");
        }
        if (draft.choices.oneIn(16, "generated code")) {
            draft.session.put("spark.sql.codegen.wholeStage", "true");
        }
    }

    private static List<String> conditionalCounts(ScriptDraft draft) {
        draft.strategies.put(DISTINCTS, draft.choices.pick("which strategy", "filter-clause", "flags"));
        return finished(
                draft, withItems(new Aggregates(draft).query(), draft.choices.pick("counts", CONDITIONAL_COUNTS)));
    }

    private static List<String> cube(ScriptDraft draft, boolean hasDistincts, boolean discards) {
        Choices choices = draft.choices;
        draft.hasStatistics = choices.oneIn(6, "statistics");
        choices.oneIn(2, "strategy", List.of("dedup-first", "flags", "filter-clause"))
                .ifPresent(strategy -> draft.strategies.put(DISTINCTS, strategy));
        String query = new Cubes(draft).query(hasDistincts, discards);
        return finished(
                draft,
                choices.oneIn(2, "counts", CONDITIONAL_COUNTS)
                        .filter(any -> hasDistincts)
                        .map(counts -> withItems(query, counts))
                        .orElse(query));
    }

    /** An INSERT shows neither labels nor the precision of a sum, so more is rewritten there. */
    private static List<String> finished(ScriptDraft draft, String query) {
        Choices choices = draft.choices;
        if (!choices.oneIn(6, "insert")) {
            return Scripts.surrounded(draft, query);
        }
        String summing = withItems(query, "sum(" + choices.pick("summed", SUMMED) + ") as total");
        return List.of("insert overwrite table by_day partition (day = 'x')\nselect /*+ repartition(1) */ 1, "
                + choices.pick("stored", STORED_TOTALS) + " from (" + summing + ") w");
    }

    /** At the end of each select list that ends its line, which those of the aggregates do. */
    private static String withItems(String query, String items) {
        return query.replace("\nfrom ", ", " + items + "\nfrom ");
    }

    private static List<String> skewedJoin(ScriptDraft draft) {
        draft.hasStatistics = true;
        draft.settings.put("spark.sql.adaptive.skewJoin.enabled", "false");
        draft.choices
                .oneIn(2, "strategy", Rules.named("skewed-join").strategies())
                .ifPresent(strategy -> draft.strategies.put("skewed-join", strategy));
        if (!draft.choices.oneIn(4, "broadcasts")) {
            draft.session.put("spark.sql.autoBroadcastJoinThreshold", "-1");
        }
        return Scripts.surrounded(draft, new Joins(draft, "dims", "").query());
    }
}
