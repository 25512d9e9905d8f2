package dev.hivetune.verify.real;

import dev.hivetune.sandbox.Skipped;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What came of running two scripts on real data. */
public record DataVerdict(List<Compared> compared, List<Skipped> skipped) {

    /** {@code subject} is a result by its number, a table or a directory. */
    public record Compared(String subject, Agreement agreement) {

        public boolean differs() {
            return !(agreement instanceof Agreement.Same || agreement instanceof Agreement.Undecided);
        }
    }

    public boolean isDifferent() {
        return compared.stream().anyMatch(Compared::differs);
    }

    public long rows() {
        return compared.stream()
                .mapToLong(one -> one.agreement() instanceof Agreement.Same same ? same.rows() : 0)
                .sum();
    }

    /** Why finding no difference says too little, if it does. */
    public Optional<String> doubt() {
        return skipped.stream()
                .filter(statement -> !statement.harmless())
                .map(statement -> statement.position() + ": skipped: " + statement.reason())
                .findFirst()
                .or(() -> compared.stream()
                        .flatMap(one -> one.agreement() instanceof Agreement.Undecided undecided
                                ? Stream.of(one.subject() + ": " + undecided.cause())
                                : Stream.empty())
                        .findFirst())
                .or(() -> rows() == 0 ? Optional.of("neither script returned or wrote a row") : Optional.empty());
    }
}
