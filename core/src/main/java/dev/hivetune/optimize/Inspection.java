package dev.hivetune.optimize;

import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the rules and the parser say about one version of a file, with all places in that file.
 *
 * @param findings those that no comment suppresses, so that the others are neither reported nor acted on
 * @param remarks about the comments that suppress them
 */
record Inspection(
        Source file, List<Found> findings, List<Diagnostic> syntaxErrors, List<Diagnostic> remarks, Coverage coverage) {
    /** Of a script that is a file, or with its places still in the script. */
    static Inspection of(Script script, Target target, List<Found> findings) {
        Suppressions suppressions = Suppressions.in(script.source());
        Stream<Found> gaps = script.statements().stream()
                .flatMap(statement ->
                        statement instanceof Statement.Opaque opaque ? opaque.gap().stream() : Stream.empty())
                .map(Found::unread);
        return new Inspection(
                script.source(),
                Stream.concat(findings.stream(), gaps)
                        .filter(found -> !suppressions.covers(
                                found.rule(), found.finding().span()))
                        .toList(),
                Diagnostic.syntaxErrors(script),
                suppressions.unknownRules(),
                Coverage.of(target, script.statements(), statement -> false));
    }
}
