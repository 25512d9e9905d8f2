package dev.hivetune.cli;

import static java.util.Objects.requireNonNull;

import dev.hivetune.syntax.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A script on disk, or with no {@code path} on standard input. {@code name} is how the user spelt it. */
public record ScriptFile(String name, Optional<Path> path, Console console, Charset encoding) {
    private static final Pattern SCRIPT_NAME = Pattern.compile("(?is).*\\.(hql|sql|q)");
    private static final int MAX_BYTES = 64 << 20;

    /** The scripts that command-line arguments name, each once. A folder stands for the scripts below it. */
    public static List<ScriptFile> find(List<String> arguments, Console console, Charset encoding) {
        Map<Optional<Path>, ScriptFile> found = new LinkedHashMap<>();
        for (String argument : arguments) {
            for (String name : namesIn(argument, console)) {
                ScriptFile script = named(name, console, encoding);
                found.putIfAbsent(script.path().map(Path::normalize), script);
            }
        }
        return List.copyOf(found.values());
    }

    public static ScriptFile named(String name, Console console, Charset encoding) {
        return name.equals("-")
                ? new ScriptFile("<stdin>", Optional.empty(), console, encoding)
                : new ScriptFile(name, Optional.of(console.workingFolder().resolve(name)), console, encoding);
    }

    private static List<String> namesIn(String argument, Console console) {
        Path folder = console.workingFolder().resolve(argument);
        if (argument.equals("-") || !Files.isDirectory(folder)) {
            return List.of(argument);
        }
        // The dot makes the walk enter a folder that was named through a symbolic link.
        Path start = folder.resolve(".");
        try (Stream<Path> files = Files.walk(start)) {
            List<String> names = files.filter(
                            file -> SCRIPT_NAME.matcher(file.toString()).matches() && Files.isRegularFile(file))
                    .map(file ->
                            Path.of(argument).resolve(start.relativize(file)).toString())
                    .sorted()
                    .toList();
            if (names.isEmpty()) {
                throw new UserError(argument + " holds no .hql, .sql or .q file");
            }
            return names;
        } catch (UncheckedIOException e) {
            throw UserError.of("search", argument, requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw UserError.of("search", argument, e);
        }
    }

    public Source read() {
        ByteBuffer bytes = ByteBuffer.wrap(bytes());
        try {
            return new Source(name, encoding.newDecoder().decode(bytes).toString());
        } catch (CharacterCodingException e) {
            String readable = new String(bytes.array(), 0, bytes.position(), encoding);
            throw new UserError(new Source(name, readable).position(readable.length()) + ": these bytes are not "
                    + encoding.name() + "; name the file's encoding, as in --encoding GB18030");
        }
    }

    byte[] encode(String text) {
        return text.getBytes(encoding);
    }

    /** Refuses if writing the old text again would not give the file's bytes, since other bytes would change too. */
    void replace(Source original, String text) {
        if (!Arrays.equals(bytes(), encode(original.text()))) {
            throw new UserError(name + " was not written: it changed meanwhile, or " + encoding.name()
                    + " would not write its bytes back as they are");
        }
        try {
            AtomicFile.replace(path.orElseThrow(), encode(text));
        } catch (IOException e) {
            throw UserError.of("write", name, e);
        }
    }

    private byte[] bytes() {
        try (InputStream input = path.isPresent() ? Files.newInputStream(path.get()) : console.in()) {
            byte[] bytes = input.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new UserError(name + " is larger than the " + (MAX_BYTES >> 20) + " MB that a script may be");
            }
            return bytes;
        } catch (IOException e) {
            throw UserError.of("read", name, e);
        }
    }
}
