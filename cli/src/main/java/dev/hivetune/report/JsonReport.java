package dev.hivetune.report;

import dev.hivetune.optimize.Coverage;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Source;
import java.util.List;
import java.util.function.Function;

/** Findings as one JSON array, alone or beside the run's summary. */
public final class JsonReport {
    record Entry(String file, int line, int column, String rule, String severity, String message) {
        static Entry of(Diagnostic diagnostic, Secrets secrets) {
            Position position = diagnostic.position();
            return new Entry(
                    position.file(),
                    position.line(),
                    position.column(),
                    diagnostic.rule(),
                    diagnostic.severity().toString(),
                    secrets.hiddenIn(diagnostic.message()));
        }
    }

    private record WithSummary(
            int files, int failures, List<Coverage.Count> statements, Counts counts, List<Entry> findings) {}

    private record Counts(long rewrites, long findings, long syntaxErrors, long notes) {
        static Counts of(Tally tally) {
            return new Counts(
                    tally.count(Tally.Kind.REWRITE),
                    tally.count(Tally.Kind.FINDING),
                    tally.count(Tally.Kind.SYNTAX_ERROR),
                    tally.count(Tally.Kind.NOTE));
        }
    }

    private JsonReport() {}

    public static String of(List<Diagnostic> diagnostics) {
        return Json.of(entries(diagnostics));
    }

    public static String of(List<Diagnostic> diagnostics, Summary summary) {
        return Json.of(new WithSummary(
                summary.files(),
                summary.failures(),
                summary.coverage().counts(),
                Counts.of(Tally.of(diagnostics)),
                entries(diagnostics)));
    }

    private static List<Entry> entries(List<Diagnostic> diagnostics) {
        Function<Source, Secrets> secrets = Secrets.byFile();
        return diagnostics.stream()
                .map(found -> Entry.of(found, secrets.apply(found.source())))
                .toList();
    }
}
