package dev.hivetune.rules.settings;

import dev.hivetune.cost.Cluster;
import dev.hivetune.cost.Estimator;
import dev.hivetune.cost.Shuffles;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rewrite.script.ScriptStatement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Settings that do not suit the size of the data, each other, or the target. */
@Manual(what = """
        A reducer count or memory size that does not suit the data, or a setting that is misspelt, removed or
        meant for the other engine.
        """, why = """
        A count that was fixed once stays while the table grows. On MapReduce, Hive sizes a job by its files
        on disk, so a compressed table gets far too few reducers. With [statistics](../reference/statistics.md), the
        rule estimates each statement's largest shuffle and divides it by
        `hive.exec.reducers.bytes.per.reducer`.

        | Finding | Result |
        |---|---|
        | A fixed count is a quarter of that or less | The count is set for the statement. |
        | MapReduce's own count is a quarter of that or less | `hive.exec.reducers.bytes.per.reducer` is lowered for the statement, to no less than 16 MB. |
        | A fixed count above 32 is four times that or more, and the statement writes files | Suggests `-1`, if the size of all that it reads is known. |
        | A reducer gets more than four times its shuffle buffer (container × 0.8 × 0.7) | Suggests a container of up to 16 GB and its heap, and on MapReduce `mapreduce.reduce.shuffle.memory.limit.percent`. |
        | `-Xmx` is as large as its container | Suggests 80% of it. Needs no statistics. |
        | The map-join limit is over half the container that the script sets | Suggests a third. Needs no statistics. |

        It also checks the name in each `SET`. A `hive.` name that the target does not have makes the `SET` fail: the
        finding says whether it was removed, came later, or is within two letters of a real name. With no target, a name
        that any of Hive 2.3, 3.1 and 4.0 has passes, unless no version has it together with another that the script
        sets. Common Hadoop and Tez names are checked for misspellings too. A setting that only the other engine reads
        (`hive.merge.mapredfiles` or `mapreduce.reduce.memory.mb` on Tez, `tez.*` on MapReduce, `spark.*` on both) is
        reported with its counterpart, unless the script sets that too. That needs `--target`, or a
        `SET hive.execution.engine`.
        """, example = """
        The report shows the arithmetic, such as `84.7 GB / 244 MB a reducer = 356`.
        """, safety = """
        Only settings change, and they are restored after the statement. Memory is only ever suggested, since
        a container larger than the cluster allows fails the job. A count is only suggested where it shows in
        the result: with `SORT BY`, `DISTRIBUTE BY` or `CLUSTER BY`, anything that depends on row order,
        dynamic partitions, or one reducer that writes one file.
        """)
public final class ReducerSettings implements Rule {
    @Override
    public String name() {
        return "reducer-settings";
    }

    @Override
    public List<Finding> inspect(BoundScript script, Optional<String> forcedStrategy) {
        List<Finding> findings = new ArrayList<>(SettingNames.inspect(script));
        // A setting that is wrong for many statements is one finding.
        Set<Finding> contradictions = new LinkedHashSet<>();
        Optional<Finding> unknown = Optional.empty();
        for (ScriptStatement statement : script.statements()) {
            if (!statement.runsQuery()) {
                continue;
            }
            if (!statement.settings().configuration().isEmpty()) {
                contradictions.addAll(TaskMemory.contradictions(statement));
                unknown = unknown.or(() -> withoutStatistics(statement));
            }
            if (statement.hasStatistics()) {
                sizing(statement).ifPresent(findings::add);
            }
        }
        findings.addAll(contradictions);
        unknown.ifPresent(findings::add);
        return findings;
    }

    /** Said once for a script, at the first statement whose fixed count cannot be judged. */
    private static Optional<Finding> withoutStatistics(ScriptStatement statement) {
        if (statement.cluster().fixedReducers().isEmpty() || statement.isFullyMeasured()) {
            return Optional.empty();
        }
        return Optional.of(new Finding(
                statement.syntax().span(),
                Severity.WARNING,
                "the reducer count is fixed",
                new Finding.Harmless(
                        "only statistics can show whether the fixed reducer count suits the data, here from "
                                + Estimator.commandFor(
                                        statement.bound().results().get(0), true))));
    }

    /** More reducers come before larger ones. */
    private static Optional<Finding> sizing(ScriptStatement statement) {
        Cluster cluster = statement.cluster();
        return Shuffles.largest(statement.bound(), statement.estimator()).flatMap(shuffle -> {
            ReducerCount count = new ReducerCount(statement, cluster, shuffle);
            return count.finding().or(() -> TaskMemory.forReducers(cluster, shuffle, count.planned()));
        });
    }
}
