package dev.hivetune.cli.files;

import java.nio.charset.Charset;
import java.nio.file.Path;

/** How the user's files are encoded: as {@code byPath} says, and else in the {@code usual} way. Nothing is guessed. */
public record Encodings(Charset usual, PathPatterns<Charset> byPath) {
    Charset of(Path file) {
        return byPath.valueFor(file).orElse(usual);
    }
}
