package dev.hivetune.verify;

import dev.hivetune.plan.typed.Divergences.Guess;
import dev.hivetune.verify.program.Program;
import dev.hivetune.verify.program.Unverifiable;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/**
 * Keeps a verdict on Spark scripts only if it does not rest on the values of expressions in which Spark may not be Hive.
 * Both scripts must have the same such expressions, and the verdict must be the same under each {@link Guess} at them.
 */
final class SparkSearch {
    interface Searching {
        /** {@code planned} is shown the two programs, and says how to search. */
        Verdict under(Guess guess, BiFunction<Program, Program, SearchOptions> planned);
    }

    private final Searching searching;
    private final SearchOptions options;
    private List<Program.Doubt> doubts = List.of();

    SparkSearch(Searching searching, SearchOptions options) {
        this.searching = searching;
        this.options = options;
    }

    /** Throws {@link Unverifiable} rather than return Undecided. */
    Verdict run() {
        Verdict onHive = searching.under(Guess.AS_ON_HIVE, this::plan);
        if (doubts.isEmpty()) {
            return onHive;
        }
        doubts.stream()
                .filter(doubt -> !doubt.divergence().guessable())
                .findFirst()
                .ifPresent(doubt -> {
                    throw undecided(doubt, "");
                });
        for (Guess guess : List.of(Guess.NEVER_NULL, Guess.ERRATIC)) {
            if (!holdsUnder(guess, onHive)) {
                throw undecided(doubts.get(0), "");
            }
        }
        return onHive;
    }

    private boolean holdsUnder(Guess guess, Verdict onHive) {
        try {
            return searching.under(guess, (original, rewrite) -> share()).getClass() == onHive.getClass();
        } catch (Unverifiable unsettled) {
            return false;
        }
    }

    private SearchOptions plan(Program original, Program rewrite) {
        requireShared(original, rewrite);
        requireShared(rewrite, original);
        doubts = original.doubts();
        return doubts.isEmpty() ? options : share();
    }

    private SearchOptions share() {
        return options.sharedAmong(Guess.values().length);
    }

    private static void requireShared(Program one, Program other) {
        Set<String> keys =
                other.doubts().stream().map(doubt -> doubt.divergence().key()).collect(Collectors.toSet());
        for (Program.Doubt doubt : one.doubts()) {
            if (!keys.contains(doubt.divergence().key())) {
                throw undecided(doubt, ", and only one of the scripts has that expression");
            }
        }
    }

    private static Unverifiable undecided(Program.Doubt doubt, String more) {
        return new Unverifiable(
                doubt.position(),
                "the verdict could rest on " + doubt.divergence().what() + ", where Spark's value may not be Hive's"
                        + more);
    }
}
