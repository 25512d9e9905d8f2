package dev.hivetune.cli.files;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.UserError;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.report.UnifiedDiff;
import java.util.List;
import picocli.CommandLine.Option;

/** Where a rewritten script goes: to standard output, whole or as a patch, or over its file. */
public final class Delivery {

    @Option(names = "--diff", description = "Print a unified diff instead of the script.")
    private boolean diff;

    @Option(names = "--write", description = "Replace each file that changes.")
    private boolean write;

    public void requirePossible(List<ScriptFile> scripts) {
        if (diff && write) {
            throw new UserError("give --diff or --write, not both");
        }
        if (write && scripts.stream().anyMatch(script -> script.path().isEmpty())) {
            throw new UserError("--write needs files; standard input cannot be replaced");
        }
        if (!diff && !write && scripts.size() > 1) {
            throw new UserError(
                    scripts.size() + " scripts would run together on standard output; give --diff or --write");
        }
    }

    public void deliver(ScriptFile script, Optimized result, PatchPaths paths, Console console) {
        if (diff && result.isChanged()) {
            UnifiedDiff patch = new UnifiedDiff(result.original(), result.text());
            patch.secretInChangedLine().ifPresent(line -> {
                throw new UserError(
                        line + ": a patch would have to show this line, which may hold a secret, so it leaves"
                                + " this file out; use --write, or move the secret to a variable that is set on another line");
            });
            byte[] hunks = script.encode(patch.hunks());
            console.out().print(UnifiedDiff.header(paths.nameOf(script)));
            console.out().writeBytes(hunks);
        } else if (write && result.isChanged()) {
            script.replace(result.original(), result.text());
        } else if (!diff && !write) {
            console.out().writeBytes(script.encode(result.text()));
        }
    }
}
