package dev.hivetune.tune;

import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * One statement, or several that a rewrite spans, measured against its candidates.
 *
 * @param rows how many the baseline returned and wrote; empty if it was never counted
 * @param baseline the text to beat: the original, or for several statements what their own trials left
 * @param candidates the most promising first
 */
public record Trial(
        Source source, Span statements, OptionalLong rows, Measurement baseline, List<Measurement> candidates) {

    public Position position() {
        return source.position(statements.start());
    }

    /** The baseline, and then the candidates. */
    public List<Measurement> measurements() {
        return Stream.concat(Stream.of(baseline), candidates.stream()).toList();
    }

    public Optional<Measurement> kept() {
        return candidates.stream()
                .filter(candidate -> candidate.outcome() == Measurement.Outcome.KEPT)
                .findFirst();
    }

    /** The baseline's median time over the candidate's; empty unless both were timed. */
    public OptionalDouble speedUp(Measurement candidate) {
        return baseline.median().isPresent() && candidate.median().isPresent()
                ? OptionalDouble.of((double) baseline.median().get().toNanos()
                        / (double) Math.max(1, candidate.median().get().toNanos()))
                : OptionalDouble.empty();
    }
}
