package dev.hivetune.cli.options;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.cli.UserError;
import dev.hivetune.optimize.Options;
import dev.hivetune.optimize.Rules;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.syntax.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** Which rules and strategies a command may use. */
public final class RuleOptions {

    @Option(names = "--only", paramLabel = "RULE", split = ",", description = "Use only this rule. Repeatable.")
    private List<String> only = new ArrayList<>();

    @Option(names = "--skip", paramLabel = "RULE", split = ",", description = "Do not use this rule. Repeatable.")
    private List<String> skip = new ArrayList<>();

    @Option(
            names = "--strategy",
            paramLabel = "RULE=NAME",
            description = "Make a rule rewrite in this way only. 'hivetune rules RULE' lists its strategies.")
    private Map<String, String> strategies = new LinkedHashMap<>();

    public Options options(TeamDefaults defaults, Settings settings, List<Source> ddl, Statistics known) {
        try {
            return new Options(settings, ddl, rules(defaults), defaults.table("strategy", strategies), known);
        } catch (IllegalArgumentException e) {
            throw new UserError(String.valueOf(e.getMessage()));
        }
    }

    /** A choice of rules on the command line replaces the team's as a whole. */
    private List<Rule> rules(TeamDefaults defaults) {
        boolean chosenHere = !only.isEmpty() || !skip.isEmpty();
        List<Rule> wanted = (chosenHere ? only : defaults.list("only"))
                .stream().map(Rules::named).toList();
        List<Rule> skipped = (chosenHere ? skip : defaults.list("skip"))
                .stream().map(Rules::named).toList();
        return Rules.ALL.stream()
                .filter(rule -> (wanted.isEmpty() || wanted.contains(rule)) && !skipped.contains(rule))
                .toList();
    }
}
