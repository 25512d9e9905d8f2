package dev.hivetune.report;

import com.google.gson.annotations.SerializedName;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Fix;
import dev.hivetune.optimize.Rules;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Findings as SARIF 2.1.0, which code hosts and editors show beside the lines. */
public final class SarifReport {
    private static final String SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";

    /** Findings that come from no rule. A code host shows a result by its descriptor. */
    private static final List<Descriptor> WITHOUT_PAGE = List.of(
            descriptor(Diagnostic.SYNTAX_ERROR, "A statement that does not parse."),
            descriptor(Diagnostic.UNREAD_SQL, "SQL that could not be read, and so was not checked."));

    record Log(@SerializedName("$schema") String schema, String version, List<Run> runs) {}

    record Run(Tool tool, String columnKind, List<Entry> results) {}

    record Tool(Driver driver) {}

    record Driver(String name, List<Descriptor> rules) {}

    record Descriptor(String id, Text shortDescription, Help help) {}

    record Text(String text) {}

    record Help(String text, String markdown) {}

    record Entry(
            String ruleId,
            String level,
            Text message,
            List<Location> locations,
            Fingerprints partialFingerprints,
            @Nullable List<ProposedFix> fixes) {}

    record Fingerprints(@SerializedName("hivetune/v1") String own) {}

    record ProposedFix(Text description, List<ArtifactChange> artifactChanges) {}

    record ArtifactChange(Artifact artifactLocation, List<Replacement> replacements) {}

    record Replacement(Region deletedRegion, Text insertedContent) {}

    record Location(Place physicalLocation) {}

    record Place(Artifact artifactLocation, Region region) {}

    record Artifact(String uri) {}

    record Region(int startLine, int startColumn, int endLine, int endColumn) {
        static Region of(Span span, Source file) {
            Position start = file.position(span.start());
            Position end = file.position(span.end());
            return new Region(start.line(), start.column(), end.line(), end.column());
        }
    }

    private SarifReport() {}

    public static String of(List<Diagnostic> diagnostics, Map<Diagnostic, Fix> fixes) {
        Driver driver = new Driver(
                "hivetune",
                Stream.concat(Rules.ALL.stream().map(SarifReport::descriptor), WITHOUT_PAGE.stream())
                        .toList());
        Function<Source, Secrets> secrets = Secrets.byFile();
        Map<String, Integer> occurrences = new HashMap<>();
        List<Entry> entries = new ArrayList<>();
        for (Diagnostic found : diagnostics) {
            Secrets ofFile = secrets.apply(found.source());
            String key = Fingerprint.of(found, ofFile).key();
            int occurrence = occurrences.merge(key + found.source().name(), 1, Integer::sum);
            entries.add(entry(found, key + ":" + occurrence, Optional.ofNullable(fixes.get(found)), ofFile));
        }
        Run run = new Run(new Tool(driver), "unicodeCodePoints", entries);
        return Json.of(new Log(SCHEMA, "2.1.0", List.of(run)));
    }

    private static Descriptor descriptor(Rule rule) {
        RulePage page = RulePage.of(rule);
        String markdown = page.markdown();
        return new Descriptor(rule.name(), new Text(page.summary()), new Help(markdown, markdown));
    }

    private static Descriptor descriptor(String id, String summary) {
        return new Descriptor(id, new Text(summary), new Help(summary, summary));
    }

    private static Entry entry(Diagnostic diagnostic, String fingerprint, Optional<Fix> fix, Secrets secrets) {
        Source file = diagnostic.source();
        Artifact artifact = new Artifact(uri(file.name()));
        return new Entry(
                diagnostic.rule(),
                diagnostic.severity().toString(),
                message(diagnostic.message(), secrets),
                List.of(new Location(new Place(artifact, Region.of(diagnostic.span(), file)))),
                new Fingerprints(fingerprint),
                fix.filter(whole -> mayBeShown(whole, secrets))
                        .map(shown -> List.of(proposed(shown, artifact, secrets)))
                        .orElse(null));
    }

    private static ProposedFix proposed(Fix fix, Artifact artifact, Secrets secrets) {
        List<Replacement> replacements = fix.edits().list().stream()
                .map(edit -> new Replacement(Region.of(edit.span(), secrets.source()), new Text(edit.replacement())))
                .toList();
        return new ProposedFix(
                message(fix.description(), secrets), List.of(new ArtifactChange(artifact, replacements)));
    }

    /** With a mask in it, a fix would break the script. */
    private static boolean mayBeShown(Fix fix, Secrets secrets) {
        return fix.edits().list().stream()
                .map(Edit::replacement)
                .allMatch(text -> secrets.hiddenIn(text).equals(text));
    }

    /** In a message, a single brace opens a placeholder of SARIF's own. */
    private static Text message(String text, Secrets secrets) {
        return new Text(secrets.hiddenIn(text).replace("{", "{{").replace("}", "}}"));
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
