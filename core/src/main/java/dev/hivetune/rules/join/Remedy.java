package dev.hivetune.rules.join;

import dev.hivetune.cost.Load;
import dev.hivetune.syntax.Edits;
import java.util.Optional;

/** One way to take the load off the reducer of a heavy key. */
sealed interface Remedy permits NullBypass, NullSpread, Salting {
    String name();

    /** Why it cannot be used on this join, if so. The other methods need this to be empty. */
    Optional<String> obstacle();

    Load load();

    Edits edits();

    String effect();
}
