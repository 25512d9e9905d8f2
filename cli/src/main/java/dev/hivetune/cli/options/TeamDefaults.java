package dev.hivetune.cli.options;

import static java.util.Objects.requireNonNull;

import dev.hivetune.cli.UserError;
import dev.hivetune.cli.files.Exclusions;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** The nearest {@code hivetune.toml} at or above the working folder. The command line overrides it. */
public final class TeamDefaults {
    private static final String FILE_NAME = "hivetune.toml";

    /** Nothing here names a server, holds a secret or lets hivetune write: the file comes with other people's commits. */
    private static final List<String> KEYS = List.of(
            "target",
            "targets",
            "clients",
            "encoding",
            "encodings",
            "schema",
            "exclude",
            "only",
            "skip",
            "strategy",
            "hivevar",
            "hiveconf");

    private final Path file;
    private final Optional<TomlTable> content;

    private TeamDefaults(Path file, Optional<TomlTable> content) {
        this.file = file;
        this.content = content;
    }

    public static TeamDefaults find(Path workingFolder) {
        for (Path folder = workingFolder; folder != null; folder = folder.getParent()) {
            if (Files.isRegularFile(folder.resolve(FILE_NAME))) {
                return read(folder.resolve(FILE_NAME));
            }
        }
        return new TeamDefaults(workingFolder.resolve(FILE_NAME), Optional.empty());
    }

    private static TeamDefaults read(Path file) {
        TomlParseResult parsed;
        try {
            parsed = Toml.parse(Files.readString(file).replaceFirst("^\uFEFF", ""));
        } catch (CharacterCodingException e) {
            throw new UserError(file + ": a TOML file must be UTF-8");
        } catch (IOException e) {
            throw UserError.of("read", file, e);
        }
        if (parsed.hasErrors()) {
            throw new UserError(file + ":" + parsed.errors().get(0).position().line() + ": "
                    + parsed.errors().get(0).getMessage());
        }
        TeamDefaults defaults = new TeamDefaults(file, Optional.of(parsed));
        for (String key : parsed.keySet()) {
            if (!KEYS.contains(key)) {
                throw defaults.error(key, "is not allowed here; the keys are: " + String.join(", ", KEYS));
            }
        }
        return defaults;
    }

    Optional<String> text(String key) {
        return value(key).map(value -> scalar(key, value));
    }

    /** One string counts as a list of one. */
    public List<String> list(String key) {
        return value(key).stream()
                .flatMap(value -> value instanceof TomlArray array ? array.toList().stream() : Stream.of(value))
                .map(value -> scalar(key, value))
                .toList();
    }

    public Exclusions exclusions() {
        return new Exclusions(folder(), list("exclude"));
    }

    public Path folder() {
        return requireNonNull(file.getParent());
    }

    /** Relative to the file, wherever the command runs. */
    List<String> paths(String key) {
        return list(key).stream()
                .map(path -> file.resolveSibling(path).toString())
                .toList();
    }

    /** A table's entries, under the command line's. {@code hive.map.aggr = true} needs no quotes around its key. */
    Map<String, String> table(String key, Map<String, String> overrides) {
        Map<String, String> entries = orderedTable(key);
        entries.putAll(overrides);
        return entries;
    }

    /** A table's entries in the order of the file. A key may hold dots, with or without quotes. */
    Map<String, String> orderedTable(String key) {
        Map<String, String> entries = new LinkedHashMap<>();
        value(key).ifPresent(value -> {
            if (!(value instanceof TomlTable table)) {
                throw error(key, "must be a table");
            }
            table.entryPathSet().stream()
                    .sorted(Comparator.comparingInt(entry -> requireNonNull(table.inputPositionOf(entry.getKey()))
                            .line()))
                    .forEach(entry -> entries.put(String.join(".", entry.getKey()), scalar(key, entry.getValue())));
        });
        return entries;
    }

    private Optional<Object> value(String key) {
        return content.map(table -> table.get(List.of(key)));
    }

    private String scalar(String key, Object value) {
        if (value instanceof TomlTable || value instanceof TomlArray) {
            throw error(key, "has a list or a table where one value belongs");
        }
        return value.toString();
    }

    /** Words a complaint about the value of a key, with the key's line. */
    Function<String, UserError> badValue(String key) {
        return complaint -> error(key, "has a bad value: " + complaint);
    }

    UserError error(String key, String complaint) {
        int line = content.map(table -> table.inputPositionOf(List.of(key)))
                .map(position -> position.line())
                .orElse(1);
        return new UserError(file + ":" + line + ": '" + key + "' " + complaint);
    }
}
