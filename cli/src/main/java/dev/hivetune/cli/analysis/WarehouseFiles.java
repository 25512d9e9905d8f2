package dev.hivetune.cli.analysis;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.cli.files.ScriptFiles;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.FileConventions;
import dev.hivetune.optimize.Options;
import dev.hivetune.report.ReadingGaps;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.syntax.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Files that are read together, with all that decides what their names mean. */
public record WarehouseFiles(
        ScriptFiles scripts,
        Options options,
        Function<ScriptFile, FileConventions> conventions,
        List<String> schemaFailures) {
    private record CheckedFile(Source source, List<Diagnostic> diagnostics) {}

    /** Runs {@code collectors} on every script, in place of the rules. */
    public ReadingGaps collect(List<Rule> collectors, Console console) {
        return collect(collectors, console, (file, source) -> {});
    }

    /** {@code texts} gets each file as it was read. */
    ReadingGaps collect(List<Rule> collectors, Console console, BiConsumer<ScriptFile, Source> texts) {
        ScriptFiles noContext = new ScriptFiles(List.of(), Set.of(), false, List.of());
        try (Analysis analysis =
                new Analysis(options.withRules(collectors), scripts, noContext, conventions, schemaFailures, console)) {
            List<Diagnostic> found = new ArrayList<>(analysis.schemaErrors());
            analysis.forEachScript(
                    document ->
                            new CheckedFile(document.file(), analysis.batch().check(document)),
                    (file, checked) -> {
                        texts.accept(file, checked.source());
                        found.addAll(checked.diagnostics());
                    });
            return new ReadingGaps(
                    analysis.summary(),
                    found.stream()
                            .filter(WarehouseFiles::marksUnreadSql)
                            .map(Diagnostic::position)
                            .distinct()
                            .toList());
        }
    }

    private static boolean marksUnreadSql(Diagnostic diagnostic) {
        return diagnostic.isSyntaxError() || diagnostic.rule().equals(Diagnostic.UNREAD_SQL);
    }
}
