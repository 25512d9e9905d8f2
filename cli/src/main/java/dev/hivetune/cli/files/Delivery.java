package dev.hivetune.cli.files;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.UserError;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.report.UnifiedDiff;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.syntax.Source;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** Where a rewritten script goes: to standard output, whole or as a patch, or over its file. */
public final class Delivery {
    private static final String NO_PATCH = "a patch would show a line that may hold a secret; use --write, or move the"
            + " secret to a variable that is set on another line";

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

    /** Why a rewrite cannot be delivered in this way. For one file, and one thread. */
    public Function<Finding.Rewrite, Optional<String>> objection() {
        Function<Source, Secrets> secrets = Secrets.byFile();
        return rewrite -> diff && changesLineWithSecret(rewrite, secrets) ? Optional.of(NO_PATCH) : Optional.empty();
    }

    private static boolean changesLineWithSecret(Finding.Rewrite rewrite, Function<Source, Secrets> secrets) {
        Source script = rewrite.extent().source();
        Source file = script.file();
        return rewrite.edits().list().stream()
                .map(edit -> file.line(script.offsetInFile(edit.span().start()))
                        .hull(file.line(script.offsetInFile(edit.span().end()))))
                .anyMatch(secrets.apply(file)::holdsSecret);
    }

    public void deliver(ScriptFile script, Optimized result, PatchPaths paths, Console console) {
        if (diff && result.isChanged()) {
            UnifiedDiff change = new UnifiedDiff(result.original(), result.text());
            change.secretInChangedLine().ifPresent(line -> {
                throw new UserError(line + ": this file is left out: " + NO_PATCH);
            });
            console.out().writeBytes(change.patch(paths.nameOf(script), script::encode));
        } else if (write && result.isChanged()) {
            script.replace(result.original(), result.text());
        } else if (!diff && !write) {
            console.out().writeBytes(script.encode(result.text()));
        }
    }
}
