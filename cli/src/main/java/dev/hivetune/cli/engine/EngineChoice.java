package dev.hivetune.cli.engine;

import dev.hivetune.catalog.Settings;
import dev.hivetune.cli.Console;
import dev.hivetune.cli.UserError;
import dev.hivetune.cli.options.SessionOptions;
import dev.hivetune.engine.ConnectionException;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.TimeLimitedEngine;
import dev.hivetune.engine.local.EngineOptions;
import dev.hivetune.engine.local.LocalEngine;
import dev.hivetune.engine.remote.RemoteEngine;
import dev.hivetune.engine.remote.RemoteOptions;
import dev.hivetune.engine.remote.Server;
import dev.hivetune.engine.statistics.Survey;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that choose between a server and the embedded engine, and opening the one that was chosen. */
public final class EngineChoice {
    private static final Path DEFAULT_WAREHOUSE = Path.of(".hivetune", "warehouse");

    @Mixin
    private final ServerOptions remote = new ServerOptions();

    @Option(
            names = "--warehouse",
            paramLabel = "DIR",
            description = "The folder of the embedded engine's tables. Default: .hivetune/warehouse.")
    private @Nullable Path warehouse;

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            description =
                    "The memory to stay within, such as 2g; the rest spills to disk. Default: half of the machine's.")
    private @Nullable String memory;

    /** Whether {@code -u} or {@code --warehouse} was given. */
    public boolean isGiven(Console console) {
        return server(console).isPresent() || warehouse != null;
    }

    /** Empty for the embedded engine. */
    public Optional<Server> server(Console console) {
        Optional<Server> server = remote.server(console);
        if (server.isPresent() && (warehouse != null || memory != null)) {
            throw new UserError("--warehouse and --memory are for the embedded engine, and cannot go with -u");
        }
        return server;
    }

    /** Neither engine gives Spark's answers. */
    public Settings requireHive(Console console, Settings settings) {
        return SessionOptions.requireHive(
                settings,
                server(console).isPresent()
                        ? "-u works only with HiveServer2"
                        : "the embedded engine gives Hive's answers, and Spark's differ in casts, NULL order and many functions; use spark-sql, or give --target hive4 to see Hive's");
    }

    /** Where statements run, without any credentials. */
    public String description(Console console) {
        return server(console).map(Server::toString).orElseGet(() -> "the warehouse " + warehouse());
    }

    /** A new session each time. */
    public Engine open(Console console, Settings settings, Progress progress) {
        return open(console, settings, List.of(), engine -> {}, progress);
    }

    /** {@code writable} are the folders outside the warehouse that the embedded engine may change, and {@code prepare} is for that engine alone. */
    public Engine open(
            Console console, Settings settings, List<Path> writable, Consumer<LocalEngine> prepare, Progress progress) {
        Optional<Server> server = server(console);
        if (server.isPresent() && !writable.isEmpty()) {
            throw new UserError("--writable is for the embedded engine, and cannot go with -u");
        }
        if (server.isPresent()) {
            return TimeLimitedEngine.of(connect(server.get(), settings, progress), remote.timeout());
        }
        LocalEngine engine = LocalEngine.open(embedded(console, settings, writable, progress));
        prepare.accept(engine);
        return TimeLimitedEngine.of(engine, remote.timeout());
    }

    /** In a session of its own. */
    public Survey survey(Console console, Settings settings, Progress progress) {
        return server(console)
                .<Survey>map(
                        server -> Surveys.ofServer(options(server, settings, progress), notices(console, progress)))
                .orElseGet(
                        () -> Surveys.ofWarehouse(embedded(console, settings, List.of(), progress), remote.timeout()));
    }

    private Engine connect(Server server, Settings settings, Progress progress) {
        try {
            return RemoteEngine.open(options(server, settings, progress));
        } catch (ConnectionException e) {
            throw new UserError(String.valueOf(e.getMessage()));
        }
    }

    private RemoteOptions options(Server server, Settings settings, Progress progress) {
        return remote.options(server).withSettings(settings).withProgress(progress.ofServer());
    }

    private Path warehouse() {
        return Objects.requireNonNullElse(warehouse, DEFAULT_WAREHOUSE);
    }

    private EngineOptions embedded(Console console, Settings settings, List<Path> writable, Progress progress) {
        if (Stream.concat(Stream.of(warehouse()), writable.stream())
                .anyMatch(folder -> folder.toString().isEmpty())) {
            // An unset shell variable must not make the working folder fair game.
            throw new UserError("--warehouse and --writable need a folder's name; write . for this one");
        }
        Path here = console.workingFolder();
        return new EngineOptions(
                here.resolve(warehouse()),
                writable.stream().map(here::resolve).toList(),
                OptionalLong.of(MemoryCap.forDuckDb(Optional.ofNullable(memory))),
                settings,
                notices(console, progress));
    }

    private static Consumer<String> notices(Console console, Progress progress) {
        return notice -> progress.hiddenFor(() -> console.error(notice));
    }
}
