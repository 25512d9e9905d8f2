package dev.hivetune.cli.compare;

import dev.hivetune.catalog.Settings;
import dev.hivetune.cli.Console;
import dev.hivetune.cli.ExitCode;
import dev.hivetune.cli.analysis.Repositories;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.optimize.RunnableJobs.RunnableJob;
import dev.hivetune.report.VerdictReport;
import dev.hivetune.report.Words;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.syntax.Source;
import dev.hivetune.verify.SearchOptions;
import dev.hivetune.verify.Verdict;
import dev.hivetune.verify.Verifier;
import dev.hivetune.verify.program.Unverifiable;
import dev.hivetune.verify.table.Schema;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Compares each job that differs from a commit with its version there. One that cannot be compared does not stop the rest. */
record ChangedJobs(GitRevision revision, Repositories repositories, SearchOptions options, Console console) {
    int verify(List<ScriptFile> files) {
        Set<Integer> codes = new HashSet<>();
        int changed = 0;
        try (Verifier verifier = new Verifier()) {
            for (ScriptFile file : files) {
                Optional<Source> before = revision.earlierVersionOf(file);
                if (before.isPresent()) {
                    console.out().print((changed++ == 0 ? "" : "\n") + file.name() + "\n");
                    codes.add(verify(file, before.get(), verifier));
                }
            }
        }
        console.err()
                .print(changed + " of " + Words.count(files.size(), "file") + " changed since " + revision.name()
                        + ".\n");
        return Stream.of(ExitCode.FOUND, ExitCode.UNDECIDED)
                .filter(codes::contains)
                .findFirst()
                .orElse(ExitCode.DONE);
    }

    private int verify(ScriptFile file, Source before, Verifier verifier) {
        Path path = file.path().orElseThrow();
        Source now = file.read();
        Verdict verdict;
        Secrets secrets = Secrets.in(before, List.of(before, now), Settings.defaults());
        try {
            RunnableJob job = repositories.jobAt(path);
            Source earlier = repositories.scriptOf(file, before);
            verdict = verifier.verify(earlier, job.script(), new Schema(job.session(), Map.of()), options);
        } catch (Unverifiable refusal) {
            verdict = new Verdict.Undecided(refusal.position(), refusal.reason(), List.of());
        }
        console.out().print(new VerdictReport(before.name(), now.name(), secrets).of(verdict));
        return VerifyCommand.exitCodeOf(verdict);
    }
}
