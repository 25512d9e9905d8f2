package dev.hivetune.catalog;

import dev.hivetune.syntax.tree.StorageFormat;
import java.util.Locale;
import java.util.stream.Stream;

/** The kinds of file that differ in what they can hold, and in how they find a column. */
public enum StorageKind {
    TEXT,
    ORC,
    PARQUET,
    AVRO,
    UNKNOWN;

    /** From the name of a file format, or of its classes. */
    public static StorageKind named(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        return Stream.of(PARQUET, ORC, AVRO, TEXT)
                .filter(format -> upper.contains(format.name()))
                .findFirst()
                .orElse(UNKNOWN);
    }

    public static StorageKind of(StorageFormat.FileFormat format) {
        return named(
                format instanceof StorageFormat.NamedFormat named
                        ? named.name().text()
                        : ((StorageFormat.FormatClasses) format).input());
    }

    public boolean keepsAnyString() {
        return this != TEXT && this != UNKNOWN;
    }
}
