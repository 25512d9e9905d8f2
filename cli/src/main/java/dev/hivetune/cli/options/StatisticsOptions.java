package dev.hivetune.cli.options;

import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.catalog.statistics.StatisticsFile;
import dev.hivetune.cli.Console;
import dev.hivetune.cli.UserError;
import dev.hivetune.cli.engine.ServerOptions;
import dev.hivetune.cli.engine.Surveys;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.engine.local.EngineOptions;
import dev.hivetune.engine.remote.Server;
import dev.hivetune.syntax.Source;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where {@code optimize} and {@code check} learn about the data. */
public final class StatisticsOptions {
    @Option(
            names = "--stats",
            paramLabel = "FILE",
            description = "Statistics and schema, as hivetune stats writes them.")
    private @Nullable String file;

    @Option(
            names = "--warehouse",
            paramLabel = "DIR",
            description = "Instead of --stats, gather statistics from this folder of the embedded engine's tables.")
    private @Nullable Path warehouse;

    @Mixin
    private final ServerOptions remote = new ServerOptions();

    public Statistics open(Console console) {
        Optional<Server> server = remote.server(console);
        if (Stream.of(file != null, warehouse != null, server.isPresent())
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new UserError("give only one of --stats, --warehouse and -u");
        }
        if (server.isPresent()) {
            return Surveys.onDemand(Surveys.ofServer(remote.options(server.get()), console::error), console);
        }
        if (warehouse != null) {
            EngineOptions options =
                    EngineOptions.in(console.workingFolder().resolve(warehouse)).withNotices(console::error);
            return Surveys.onDemand(Surveys.ofWarehouse(options, remote.timeout()), console);
        }
        return file == null ? Statistics.NONE : read(file, console);
    }

    public static Statistics read(String name, Console console) {
        Source text = ScriptFile.named(name, console, StandardCharsets.UTF_8).read();
        try {
            return StatisticsFile.parse(text.text());
        } catch (IllegalArgumentException e) {
            throw new UserError("cannot use the statistics in " + text.name() + ": " + e.getMessage());
        }
    }
}
