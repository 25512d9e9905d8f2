package dev.hivetune.rules.spark;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.catalog.KnownSettings;
import dev.hivetune.catalog.KnownSparkSettings;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.StatementRule;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.rules.settings.Spelling;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A setting that Spark ignores or refuses, because its name is misspelt or removed. */
@Manual(what = """
        A `SET` or `--conf` with a name that is misspelt, or that Spark has removed.
        """, why = """
        Spark takes any name that it does not know, so a misspelt setting does nothing and nobody is told. A few removed
        settings are refused, unless they are given what was their last default.
        """, safety = """
        Nothing is rewritten: the right name would change how the job runs. A name counts as misspelt if it differs in
        letter case, or by at most two letters, from one of about 70 common settings of Spark or from one of Hive's. Other
        names pass, since vendors and plug-ins add their own. With no version known, a name passes if 3.5 or 4 has it.
        """)
public final class UnknownSparkSetting implements StatementRule {
    @Override
    public String name() {
        return "unknown-spark-setting";
    }

    @Override
    public Set<EngineFamily> engines() {
        return Set.of(EngineFamily.SPARK);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return statement.syntax() instanceof Statement.SetVariable set
                && set.value().isPresent()
                && !Placeholders.occurIn(set.key());
    }

    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        Statement.SetVariable set = (Statement.SetVariable) statement.syntax();
        String key = Settings.withoutNamespace(set.key());
        if (KnownSparkSettings.COMMON.contains(key) || key.contains(":")) {
            return List.of();
        }
        Target target = statement.settings().target();
        String stillTaken = KnownSparkSettings.refusedBy(target).get(key);
        String value = set.value().orElseThrow();
        if (stillTaken != null && !value.equals(stillTaken) && !Placeholders.occurIn(value)) {
            return finding(
                    set,
                    Severity.ERROR,
                    key + " was removed, and " + target.title() + " refuses this value",
                    "delete it");
        }
        if (stillTaken != null || KnownSparkSettings.IGNORED.contains(key)) {
            return finding(
                    set, Severity.WARNING, key + " was removed, and does nothing on Spark 3 and later", "delete it");
        }
        return meant(key)
                .map(name -> finding(
                        set, Severity.WARNING, "there is no setting " + key + ", so it does nothing", "write " + name))
                .orElse(List.of());
    }

    /** Spark reads some of Hive's settings, such as those for dynamic partitions. */
    private static Optional<String> meant(String key) {
        if (!key.startsWith("hive.")) {
            return Spelling.nearest(key, List.of(KnownSparkSettings.COMMON));
        }
        Set<String> ofHive = KnownSettings.of(Target.ANY_HIVE);
        return ofHive.contains(key) || KnownSettings.TOLERATED.contains(key)
                ? Optional.empty()
                : Spelling.nearest(key, List.of(ofHive));
    }

    private static List<Finding> finding(Statement set, Severity severity, String message, String remedy) {
        return List.of(new Finding(set.span(), severity, message, new Finding.Suggestion(remedy)));
    }
}
