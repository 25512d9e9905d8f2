package dev.hivetune.plan.typed;

import dev.hivetune.catalog.Settings;
import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.syntax.tree.Statement;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What a statement's expressions depend on, besides the tables and settings.
 *
 * @param now what {@code current_timestamp} and its like give
 * @param functions the class of each function that CREATE FUNCTION declared, by lower-case name
 * @param macros by lower-case name
 * @param userCode loads those classes. If empty, nothing of the user's is run: their functions, {@code reflect},
 *     {@code in_file} and unknown functions get a repeatable stand-in.
 * @param stopIfCancelled throws once the statement is cancelled
 * @param divergences present where the script is Spark's, and it matters where that is not Hive
 */
public record Environment(
        Instant now,
        Map<String, String> functions,
        Map<String, Statement.CreateMacro> macros,
        Optional<ClassLoader> userCode,
        Optional<Runnable> stopIfCancelled,
        Optional<Divergences> divergences) {
    public Environment(
            Instant now,
            Map<String, String> functions,
            Map<String, Statement.CreateMacro> macros,
            Optional<ClassLoader> userCode,
            Optional<Runnable> stopIfCancelled) {
        this(now, functions, macros, userCode, stopIfCancelled, Optional.empty());
    }

    public Environment noting(Optional<Divergences> others) {
        return new Environment(now, functions, macros, userCode, stopIfCancelled, others);
    }

    public Environment(
            Instant now,
            Map<String, String> functions,
            Map<String, Statement.CreateMacro> macros,
            Optional<ClassLoader> userCode) {
        this(now, functions, macros, userCode, Optional.empty());
    }

    public HiveFunctions hiveFunctions(Settings settings) {
        HiveFunctions hive = new HiveFunctions(
                settings.configuration(),
                userCode.isPresent() ? functions : Map.of(),
                userCode.orElse(Environment.class.getClassLoader()));
        return stopIfCancelled.map(hive::cancellable).orElse(hive);
    }

    /** What a macro's own body sees, so that it cannot call itself. */
    Environment withoutMacro(String name) {
        Map<String, Statement.CreateMacro> others = new HashMap<>(macros);
        others.remove(name);
        return new Environment(now, functions, others, userCode, stopIfCancelled, divergences);
    }
}
