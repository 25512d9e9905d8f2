package dev.hivetune.tune;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.sandbox.Run;
import dev.hivetune.verify.real.Agreement;
import dev.hivetune.verify.real.RowComparison;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The baseline's first run, whose rows every other run must have. */
record BaselineRows(Run run, RowComparison comparison) {

    /** The first disagreement, or the number of rows. Tables that only the other writes are its own temporary ones. */
    Agreement compare(Run other) {
        Set<Optional<String>> targets =
                run.outputs().stream().map(Run.Output::target).collect(toSet());
        List<Run.Output> theirs = other.outputs().stream()
                .filter(output -> targets.contains(output.target()))
                .toList();
        if (theirs.size() != run.outputs().size()) {
            return new Agreement.OnlyInOne(theirs.size() < run.outputs().size());
        }
        long rows = 0;
        for (int i = 0; i < theirs.size(); i++) {
            Agreement agreement = comparison.compare(
                    run.outputs().get(i).rows().orElseThrow(),
                    theirs.get(i).rows().orElseThrow());
            if (!(agreement instanceof Agreement.Same same)) {
                return agreement;
            }
            rows += same.rows();
        }
        return new Agreement.Same(rows);
    }
}
