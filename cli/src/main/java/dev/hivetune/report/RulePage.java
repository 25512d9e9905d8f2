package dev.hivetune.report;

import static java.util.Objects.requireNonNull;

import dev.hivetune.rules.Rule;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** A rule's page from docs/rules, which the build packs into the jar. */
public record RulePage(String markdown) {
    private static final Pattern FIRST_SENTENCE = Pattern.compile("(?s)## What\\s+(.*?[.:])(?=\\s)");

    public static RulePage of(Rule rule) {
        try (InputStream page = RulePage.class.getResourceAsStream("rules/" + rule.name() + ".md")) {
            return new RulePage(new String(
                    requireNonNull(page, rule.name() + " has no page").readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The first sentence under "What", as plain text on one line. */
    public String summary() {
        return FIRST_SENTENCE
                .matcher(markdown)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1)
                .replace("`", "")
                .replaceAll("\\s+", " ");
    }
}
