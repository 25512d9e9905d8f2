package dev.hivetune.report.html;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;

/** The page's only style sheet. The page has no script, and its policy lets it load and run nothing else. */
record StyleSheet(String css) {
    /** Choosing a rule hides the files without it. Rule names are ours, not the user's. */
    private static final String FILTER =
            "body:has(#only-%1$s:checked) .file:not([data-rules~=\"%1$s\"]) { display: none; }\n";

    static StyleSheet filteringBy(List<RuleChoice> rules) {
        try (InputStream sheet = requireNonNull(StyleSheet.class.getResourceAsStream("report.css"))) {
            // A browser hashes the text after it has made its line ends plain, and Git may have checked out others.
            return new StyleSheet(new String(sheet.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "")
                    + rules.stream()
                            .map(choice -> FILTER.formatted(choice.rule()))
                            .collect(joining()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String policy() {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(css.getBytes(StandardCharsets.UTF_8));
            return "default-src 'none'; style-src 'sha256-"
                    + Base64.getEncoder().encodeToString(hash) + "'; base-uri 'none'; form-action 'none'";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
