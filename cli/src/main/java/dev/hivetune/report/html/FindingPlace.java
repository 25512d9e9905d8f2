package dev.hivetune.report.html;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.syntax.Position;

/** Where a rule found something. */
record FindingPlace(String rule, int line, int column) {
    static FindingPlace of(Diagnostic finding) {
        return of(finding.rule(), finding.position());
    }

    static FindingPlace of(String rule, Position position) {
        return new FindingPlace(rule, position.line(), position.column());
    }
}
