package dev.hivetune.rules.scan;

import dev.hivetune.catalog.SavedSettings;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Effects;
import dev.hivetune.plan.Effects.Change;
import dev.hivetune.plan.Relation;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Cuts a script into the runs of statements in which a table's rows, and what a filter means, stay the same. */
final class ScanRuns {
    /** Settings that size or name a job, and cannot change what a scan yields. */
    private static final Pattern TUNING = Pattern.compile("(hive\\.(auto\\.convert|mapjoin|merge|tez\\.container"
            + "|exec\\.(reducers|dynamic|max|parallel|compress))|mapred\\.(reduce\\.tasks|job\\.name)"
            + "|mapreduce\\.(job\\.(reduces|name)|(map|reduce)\\.(memory|java|shuffle)))\\b.*");

    /** The gate can follow these, and they leave every other table as it is. */
    private static final Set<Change> STAYS_IN_ITS_TABLE =
            Set.of(Change.CREATE, Change.CREATE_TEMPORARY, Change.INSERT, Change.DROP);

    private ScanRuns() {}

    /** The scans of each table in each of its runs. */
    static List<List<ScanSite>> of(BoundScript script) {
        Set<TableName> candidates = mayBeScannedAgain(script);
        if (candidates.isEmpty()) {
            return List.of();
        }
        List<List<ScanSite>> runs = new ArrayList<>();
        Map<TableName, List<ScanSite>> open = new HashMap<>();
        List<TableName> variableNames = new ArrayList<>();
        Map<String, Boolean> tuningKeys = new HashMap<>();
        Predicate<String> isTuning = key -> tuningKeys.computeIfAbsent(key, first -> isTuning(key, script.source()));
        for (ScriptStatement statement : script.statements()) {
            for (ScanSite site : ScanSite.in(statement, candidates::contains)) {
                if (site.readsClock()) {
                    continue;
                }
                List<ScanSite> run = open.computeIfAbsent(site.scan().name(), name -> new ArrayList<>());
                if (run.isEmpty()) {
                    runs.add(run);
                    Optional.of(site.scan().name())
                            .filter(ScanRuns::mayBeAnyTable)
                            .ifPresent(variableNames::add);
                }
                run.add(site);
            }
            if (!open.isEmpty() && isBarrier(statement, isTuning)) {
                open.clear();
            }
            if (!statement.writes().isEmpty()) {
                statement.writes().forEach(open::remove);
                variableNames.forEach(open::remove);
                variableNames.clear();
            }
        }
        return runs;
    }

    /** Those that are named twice, or that a CTE or the branches of a multi-insert may read several times. */
    private static Set<TableName> mayBeScannedAgain(BoundScript script) {
        Set<TableName> seen = new HashSet<>();
        Set<TableName> again = new HashSet<>();
        for (ScriptStatement statement : script.statements()) {
            for (Relation relation : statement.bound().relations()) {
                if (relation instanceof Relation.Scan scan && !seen.add(scan.name())) {
                    again.add(scan.name());
                } else if (relation instanceof Relation.Nested nested
                        && nested.syntax() instanceof FromItem.TableReference) {
                    again.addAll(statement.reads());
                }
            }
            if (statement.syntax() instanceof Statement.Insert insert
                    && insert.branches().size() > 1) {
                again.addAll(statement.reads());
            }
        }
        return again;
    }

    private static boolean mayBeAnyTable(TableName table) {
        return Placeholders.occurIn(table.toString());
    }

    private static boolean isBarrier(ScriptStatement statement, Predicate<String> isTuning) {
        if (statement.syntax() instanceof Statement.SetVariable set) {
            return !isTuning.test(set.key()) && !SavedSettings.savesOrRestores(set);
        } else if (statement.syntax() instanceof Statement.Reset reset) {
            return reset.keys().isEmpty() || !reset.keys().stream().allMatch(isTuning);
        }
        // Even metadata matters: SHOW TABLES would list the copy, and a lock or a right may change who can make it.
        Effects effects = statement.effects();
        return !effects.areas().isEmpty()
                || statement.syntax() instanceof Statement.CreateView
                || effects.writes().stream()
                        .anyMatch(
                                write -> mayBeAnyTable(write.table()) || !STAYS_IN_ITS_TABLE.contains(write.change()));
    }

    private static boolean isTuning(String key, Source source) {
        // A query that reads the setting as a variable would change with it.
        return TUNING.matcher(key).matches() && !SavedSettings.isReadAsVariable(key, source.text());
    }
}
