package dev.hivetune.cli;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Optimizer;
import java.util.List;
import java.util.function.ToIntFunction;

/** The scripts that a command was given, and the optimizer that its options describe. */
record Analysis(Optimizer optimizer, List<ScriptFile> scripts) {
    List<Diagnostic> schemaErrors() {
        return optimizer.schemaErrors();
    }

    /** Returns the highest exit code. One bad file does not stop the rest. */
    int forEachScript(Console console, ToIntFunction<ScriptFile> action) {
        int code = schemaErrors().isEmpty() ? ExitCode.DONE : ExitCode.ERROR;
        for (ScriptFile script : scripts) {
            try {
                code = Math.max(code, action.applyAsInt(script));
            } catch (RuntimeException | StackOverflowError e) {
                console.error(
                        e instanceof UserError
                                ? String.valueOf(e.getMessage())
                                : script.name() + ": internal error: " + e);
                code = ExitCode.ERROR;
            }
        }
        optimizer.close();
        return code;
    }
}
