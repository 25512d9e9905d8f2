package dev.hivetune.report;

import com.google.gson.annotations.SerializedName;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Rules;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Source;
import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Findings as SARIF 2.1.0, which code hosts and editors show beside the lines. */
public final class SarifReport {
    private static final String SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";

    record Log(@SerializedName("$schema") String schema, String version, List<Run> runs) {}

    record Run(Tool tool, String columnKind, List<Entry> results) {}

    record Tool(Driver driver) {}

    record Driver(String name, List<Descriptor> rules) {}

    record Descriptor(String id, Text shortDescription, Help help) {}

    record Text(String text) {}

    record Help(String text, String markdown) {}

    record Entry(String ruleId, String level, Text message, List<Location> locations) {}

    record Location(Place physicalLocation) {}

    record Place(Artifact artifactLocation, Region region) {}

    record Artifact(String uri) {}

    record Region(int startLine, int startColumn) {}

    private SarifReport() {}

    public static String of(List<Diagnostic> diagnostics) {
        Driver driver = new Driver(
                "hivetune", Rules.ALL.stream().map(SarifReport::descriptor).toList());
        Function<Source, Secrets> secrets = Secrets.byFile();
        Run run = new Run(
                new Tool(driver),
                "unicodeCodePoints",
                diagnostics.stream()
                        .map(found -> entry(found, secrets.apply(found.source())))
                        .toList());
        return Json.of(new Log(SCHEMA, "2.1.0", List.of(run)));
    }

    private static Descriptor descriptor(Rule rule) {
        RulePage page = RulePage.of(rule);
        String markdown = page.markdown();
        return new Descriptor(rule.name(), new Text(page.summary()), new Help(markdown, markdown));
    }

    private static Entry entry(Diagnostic diagnostic, Secrets secrets) {
        Position position = diagnostic.position();
        Place place = new Place(new Artifact(uri(position.file())), new Region(position.line(), position.column()));
        return new Entry(
                diagnostic.rule(),
                diagnostic.severity().toString(),
                new Text(secrets.hiddenIn(diagnostic.message())),
                List.of(new Location(place)));
    }

    /** A relative path stays relative, which is how a code host finds the file in its repository. */
    private static String uri(String file) {
        Path path = Path.of(file).normalize();
        if (path.isAbsolute()) {
            return path.toUri().toASCIIString();
        }
        try {
            // The slash keeps a colon in the first name from passing for a scheme.
            return new URI(null, null, "/" + path.toString().replace(File.separatorChar, '/'), null)
                    .toASCIIString()
                    .substring(1)
                    .replace(":", "%3A");
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
