package dev.hivetune.cli.engine;

import dev.hivetune.cli.UserError;
import dev.hivetune.optimize.Document;
import dev.hivetune.optimize.FileConventions;
import dev.hivetune.optimize.RunnableJobs;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.shell.Wrapper;
import dev.hivetune.syntax.Source;
import dev.hivetune.verify.program.Unverifiable;

/** The SQL of a file: all of a script, or each statement that a shell script may give to Hive or Spark. */
public record JobScript(Source sql, boolean callsSpark) {
    public static JobScript of(Source file, FileConventions conventions) {
        if (!Wrapper.isOne(file)) {
            return new JobScript(file, false);
        }
        try {
            return new JobScript(
                    RunnableJobs.scriptOf(Document.of(file, conventions)),
                    Wrapper.read(file, conventions.aliases()).scripts().stream()
                            .anyMatch(call -> call.program().isSparkSql()));
        } catch (Unverifiable refusal) {
            throw new UserError(refusal.position() + ": " + Secrets.in(file).surelyHiddenIn(refusal.reason()));
        }
    }

    /** For real data, where only the shell can tell which of its statements are to run. */
    public static JobScript withoutShell(Source file) {
        if (Wrapper.isOne(file)) {
            throw new UserError(file.name() + " is a shell script; put its HiveQL in a file of its own");
        }
        return new JobScript(file, false);
    }
}
