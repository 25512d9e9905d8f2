package dev.hivetune.report;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.syntax.Position;
import java.util.List;

/** Findings as one JSON array. */
public final class JsonReport {
    record Entry(String file, int line, int column, String rule, String severity, String message) {
        static Entry of(Diagnostic diagnostic) {
            Position position = diagnostic.position();
            return new Entry(
                    position.file(),
                    position.line(),
                    position.column(),
                    diagnostic.rule(),
                    diagnostic.severity().toString(),
                    Surroundings.of(diagnostic).masked(diagnostic.message()));
        }
    }

    private JsonReport() {}

    public static String of(List<Diagnostic> diagnostics) {
        return Json.of(diagnostics.stream().map(Entry::of).toList());
    }
}
