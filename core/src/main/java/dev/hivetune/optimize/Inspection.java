package dev.hivetune.optimize;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Script;
import java.util.List;

/**
 * What the rules and the parser say about one version of a file, with all places in that file.
 *
 * @param findings those that no comment suppresses, so that the others are neither reported nor acted on
 * @param remarks about the comments that suppress them
 */
record Inspection(Document document, List<Found> findings, List<Diagnostic> syntaxErrors, List<Diagnostic> remarks) {
    /** {@code findings} has a list for each script. */
    static Inspection of(Document document, List<Script> scripts, List<List<Found>> findings) {
        Suppressions suppressions = Suppressions.in(document.file());
        return new Inspection(
                document,
                findings.get(0).stream()
                        .filter(found -> !suppressions.covers(
                                found.rule(), found.finding().span()))
                        .toList(),
                Diagnostic.syntaxErrors(scripts.get(0)),
                suppressions.unknownRules());
    }

    Source file() {
        return document.file();
    }
}
