package dev.hivetune.report.html;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.syntax.Position;

/** Where a rule found something. */
record Place(String rule, int line, int column) {
    static Place of(Diagnostic finding) {
        return of(finding.rule(), finding.position());
    }

    static Place of(String rule, Position position) {
        return new Place(rule, position.line(), position.column());
    }
}
