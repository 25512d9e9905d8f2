package dev.hivetune.report;

import com.google.gson.GsonBuilder;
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
                    diagnostic.message());
        }
    }

    private JsonReport() {}

    public static String of(List<Diagnostic> diagnostics) {
        return new GsonBuilder()
                        .setPrettyPrinting()
                        .disableHtmlEscaping()
                        .create()
                        .toJson(diagnostics.stream().map(Entry::of).toList())
                + "\n";
    }
}
