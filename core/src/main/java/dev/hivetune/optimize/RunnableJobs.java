package dev.hivetune.optimize;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.optimize.DeclaredTables.ScriptKey;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.OtherDialect;
import dev.hivetune.verify.program.Unverifiable;
import dev.hivetune.verify.script.Statements;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;

/** The files of a repository as jobs to run, each with the target and the DDL that {@code check} gives it. Threads may share it. */
public final class RunnableJobs {
    /** {@code script} has its positions in the job's file. */
    public record RunnableJob(Source script, Catalog session) {}

    private final Sessions sessions;
    private final ScriptTargets targets;
    private final DeclaredTables declared;

    public RunnableJobs(Options options, List<Document> repository) {
        this.sessions = DeepStack.call(() -> new Sessions(options));
        this.targets = new ScriptTargets(options.settings(), repository);
        this.declared = DeepStack.call(() -> sessions.declaredIn(repository, targets));
    }

    /** Where Spark may run any of it, the job is Spark's. Throws {@link Unverifiable} if some of its SQL cannot be told. */
    public RunnableJob of(Document document) {
        Source script = scriptOf(document);
        List<ScriptTargets.Start> starts = document.wrapper()
                .map(shell -> shell.scripts().stream()
                        .map(own -> targets.of(document, own))
                        .toList())
                .orElseGet(() -> targets.of(document));
        ScriptTargets.Start start = starts.stream()
                .filter(own -> own.target().isSpark())
                .findFirst()
                .orElse(starts.get(0));
        return new RunnableJob(
                script,
                sessions.start(
                        start, declared.seenBy(new ScriptKey(document.file().name(), 0))));
    }

    /** Of a shell script, each statement that it may give to a client, once and in the order of the file. */
    public static Source scriptOf(Document document) {
        Source file = document.file();
        Optional<Problem> obstacle = document.foreignMark()
                .map(OtherDialect.Evidence::problem)
                .or(() -> document.wrapper()
                        .flatMap(shell -> shell.refusal()
                                .or(() -> shell.unfollowed().stream().findFirst())));
        if (obstacle.isPresent()) {
            throw new Unverifiable(
                    file.position(obstacle.get().span().start()),
                    "this SQL cannot be followed: " + obstacle.get().message());
        } else if (document.scripts().isEmpty()) {
            throw new Unverifiable(
                    file.position(0), "this shell script holds no SQL of its own; name the file that it runs");
        }
        return document.isWrapper() ? joined(file, document.scripts()) : file;
    }

    private static Source joined(Source file, List<Source> scripts) {
        StringBuilder text = new StringBuilder();
        NavigableMap<Integer, IntUnaryOperator> origins = new TreeMap<>(Map.of(0, offset -> 0));
        Set<String> seen = new HashSet<>();
        for (Source script : scripts) {
            Statements statements = Statements.of(script);
            // Each call has a session of its own.
            text.append(text.isEmpty() ? "" : "USE default;\n");
            for (int i = 0; i < statements.size(); i++) {
                Span span = statements.spans().get(i);
                if (statements.changesSession(i) || seen.add(script.offsetInFile(span.start()) + script.text(span))) {
                    origins.put(
                            text.length(), offset -> script.offsetInFile(Math.min(span.start() + offset, span.end())));
                    text.append(script.text(span)).append("\n;\n");
                }
            }
        }
        return file.embed(text.toString(), offset -> {
            Map.Entry<Integer, IntUnaryOperator> origin = origins.floorEntry(offset);
            return origin.getValue().applyAsInt(offset - origin.getKey());
        });
    }
}
