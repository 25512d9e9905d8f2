package dev.hivetune.verify;

import dev.hivetune.syntax.Position;
import dev.hivetune.verify.result.Difference;
import dev.hivetune.verify.table.Database;
import java.util.List;
import java.util.stream.Stream;

/** What a search came to. None of the three is a proof of equivalence. */
public sealed interface Verdict {
    /** What the reader should know whatever the verdict, such as a schema that was inferred. */
    List<String> notes();

    /** Both scripts were executed on {@code database}, from which no row can be removed. */
    record Different(Database database, Difference difference, String asHiveQl, List<String> notes)
            implements Verdict {}

    /** {@code renamed} says where result columns have other names. */
    record NoDifferenceFound(int databases, Coverage coverage, List<String> renamed, List<String> notes)
            implements Verdict {}

    record Undecided(Position position, String cause, List<String> notes) implements Verdict {}

    /** Of the filters, joins and branches in both scripts, how many were seen both true and false. */
    record Coverage(int covered, int conditions, List<String> missed) {
        static final Coverage NONE = new Coverage(0, 0, List.of());

        Coverage plus(Coverage other) {
            return new Coverage(
                    covered + other.covered,
                    conditions + other.conditions,
                    Stream.concat(missed.stream(), other.missed.stream())
                            .distinct()
                            .toList());
        }
    }
}
