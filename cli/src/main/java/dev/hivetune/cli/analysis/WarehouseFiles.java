package dev.hivetune.cli.analysis;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.cli.files.ScriptFiles;
import dev.hivetune.lineage.LineageCollector;
import dev.hivetune.lineage.WarehouseLineage;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Document;
import dev.hivetune.optimize.FileConventions;
import dev.hivetune.optimize.Optimizer;
import dev.hivetune.optimize.Options;
import dev.hivetune.report.ReadingGaps;
import dev.hivetune.rewrite.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Files that are read together, with all that decides what their names mean. */
public record WarehouseFiles(
        ScriptFiles scripts,
        Options options,
        Function<ScriptFile, FileConventions> conventions,
        List<String> schemaFailures) {
    /** Of the files of a run that is under way, as they were read. */
    static WarehouseLineage lineageOf(Analysis analysis, Optimizer optimizer) {
        List<Document> documents = new ArrayList<>();
        analysis.forEachScript(Function.identity(), (script, document) -> documents.add(document));
        LineageCollector collector = new LineageCollector();
        analysis.forEachScript(optimizer.batch(documents, List.of(collector))::check, (script, found) -> {});
        return collector.lineage();
    }

    /** Shows every script to {@code readers}, in place of the rules. */
    public ReadingGaps showTo(List<Rule> readers, Console console) {
        ScriptFiles noContext = new ScriptFiles(List.of(), Set.of(), false, List.of());
        try (Analysis analysis = new Analysis(
                new Optimizer(options.withRules(readers)), scripts, noContext, conventions, schemaFailures, console)) {
            List<Diagnostic> unread = new ArrayList<>(analysis.schemaErrors());
            analysis.forEachScript(
                    analysis.batch()::check,
                    (script, found) -> found.stream()
                            .filter(diagnostic -> diagnostic.isSyntaxError()
                                    || diagnostic.rule().equals(Diagnostic.UNREAD_SQL))
                            .forEach(unread::add));
            return new ReadingGaps(
                    analysis.summary(),
                    unread.stream().map(Diagnostic::position).distinct().toList());
        }
    }
}
