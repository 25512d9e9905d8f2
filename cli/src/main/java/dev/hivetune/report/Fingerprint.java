package dev.hivetune.report;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.report.secrets.Sha256;
import dev.hivetune.syntax.Source;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Identifies a finding in its file, even after lines move or are indented anew. It is made only of what a report may quote.
 * The message is no part of it, since that may name a line or a size.
 *
 * @param text of the finding's line, as far as its statement is on it
 * @param context a digest of its statement's next lines, which tells findings with the same text apart
 */
public record Fingerprint(String rule, String text, String context) {
    private static final int REACH = 120;
    private static final int CONTEXT_LINES = 3;
    private static final int DIGEST_BYTES = 8;
    private static final Pattern SPACE = Pattern.compile("[\\s…]++");

    public static List<Fingerprint> of(List<Diagnostic> findings) {
        Function<Source, Secrets> secrets = Secrets.byFile();
        return findings.stream()
                .map(finding -> of(finding, secrets.apply(finding.source())))
                .toList();
    }

    static Fingerprint of(Diagnostic finding, Secrets secrets) {
        Source file = finding.source();
        String text = quoted(finding.offset(), secrets);
        StringBuilder following = new StringBuilder();
        String last = text;
        int offset = finding.offset();
        for (int lines = 0; lines < CONTEXT_LINES && !last.endsWith(";"); lines++) {
            offset = file.line(offset).end();
            while (offset < file.text().length()
                    && Character.isWhitespace(file.text().charAt(offset))) {
                offset++;
            }
            last = quoted(offset, secrets);
            following.append(last);
        }
        return new Fingerprint(finding.rule(), text, digest(following.toString()));
    }

    /** Equal for findings that may be the same one, though the lines after it have changed. */
    public String key() {
        return digest(rule + "\n" + text.replace(" ", ""));
    }

    private static String quoted(int offset, Secrets secrets) {
        return secrets.quote(offset, REACH)
                .map(line -> SPACE.matcher(line.text()).replaceAll(" ").strip())
                .orElse("");
    }

    private static String digest(String text) {
        return HexFormat.of().formatHex(Sha256.of(text), 0, DIGEST_BYTES);
    }
}
