package dev.hivetune.optimize;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.syntax.Source;
import java.util.List;
import java.util.Map;

/**
 * What an {@link Optimizer} works with.
 *
 * @param schema scripts whose DDL holds before each script starts
 * @param strategies the strategy to force, by rule name
 * @param statistics also the schema of each table that has no DDL
 */
public record Options(
        Settings settings,
        List<Source> schema,
        List<Rule> rules,
        Map<String, String> strategies,
        Statistics statistics) {
    public Options {
        schema = List.copyOf(schema);
        rules = List.copyOf(rules);
        strategies = Map.copyOf(strategies);
        strategies.forEach(Options::requireStrategy);
    }

    /** Every rule, no schema and no statistics. */
    public static Options of(Target target) {
        return new Options(Settings.of(target), List.of(), Rules.ALL, Map.of(), Statistics.NONE);
    }

    public Options withSchema(List<Source> scripts) {
        return new Options(settings, scripts, rules, strategies, statistics);
    }

    public Options withRules(List<Rule> chosen) {
        return new Options(settings, schema, chosen, strategies, statistics);
    }

    public Options withStrategies(Map<String, String> forced) {
        return new Options(settings, schema, rules, forced, statistics);
    }

    public Options withStatistics(Statistics known) {
        return new Options(settings, schema, rules, strategies, known);
    }

    private static void requireStrategy(String rule, String strategy) {
        List<String> known = Rules.named(rule).strategies();
        if (!known.contains(strategy)) {
            throw new IllegalArgumentException(
                    known.isEmpty()
                            ? rule + " has no strategies"
                            : rule + " has no strategy '" + strategy + "'; its strategies are: "
                                    + String.join(", ", known));
        }
    }
}
