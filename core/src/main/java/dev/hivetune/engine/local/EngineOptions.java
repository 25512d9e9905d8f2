package dev.hivetune.engine.local;

import dev.hivetune.api.PublicApi;
import dev.hivetune.catalog.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * How a {@link LocalEngine} starts.
 *
 * @param writable the folders outside the warehouse in which a script may add, replace and delete files
 * @param memoryBytes what DuckDB may hold before it spills to disk; empty for most of the machine's memory
 * @param notices takes what is neither a result nor an error, such as that the engine waits for another process
 */
@PublicApi
public record EngineOptions(
        Path warehouse, List<Path> writable, OptionalLong memoryBytes, Settings settings, Consumer<String> notices) {
    public EngineOptions {
        writable = List.copyOf(writable);
    }

    /** For Hive 4, with nothing writable outside the warehouse, and notices on standard error. */
    public static EngineOptions in(Path warehouse) {
        return new EngineOptions(warehouse, List.of(), OptionalLong.empty(), Settings.defaults(), System.err::println);
    }

    public EngineOptions withWritable(Path... folders) {
        return new EngineOptions(warehouse, List.of(folders), memoryBytes, settings, notices);
    }

    public EngineOptions withMemory(long bytes) {
        return new EngineOptions(warehouse, writable, OptionalLong.of(bytes), settings, notices);
    }

    public EngineOptions withSettings(Settings changed) {
        return new EngineOptions(warehouse, writable, memoryBytes, changed, notices);
    }

    /** As {@code --hivevar name=value}. */
    public EngineOptions withVariable(String name, String value) {
        return withSettings(settings.with("hivevar:" + name, value));
    }

    public EngineOptions withNotices(Consumer<String> changed) {
        return new EngineOptions(warehouse, writable, memoryBytes, settings, changed);
    }
}
