package dev.hivetune.rules.settings;

import dev.hivetune.catalog.KnownSettings;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds each SET that fails or does nothing, because its name is misspelt, removed, or meant for another engine. */
final class SettingNames {

    /** What MapReduce alone reads, and what does its job on Tez. */
    private static final Map<HiveSetting, HiveSetting> ON_TEZ = Map.of(
            HiveSetting.MERGE_MAP_FILES, HiveSetting.MERGE_TEZ_FILES,
            HiveSetting.MERGE_MAPREDUCE_FILES, HiveSetting.MERGE_TEZ_FILES,
            HiveSetting.SMALL_TABLE_FILE_SIZE, HiveSetting.UNCONDITIONAL_MAP_JOIN_SIZE,
            HiveSetting.LOCAL_TASK_MEMORY, HiveSetting.UNCONDITIONAL_MAP_JOIN_SIZE,
            HiveSetting.LOCAL_TASK_MEMORY_BEFORE_GROUP_BY, HiveSetting.UNCONDITIONAL_MAP_JOIN_SIZE,
            HiveSetting.REDUCE_CONTAINER, HiveSetting.TEZ_CONTAINER,
            HiveSetting.REDUCE_JAVA_OPTIONS, HiveSetting.TEZ_JAVA_OPTIONS);

    private static final Map<HiveSetting, HiveSetting> ON_MAPREDUCE = Map.of(
            HiveSetting.MERGE_TEZ_FILES, HiveSetting.MERGE_MAPREDUCE_FILES,
            HiveSetting.TEZ_CONTAINER, HiveSetting.REDUCE_CONTAINER,
            HiveSetting.TEZ_JAVA_OPTIONS, HiveSetting.REDUCE_JAVA_OPTIONS,
            HiveSetting.TEZ_QUEUE, HiveSetting.MAPREDUCE_QUEUE,
            HiveSetting.TEZ_MAX_SPLIT, HiveSetting.MAPREDUCE_MAX_SPLIT,
            HiveSetting.TEZ_SORT_BUFFER, HiveSetting.MAPREDUCE_SORT_BUFFER);

    /** What does a removed setting's job now, under each of its names, the current one first. */
    private static final Map<HiveSetting, List<HiveSetting>> SUCCESSORS = Map.of(
            HiveSetting.SORT_DYNAMIC_PARTITIONS, List.of(HiveSetting.SORT_DYNAMIC_PARTITIONS_THRESHOLD),
            HiveSetting.SUPPORTS_SUBDIRECTORIES,
                    List.of(HiveSetting.RECURSIVE_INPUT, HiveSetting.LEGACY_RECURSIVE_INPUT));

    private SettingNames() {}

    static List<Finding> inspect(BoundScript script) {
        List<Finding> findings = new ArrayList<>();
        List<ScriptStatement> waiting = new ArrayList<>();
        Set<String> demanded = new LinkedHashSet<>();
        Map<String, Integer> lastQueryOn = new HashMap<>();
        Set<String> assigned = new HashSet<>();
        for (ScriptStatement statement : script.statements()) {
            assignedKey(statement).ifPresent(assigned::add);
            if (statement.runsQuery()) {
                lastQueryOn.put(statement.settings().engine(), statement.index());
            }
        }
        for (ScriptStatement statement : script.statements()) {
            Optional<String> key = assignedKey(statement);
            if (key.isPresent()) {
                unknown(statement, key.get(), assigned)
                        .or(() -> clash(statement, key.get(), demanded))
                        .ifPresentOrElse(findings::add, () -> waiting.add(statement));
            } else if (statement.runsQuery() && !waiting.isEmpty()) {
                // The engine that counts is the one in force when a query runs, and the script may choose it later.
                waiting.forEach(set ->
                        otherEngine(set, lastQueryOn, statement.settings()).ifPresent(findings::add));
                waiting.clear();
            }
        }
        return findings;
    }

    private static Optional<String> assignedKey(ScriptStatement statement) {
        return statement.syntax() instanceof Statement.SetVariable set
                        && set.value().isPresent()
                        && !Placeholders.occurIn(set.key())
                ? Optional.of(Settings.withoutNamespace(set.key()))
                        .filter(key -> key.contains(".") && !key.contains(":"))
                : Optional.empty();
    }

    private static Optional<Finding> unknown(ScriptStatement statement, String key, Set<String> assigned) {
        Target target = statement.settings().target();
        Set<String> known = KnownSettings.of(target);
        if (known.contains(key) || KnownSettings.OF_HADOOP.contains(key)) {
            return Optional.empty();
        }
        String successor = HiveSetting.withKey(key)
                .map(SUCCESSORS::get)
                .filter(names -> names.stream().map(HiveSetting::key).noneMatch(assigned::contains))
                .map(names -> "set " + names.get(0) + " instead")
                .orElse("delete the line");
        if (KnownSettings.TOLERATED.contains(key)) {
            return finding(statement, Severity.WARNING, key + " was removed from Hive, and does nothing", successor);
        }
        boolean isChecked = isChecked(statement, key);
        Severity severity = isChecked ? Severity.ERROR : Severity.WARNING;
        String effect = isChecked ? ", so this SET fails" : ", so this SET does nothing";

        if (key.startsWith("hive.") && !KnownSettings.versionsWith(key).isEmpty()) {
            boolean isPast = KnownSettings.wasRemovedBefore(target, key);
            String history = target.title() + (isPast ? " no longer has " : " does not yet have ");
            return finding(statement, severity, history + key + effect, successor);
        }
        Optional<String> meant = Spelling.nearest(key, List.of(known, KnownSettings.OF_HADOOP));
        if (meant.isEmpty() && !isChecked) {
            return Optional.empty();
        }
        return finding(
                statement,
                severity,
                "there is no setting " + key + effect,
                meant.map(name -> "write " + name)
                        .orElse("delete the line, or for a variable of your own write SET hivevar:" + key));
    }

    /**
     * Whoever wrote a SET runs a version that takes it, but none takes one of Hive 2 alone and one of Hive 4 alone.
     *
     * @param demanded the earlier keys that not every version takes. This one is added, unless it clashes
     */
    private static Optional<Finding> clash(ScriptStatement statement, String key, Set<String> demanded) {
        if (!isChecked(statement, key)
                || KnownSettings.everyVersionTakes(statement.settings().target(), key)) {
            return Optional.empty();
        }
        Optional<String> rival = demanded.stream()
                .filter(earlier ->
                        Collections.disjoint(KnownSettings.versionsWith(earlier), KnownSettings.versionsWith(key)))
                .findFirst();
        if (rival.isEmpty()) {
            demanded.add(key);
            return Optional.empty();
        }
        return finding(
                statement,
                Severity.ERROR,
                whoHas(key) + ", and " + whoHas(rival.get()) + ", so one of the two SETs fails",
                "delete the one that your Hive lacks");
    }

    private static String whoHas(String key) {
        List<Target> versions = KnownSettings.versionsWith(key);
        return "only " + Target.titleOf(versions) + (versions.size() == 1 ? " has " : " have ") + key;
    }

    private static boolean isChecked(ScriptStatement statement, String key) {
        return key.startsWith("hive.") && statement.settings().isOn(HiveSetting.VALIDATION);
    }

    /** A script that sets both engines' names is written for both. */
    private static Optional<Finding> otherEngine(
            ScriptStatement statement, Map<String, Integer> lastQueryOn, Settings atQuery) {
        String key = assignedKey(statement).orElseThrow();
        String engine = atQuery.engine();
        Optional<HiveSetting> counterpart =
                HiveSetting.withKey(key).map((engine.equals("tez") ? ON_TEZ : ON_MAPREDUCE)::get);
        boolean isForeign = counterpart.isPresent() || isOf("spark", key) || (engine.equals("mr") && isOf("tez", key));
        // With nothing to say which engine runs it, a script's own settings are the best sign of that.
        boolean isEngineKnown = atQuery.target() != Target.ANY_HIVE || atQuery.isSet(HiveSetting.EXECUTION_ENGINE);
        if (!isForeign
                || !isEngineKnown
                || !Set.of("mr", "tez").contains(engine)
                || counterpart.filter(atQuery::isSet).isPresent()
                || lastQueryOn.entrySet().stream()
                        .anyMatch(last -> last.getValue() > statement.index()
                                && !last.getKey().equals(engine))) {
            return Optional.empty();
        }
        return finding(
                statement,
                Severity.WARNING,
                key + " does nothing on " + (engine.equals("tez") ? "Tez" : "MapReduce") + ", which runs this script",
                counterpart
                        .map(name -> "set " + name + " instead")
                        .orElse("delete the line, or set hive.execution.engine"));
    }

    private static boolean isOf(String engine, String key) {
        return key.startsWith(engine + ".") || key.startsWith("hive." + engine + ".");
    }

    private static Optional<Finding> finding(
            ScriptStatement statement, Severity severity, String message, String remedy) {
        return Optional.of(new Finding(statement.syntax().span(), severity, message, new Finding.Suggestion(remedy)));
    }
}
