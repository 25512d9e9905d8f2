package dev.hivetune.cli.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.UserError;
import dev.hivetune.cli.files.AtomicFile;
import dev.hivetune.cli.files.RelativePaths;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.report.Baseline;
import dev.hivetune.report.Fingerprint;
import dev.hivetune.report.ShellCommand;
import dev.hivetune.report.Summary;
import dev.hivetune.report.Words;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A baseline on disk. It names scripts from its own folder, so it holds wherever {@code check} is started. */
record BaselineFile(Path name, Console console, Baseline content) {
    static BaselineFile toRead(Path name, Console console) {
        return new BaselineFile(name, console, read(name, console, "use the baseline"));
    }

    /** {@code --write-baseline a.hql b.hql} forgets the file's name and must not overwrite a.hql, so only a baseline is replaced. */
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

    /** The findings that the baseline lacks, grouped by file. */
    List<Diagnostic> newAmong(List<Diagnostic> findings) {
        return byFile(findings).entrySet().stream()
                .flatMap(file -> content.newAmong(file.getKey(), file.getValue()).stream())
                .toList();
    }

    /** {@code matched} is the number of findings that were not shown. */
    String summary(int matched, Collection<String> checked, Set<String> skippedRules) {
        long unmatched = checked.stream()
                        .flatMap(script -> content.of(keyOf(script)).stream())
                        .filter(entry -> !skippedRules.contains(entry.rule()))
                        .count()
                - matched;
        return (matched == 0 ? "" : "The baseline hides " + Words.count(matched, "finding") + ".\n")
                + (unmatched <= 0
                        ? ""
                        : "The baseline has " + Words.count(unmatched, "finding")
                                + " that this run no longer found; --write-baseline updates it.\n");
    }

    /** Keeps the entries that this run says nothing about: those of other files that still exist, and of skipped rules. */
    void write(List<Diagnostic> findings, Collection<String> checked, Set<String> skippedRules) {
        Map<String, List<Diagnostic>> found = byFile(findings);
        Set<String> replaced = new HashSet<>(found.keySet());
        checked.forEach(script -> replaced.add(keyOf(script)));
        Map<String, List<Fingerprint>> entries = new HashMap<>();
        content.byFile().forEach((file, old) -> {
            if (Files.exists(folder().resolve(file))) {
                entries.put(
                        file,
                        old.stream()
                                .filter(entry -> !replaced.contains(file) || skippedRules.contains(entry.rule()))
                                .collect(toCollection(ArrayList::new)));
            }
        });
        found.forEach((file, inFile) ->
                entries.computeIfAbsent(file, first -> new ArrayList<>()).addAll(Fingerprint.of(inFile)));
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
                : RelativePaths.between(
                        folder(), console.workingFolder().resolve(script).normalize());
    }

    private Path folder() {
        return requireNonNull(console.workingFolder().resolve(name).normalize().getParent());
    }
}
