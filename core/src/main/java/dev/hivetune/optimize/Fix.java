package dev.hivetune.optimize;

import dev.hivetune.rewrite.Finding;
import dev.hivetune.syntax.Edits;
import java.util.List;
import java.util.Optional;

/** The edits of a file that cure one finding: a repair of spelling, or a rewrite that has passed the gate. */
public record Fix(String description, Edits edits) {
    /** The first of the chooser's rewrites that passes, or the repair. {@code choices} are all for one place. */
    static Optional<Fix> among(List<Found> choices, Gate gate) {
        for (Found found : choices) {
            Finding.Advice advice = found.finding().advice();
            Optional<Patch> patch = found.patch();
            if (patch.isPresent() && advice instanceof Finding.Respelling respelling) {
                return Optional.of(new Fix(respelling.description(), patch.get().edits()));
            } else if (patch.isPresent()
                    && advice instanceof Finding.Rewrite rewrite
                    && patch.get().checkedBy(gate) instanceof Gate.Passed passed) {
                return Optional.of(new Fix(
                        "rewrite with " + rewrite.strategy() + "; " + passed.evidence(),
                        patch.get().edits()));
            }
        }
        return Optional.empty();
    }
}
