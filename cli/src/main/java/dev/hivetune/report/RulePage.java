package dev.hivetune.report;

import static java.util.Objects.requireNonNull;

import dev.hivetune.rewrite.Rule;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** A rule's generated page in docs/rules, which the build packs into the jar. */
public record RulePage(Rule rule) {
    public static RulePage of(Rule rule) {
        return new RulePage(rule);
    }

    /** Without the closing note on where the page came from, which Markdown viewers hide. */
    public String markdown() {
        try (InputStream page = RulePage.class.getResourceAsStream("rules/" + rule.name() + ".md")) {
            String text = new String(
                    requireNonNull(page, rule.name() + " has no page").readAllBytes(), StandardCharsets.UTF_8);
            return text.substring(0, text.lastIndexOf("\n<!--"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** As plain text on one line. */
    public String summary() {
        return rule.summary().replace("`", "");
    }
}
