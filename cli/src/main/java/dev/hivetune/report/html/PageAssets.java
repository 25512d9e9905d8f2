package dev.hivetune.report.html;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hivetune.report.secrets.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;

/** The page's only style sheet, and with a lineage graph its only script. Its policy lets it load and run nothing else. */
record PageAssets(String css, boolean hasScript) {
    /** Choosing a rule hides the files without it. Rule names are ours, not the user's. */
    private static final String FILTER =
            "body:has(#only-%1$s:checked) .file:not([data-rules~=\"%1$s\"]) { display: none; }\n";

    /** The WebJar of the version in the pom. */
    private static final String LAYOUT_LIBRARY = "/META-INF/resources/webjars/d3-hierarchy/3.1.2/";

    static PageAssets of(List<RuleChoice> rules, boolean hasGraph) {
        return new PageAssets(
                resource("report.css")
                        + (hasGraph ? resource("lineage.css") : "")
                        + rules.stream()
                                .map(choice -> FILTER.formatted(choice.rule()))
                                .collect(joining()),
                hasGraph);
    }

    /** The library's licence asks that its text go with every copy. */
    static String script() {
        return "/* d3-hierarchy\n" + resource(LAYOUT_LIBRARY + "LICENSE") + "*/\n"
                + resource(LAYOUT_LIBRARY + "dist/d3-hierarchy.min.js") + "\n" + resource("lineage.js");
    }

    String policy() {
        return "default-src 'none'; style-src " + hashOf(css) + (hasScript ? "; script-src " + hashOf(script()) : "")
                + "; base-uri 'none'; form-action 'none'";
    }

    private static String resource(String name) {
        try (InputStream text = requireNonNull(PageAssets.class.getResourceAsStream(name), name + " is missing")) {
            // A browser hashes the text after it has made its line ends plain, and Git may have checked out others.
            return new String(text.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String hashOf(String text) {
        return "'sha256-" + Base64.getEncoder().encodeToString(Sha256.of(text)) + "'";
    }
}
