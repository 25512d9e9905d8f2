package dev.hivetune.optimize;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.rules.Finding;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Script;

/** The check that every rewrite must pass before it is printed. It looks at the edited text, parsed again. */
final class Gate {
    sealed interface Verdict {}

    record Passed(String evidence) implements Verdict {}

    record Stopped(String reason) implements Verdict {}

    private Gate() {}

    static Verdict check(BoundStatement statement, Finding.Rewrite rewrite) {
        Span span = rewrite.edits().list().stream()
                .map(Edit::span)
                .reduce(
                        statement.syntax().span(),
                        (left, right) ->
                                new Span(Math.min(left.start(), right.start()), Math.max(left.end(), right.end())));
        Script edited = ScriptParser.parse(
                new Source(statement.source().name(), rewrite.edits().applyTo(statement.source(), span)));
        if (edited.statements().size() != 1 || !edited.syntaxErrors().isEmpty()) {
            return new Stopped("the rewrite does not parse, which is a bug in hivetune");
        }
        return new Passed("parsed again; not executed");
    }
}
