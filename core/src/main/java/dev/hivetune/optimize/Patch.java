package dev.hivetune.optimize;

import dev.hivetune.rewrite.Extent;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.build.StatementEdits;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * The edits of a file that a finding asks for.
 *
 * @param reach no other patch of the same round may touch it
 * @param claims what must pass the gate: the rewrite as each script that holds the text sees it; none for spelling
 * @param readsBack whether the edited file gives Hive what the rewrite meant; asked only before it is applied
 */
record Patch(Span reach, Edits edits, List<Finding.Rewrite> claims, BooleanSupplier readsBack) {
    /** In the text that the finding was made in. */
    static Optional<Patch> of(Finding finding) {
        if (finding.advice() instanceof Finding.Rewrite rewrite) {
            // A block's rewrite may bring settings for its statement.
            Extent extent = rewrite.extent();
            Span statement = extent.first().syntax().span();
            Span reach = extent instanceof Extent.Block
                            && rewrite.edits().list().stream()
                                    .anyMatch(edit -> StatementEdits.addsStatements(edit, statement))
                    ? statement
                    : extent.span();
            return Optional.of(new Patch(reach, rewrite.edits(), List.of(rewrite), () -> true));
        }
        if (finding.advice() instanceof Finding.Respelling respelling) {
            Span reach = respelling.edits().hull(finding.span());
            return Optional.of(new Patch(reach, respelling.edits(), List.of(), () -> true));
        }
        return Optional.empty();
    }

    /** The first claim's evidence, or the first reason against. */
    Gate.Decision checkedBy(Gate gate) {
        if (!readsBack.getAsBoolean()) {
            return new Gate.Stopped("the shell would not hand the rewritten text on unchanged");
        }
        List<Gate.Decision> decisions = claims.stream().map(gate::check).toList();
        return decisions.stream()
                .filter(Gate.Stopped.class::isInstance)
                .findFirst()
                .orElse(decisions.get(0));
    }
}
