package dev.hivetune.cli.files;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.UserError;
import dev.hivetune.report.Summary;
import dev.hivetune.syntax.Limits;
import dev.hivetune.syntax.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** A script on disk, or with no {@code path} on standard input. {@code name} is how the user spelt it. */
public record ScriptFile(String name, Optional<Path> path, Console console, Charset encoding) {
    public static ScriptFile named(String name, Console console, Encodings encodings) {
        return named(
                name,
                console,
                name.equals("-")
                        ? encodings.usual()
                        : encodings.of(console.workingFolder().resolve(name)));
    }

    public static ScriptFile named(String name, Console console, Charset encoding) {
        return name.equals("-")
                ? new ScriptFile(Summary.STANDARD_INPUT, Optional.empty(), console, encoding)
                : new ScriptFile(name, Optional.of(console.workingFolder().resolve(name)), console, encoding);
    }

    /** In bytes. Nothing for standard input, or for a file that cannot be read. */
    public long size() {
        try {
            return path.isPresent() ? Files.size(path.get()) : 0;
        } catch (IOException e) {
            return 0;
        }
    }

    public Source read() {
        return decode(name, bytes());
    }

    /** Some version of this file. */
    public Source decode(String title, byte[] content) {
        ByteBuffer bytes = ByteBuffer.wrap(content);
        try {
            return new Source(title, encoding.newDecoder().decode(bytes).toString());
        } catch (CharacterCodingException e) {
            String readable = new String(bytes.array(), 0, bytes.position(), encoding);
            throw new UserError(new Source(title, readable).position(readable.length()) + ": these bytes are not "
                    + encoding.name() + "; name the file's encoding, as in --encoding GB18030 or UTF-16LE,"
                    + " or for some paths under [encodings] in hivetune.toml");
        }
    }

    public byte[] encode(String text) {
        try {
            ByteBuffer encoded = encoding.newEncoder().encode(CharBuffer.wrap(text));
            byte[] bytes = new byte[encoded.remaining()];
            encoded.get(bytes);
            return bytes;
        } catch (CharacterCodingException e) {
            throw new UserError(name + ": the new text has characters that " + encoding.name() + " cannot hold");
        }
    }

    /** Refuses if writing the old text again would not give the file's bytes, since other bytes would change too. */
    public void replace(Source original, String text) {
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
            byte[] bytes = input.readNBytes(Limits.SCRIPT_BYTES + 1);
            if (bytes.length > Limits.SCRIPT_BYTES) {
                throw new UserError(
                        name + " is larger than the " + (Limits.SCRIPT_BYTES >> 20) + " MB that a script may be");
            }
            return bytes;
        } catch (IOException e) {
            throw UserError.of("read", name, e);
        }
    }
}
