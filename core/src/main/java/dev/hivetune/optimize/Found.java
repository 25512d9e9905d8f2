package dev.hivetune.optimize;

import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.Optional;

/** A finding, the name of the rule that made it, and the edits of the file that it asks for. */
record Found(String rule, Finding finding, Optional<Patch> patch) {
    private static final String REWRITTEN = "hivetune optimize rewrites it";

    Found(String rule, Finding finding) {
        this(rule, finding, Patch.of(finding));
    }

    /** SQL that could not be followed, and why. */
    static Found unread(Problem problem) {
        return new Found(
                Diagnostic.UNREAD_SQL,
                new Finding(
                        problem.span(),
                        Severity.NOTE,
                        "this SQL cannot be followed: " + problem.message(),
                        new Finding.Suggestion("it is neither checked nor changed")));
    }

    Found at(Span span, Optional<Patch> edits) {
        return new Found(rule, new Finding(span, finding.severity(), finding.message(), finding.advice()), edits);
    }

    /** With edits that cannot be made. */
    Found withheld(Span span, String reason) {
        Finding.Advice advice = finding.advice() instanceof Finding.Respelling respelling
                ? new Finding.Suggestion(respelling.description() + " by hand, since " + reason)
                : new Finding.Withheld(reason);
        return new Found(rule, new Finding(span, finding.severity(), finding.message(), advice));
    }

    /** What {@code check} needs of it. A rewrite takes time to write, and holds on to its statement's whole plan. */
    static Finding withoutRewrite(Finding finding) {
        return finding.advice() instanceof Finding.Rewrite ? finding.with(new Finding.Suggestion(REWRITTEN)) : finding;
    }

    /** As {@code check} prints it. Empty where the pattern does no harm. */
    Optional<Diagnostic> diagnostic(Source source) {
        return remedy().map(remedy -> new Diagnostic(
                source, finding.span(), rule, finding.severity(), finding.message() + "; " + remedy, cure(remedy)));
    }

    private Diagnostic.Cure cure(String remedy) {
        if (finding.advice() instanceof Finding.Respelling) {
            return Diagnostic.Cure.REPAIR;
        }
        return remedy.equals(REWRITTEN) ? Diagnostic.Cure.REWRITE : Diagnostic.Cure.BY_HAND;
    }

    private Optional<String> remedy() {
        Finding.Advice advice = finding.advice();
        if (advice instanceof Finding.Rewrite) {
            return Optional.of(REWRITTEN);
        } else if (advice instanceof Finding.Respelling respelling) {
            return Optional.of(respelling.description() + " (hivetune check --fix does so)");
        } else if (advice instanceof Finding.Suggestion suggestion) {
            return Optional.of(suggestion.text());
        }
        return advice instanceof Finding.Withheld withheld
                ? Optional.of("not rewritten: " + withheld.reason())
                : Optional.empty();
    }
}
