package dev.hivetune.tune;

import dev.hivetune.optimize.Optimized;
import dev.hivetune.optimize.Variants;
import dev.hivetune.syntax.Span;
import java.util.List;

/**
 * Statements that are tuned as one.
 *
 * @param region the text that a candidate replaces: the statements with the semicolons and comments that belong to them
 * @param candidates the most promising first
 * @param parts for several statements, a step for each; those are tuned first
 */
record TuningStep(List<Span> statements, Span region, List<Candidate> candidates, List<TuningStep> parts) {

    /** {@code draft} is the whole script. */
    record Candidate(Variants.Choice choice, Optimized draft) {}

    Span span() {
        return statements.get(0).through(statements.get(statements.size() - 1));
    }

    int trials() {
        return (candidates.isEmpty() ? 0 : 1)
                + parts.stream().mapToInt(TuningStep::trials).sum();
    }

    /** What stands for the region in a variant of the whole script. */
    String textIn(Optimized variant) {
        int tail = variant.original().text().length() - region.end();
        return variant.text().substring(region.start(), variant.text().length() - tail);
    }
}
