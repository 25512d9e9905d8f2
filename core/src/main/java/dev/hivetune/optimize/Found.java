package dev.hivetune.optimize;

import dev.hivetune.rules.Finding;
import dev.hivetune.syntax.Source;
import java.util.Optional;

/** A finding, and the name of the rule that made it. */
record Found(String rule, Finding finding) {
    /** As {@code check} prints it. Empty where the pattern does no harm. */
    Optional<Diagnostic> diagnostic(Source source) {
        return remedy().map(remedy -> new Diagnostic(
                source, finding.span().start(), rule, finding.severity(), finding.message() + "; " + remedy));
    }

    private Optional<String> remedy() {
        Finding.Advice advice = finding.advice();
        if (advice instanceof Finding.Rewrite) {
            return Optional.of("hivetune optimize rewrites it");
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
