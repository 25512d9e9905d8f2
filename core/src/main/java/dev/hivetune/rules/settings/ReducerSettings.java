package dev.hivetune.rules.settings;

import dev.hivetune.cost.Cluster;
import dev.hivetune.cost.Estimator;
import dev.hivetune.cost.Shuffles;
import dev.hivetune.rules.BoundScript;
import dev.hivetune.rules.Finding;
import dev.hivetune.rules.Rule;
import dev.hivetune.rules.ScriptStatement;
import dev.hivetune.rules.Severity;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Settings that do not suit the size of the data, each other, or the target. */
public final class ReducerSettings implements Rule {
    @Override
    public String name() {
        return "reducer-settings";
    }

    @Override
    public List<Finding> inspect(BoundScript script, Optional<String> forcedStrategy) {
        // A setting that is wrong for many statements is one finding.
        Stream<Finding> sizes = script.statements().stream()
                .filter(ScriptStatement::runsQuery)
                .flatMap(statement ->
                        Stream.concat(TaskMemory.contradictions(statement).stream(), sizing(statement).stream()))
                .distinct();
        return Stream.of(SettingNames.inspect(script).stream(), sizes, withoutStatistics(script).stream())
                .flatMap(Function.identity())
                .toList();
    }

    /** Said once for a script, at the first statement whose fixed count cannot be judged. */
    private static Optional<Finding> withoutStatistics(BoundScript script) {
        return script.statements().stream()
                .filter(statement -> statement.runsQuery()
                        && new Cluster(statement.settings()).fixedReducers().isPresent()
                        && statement.reads().stream()
                                .anyMatch(table ->
                                        statement.statistics().table(table).isEmpty()))
                .findFirst()
                .map(statement -> new Finding(
                        statement.syntax().span(),
                        Severity.WARNING,
                        "the reducer count is fixed",
                        new Finding.Harmless(
                                "whether the fixed reducer count suits the data takes statistics, here from "
                                        + Estimator.commandFor(
                                                statement.bound().results().get(0), true))));
    }

    /** More reducers come before larger ones. */
    private static Optional<Finding> sizing(ScriptStatement statement) {
        Estimator estimator = new Estimator(statement.bound(), statement.statistics());
        Cluster cluster = estimator.cluster();
        return Shuffles.largest(statement.bound(), estimator).flatMap(shuffle -> {
            ReducerCount count = new ReducerCount(statement, cluster, shuffle);
            return count.finding().or(() -> TaskMemory.forReducers(cluster, shuffle, count.planned()));
        });
    }
}
