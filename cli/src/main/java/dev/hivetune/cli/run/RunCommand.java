package dev.hivetune.cli.run;

import dev.hivetune.catalog.Settings;
import dev.hivetune.cli.Console;
import dev.hivetune.cli.UserError;
import dev.hivetune.cli.engine.EngineChoice;
import dev.hivetune.cli.engine.Interruption;
import dev.hivetune.cli.engine.JobScript;
import dev.hivetune.cli.engine.Progress;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.cli.options.SchemaOption;
import dev.hivetune.cli.options.SessionOptions;
import dev.hivetune.cli.options.TeamDefaults;
import dev.hivetune.engine.Engine;
import dev.hivetune.syntax.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description = "Runs HiveQL on the embedded engine, with Hive's answers, or on HiveServer2.",
        sortOptions = false)
public final class RunCommand implements Callable<Integer> {
    @Option(
            names = "-f",
            paramLabel = "FILE",
            description = "The script or shell script to run, or - for standard input.")
    private @Nullable String file;

    @Option(names = "-e", paramLabel = "SQL", description = "Statements to run. Repeatable.")
    private List<String> statements = new ArrayList<>();

    @Option(names = "-i", paramLabel = "FILE", description = "A script to run first. Repeatable.")
    private List<String> initialFiles = new ArrayList<>();

    @Mixin
    private final EngineChoice choice = new EngineChoice();

    @Option(
            names = "--writable",
            paramLabel = "DIR",
            description = "A folder outside the warehouse that the script may change. Repeatable.")
    private List<Path> writable = new ArrayList<>();

    @Option(
            names = "--force",
            arity = "0..1",
            fallbackValue = "true",
            paramLabel = "true|false",
            description = "Go on after a statement fails.")
    private boolean force;

    @Mixin
    private final SchemaOption schema = new SchemaOption();

    @Mixin
    private final OutputOptions output = new OutputOptions();

    @Mixin
    private final SessionOptions session = new SessionOptions();

    private final Console console;

    public RunCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        TeamDefaults defaults = TeamDefaults.find(console.workingFolder());
        List<Source> scripts = scripts(defaults);
        List<Source> ddl = ddl(defaults);
        Settings settings = choice.requireHive(
                console,
                file == null
                        ? session.settings(defaults)
                        : session.settings(defaults, ScriptFile.named(file, console, session.encoding(defaults))));
        try (Progress progress = new Progress(console.err(), !output.silent());
                Interruption interruption =
                        new Interruption(choice.server(console).isPresent());
                Engine engine =
                        choice.open(console, settings, writable, embedded -> embedded.useSchema(ddl), progress)) {
            interruption.cancels(engine);
            return new ScriptRun(console, output, progress, interruption, force).run(engine, settings, scripts);
        }
    }

    /** All are read before any runs, so that a misspelt name costs nothing. */
    private List<Source> scripts(TeamDefaults defaults) {
        if ((file == null) == statements.isEmpty()) {
            throw new UserError("run takes either -f FILE or -e SQL");
        }
        Stream<Source> files = Stream.concat(initialFiles.stream(), Stream.ofNullable(file))
                .map(name -> sqlOf(ScriptFile.named(name, console, session.encoding(defaults)), defaults));
        return Stream.concat(files, statements.stream().map(text -> new Source("<-e>", text)))
                .toList();
    }

    private Source sqlOf(ScriptFile script, TeamDefaults defaults) {
        JobScript job = choice.server(console).isPresent()
                ? JobScript.withoutShell(script.read())
                : JobScript.of(script.read(), session.conventions(defaults).apply(script));
        if (job.callsSpark()) {
            throw new UserError(script.name()
                    + " calls spark-sql, and the embedded engine gives Hive's answers, which often are not Spark's");
        }
        return job.sql();
    }

    /** The team's schema is passed over on a server, which has tables of its own. */
    private List<Source> ddl(TeamDefaults defaults) {
        if (choice.server(console).isEmpty()) {
            return schema.read(defaults, console, session.encoding(defaults), console::error);
        } else if (schema.isGiven()) {
            throw new UserError("--schema creates tables in the embedded engine, and cannot go with -u");
        }
        return List.of();
    }
}
