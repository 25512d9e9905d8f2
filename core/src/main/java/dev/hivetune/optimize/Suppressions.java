package dev.hivetune.optimize;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Script;

/** The findings that a script's comments switch off. */
record Suppressions(Script script) {
    static Suppressions in(Script script) {
        return new Suppressions(script);
    }

    /** {@code -- hivetune: ignore RULE} on the line where the finding starts. */
    boolean covers(String rule, Span finding) {
        Source source = script.source();
        return source.text(source.line(finding.start())).endsWith("-- hivetune: ignore " + rule);
    }
}
