package dev.hivetune.cli.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.UserError;
import dev.hivetune.cli.files.AtomicFile;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.report.Baseline;
import dev.hivetune.report.Fingerprint;
import dev.hivetune.report.ShellCommand;
import dev.hivetune.report.Summary;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.syntax.Source;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A baseline on disk. It names scripts from its own folder, so it holds wherever {@code check} is started. */
record BaselineFile(Path name, Console console, Baseline content) {
    static BaselineFile toRead(Path name, Console console) {
        return new BaselineFile(name, console, read(name, console, "use the baseline"));
    }

    /** {@code --write-baseline a.hql b.hql} is a slip in which a.hql must not be lost, so only a baseline is replaced. */
    static BaselineFile toWrite(Path name, Console console) {
        File file = console.workingFolder().resolve(name).toFile();
        return new BaselineFile(
                name, console, file.isFile() && file.length() > 0 ? read(name, console, "replace") : Baseline.EMPTY);
    }

    private static Baseline read(Path name, Console console, String action) {
        try {
            return Baseline.parse(ScriptFile.named(ShellCommand.path(name.toString()), console, StandardCharsets.UTF_8)
                    .read()
                    .text());
        } catch (IllegalArgumentException e) {
            throw new UserError("cannot " + action + " " + name + ": " + e.getMessage());
        }
    }

    /** In the order in which they are given, if that has each file's together. */
    List<Diagnostic> newAmong(List<Diagnostic> findings) {
        return byFile(findings).entrySet().stream()
                .flatMap(file -> content.newAmong(file.getKey(), file.getValue()).stream())
                .toList();
    }

    /** How many entries it has for the scripts with these names. */
    int entriesFor(Collection<String> scripts) {
        return scripts.stream()
                .mapToInt(script -> content.of(keyOf(script)).size())
                .sum();
    }

    /** Keeps the entries of the files that were not {@code checked} this time and are still there. */
    void write(List<Diagnostic> findings, Collection<String> checked) {
        Map<String, List<Fingerprint>> entries = new HashMap<>(content.byFile());
        checked.forEach(script -> entries.remove(keyOf(script)));
        entries.keySet().removeIf(file -> !Files.exists(folder().resolve(file)));
        Function<Source, Secrets> secrets = Secrets.byFile();
        byFile(findings)
                .forEach((file, found) -> entries.put(
                        file,
                        found.stream()
                                .map(finding -> Fingerprint.of(finding, secrets.apply(finding.source())))
                                .toList()));
        try {
            AtomicFile.write(
                    console.workingFolder().resolve(name),
                    new Baseline(entries).json().getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw UserError.of("write", name, e);
        }
    }

    private Map<String, List<Diagnostic>> byFile(List<Diagnostic> findings) {
        return findings.stream()
                .collect(groupingBy(finding -> keyOf(finding.source().name()), LinkedHashMap::new, toList()));
    }

    private String keyOf(String script) {
        return script.equals(Summary.STANDARD_INPUT)
                ? script
                : folder().relativize(console.workingFolder().resolve(script).normalize())
                        .toString()
                        .replace(File.separatorChar, '/');
    }

    private Path folder() {
        return requireNonNull(console.workingFolder().resolve(name).normalize().getParent());
    }
}
