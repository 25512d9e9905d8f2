package dev.hivetune.verify.program;

import dev.hivetune.plan.typed.Environment;
import dev.hivetune.syntax.tree.Statement;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.pcollections.HashTreePMap;

/**
 * What lies around the statements that are compiled, beyond the tables and settings.
 *
 * @param macros those that earlier statements defined, by name
 * @param goesOn whether later statements may read the temporary tables that these leave
 */
public record Context(Map<String, Statement.CreateMacro> macros, boolean goesOn) {
    public static final Context WHOLE_SCRIPT = new Context(Map.of(), false);

    /** So that {@code current_date} is the same in both scripts, and from run to run. */
    private static final Instant CLOCK = Instant.parse("2026-01-15T12:00:00Z");

    public Context after(Statement statement) {
        if (statement instanceof Statement.CreateMacro macro) {
            return new Context(HashTreePMap.from(macros).plus(macro.name().key(), macro), goesOn);
        }
        return statement instanceof Statement.DropFunction drop
                ? new Context(HashTreePMap.from(macros).minus(drop.name().key()), goesOn)
                : this;
    }

    public Environment environment(Runnable stopIfCancelled) {
        return new Environment(CLOCK, Map.of(), macros, Optional.empty(), Optional.of(stopIfCancelled));
    }
}
