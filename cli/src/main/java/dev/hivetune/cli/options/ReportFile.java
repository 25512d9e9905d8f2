package dev.hivetune.cli.options;

import static java.util.Objects.requireNonNull;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.UserError;
import dev.hivetune.cli.files.AtomicFile;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.report.html.HtmlReport;
import dev.hivetune.report.html.ReportedCommand;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The page that {@code --report} asks for, and the file that it may be written to. */
public record ReportFile(HtmlReport page, Path name, Console console) {
    private static final Pattern PAGE_NAME = Pattern.compile("(?is).*\\.html?");

    static ReportFile open(Path name, List<Path> inputs, ReportedCommand reported, Console console) {
        try {
            Optional<String> obstacle = obstacle(console.workingFolder().resolve(name), inputs);
            if (obstacle.isPresent()) {
                throw new UserError("cannot write the report to " + name + ": " + obstacle.get());
            }
        } catch (IOException e) {
            throw UserError.of("write the report to", name, e);
        }
        return new ReportFile(new HtmlReport(reported), name, console);
    }

    /** With what came up beside the scripts' own results. */
    public void write(List<Diagnostic> findings, List<String> failures) {
        page.add(findings);
        failures.forEach(page::addFailure);
        try {
            AtomicFile.write(
                    console.workingFolder().resolve(name), page.render().getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw UserError.of("write the report to", name, e);
        }
        console.err().print("Wrote " + name + ".\n");
    }

    /** {@code --report a.hql b.hql} is a slip, in which a.hql is no input and still must not be lost. */
    private static Optional<String> obstacle(Path file, List<Path> inputs) throws IOException {
        if (!Files.exists(file)) {
            Path folder = requireNonNull(file.getParent());
            if (!Files.isDirectory(folder)) {
                return Optional.of("its folder does not exist");
            }
            return Files.isWritable(folder) ? Optional.empty() : Optional.of("permission denied");
        }
        if (!Files.isRegularFile(file)) {
            return Optional.of(Files.isDirectory(file) ? "it is a folder" : "it is not an ordinary file");
        }
        for (Path input : inputs) {
            if (Files.exists(input) && Files.isSameFile(file, input)) {
                return Optional.of("it is one of the inputs");
            }
        }
        if (Files.size(file) > 0
                && !PAGE_NAME.matcher(file.toRealPath().toString()).matches()) {
            return Optional.of("it exists, and only an .html file is replaced");
        }
        return Files.isWritable(file) ? Optional.empty() : Optional.of("permission denied");
    }
}
