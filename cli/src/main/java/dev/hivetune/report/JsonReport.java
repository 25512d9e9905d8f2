package dev.hivetune.report;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Source;
import java.util.List;
import java.util.function.Function;

/** Findings as one JSON array. */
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

    private JsonReport() {}

    public static String of(List<Diagnostic> diagnostics) {
        Function<Source, Secrets> secrets = Secrets.byFile();
        return Json.of(diagnostics.stream()
                .map(found -> Entry.of(found, secrets.apply(found.source())))
                .toList());
    }
}
