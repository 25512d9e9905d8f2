package dev.hivetune.generate;

import dev.hivetune.syntax.tree.StorageFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How a table's files are matched to its columns, which decides what a rename does to the values in them. */
enum StoredFormat {
    /** Text, CSV, SequenceFile and RCFile: the files hold no names. */
    BY_POSITION("text"),
    ORC("ORC"),
    PARQUET("Parquet"),
    AVRO("Avro"),
    JSON("JSON"),
    UNKNOWN("a SerDe or storage handler that hivetune does not know");

    private static final Pattern POSITIONAL_SERDE = Pattern.compile("org\\.apache\\.hadoop\\.hive\\..*\\."
            + "(LazySimple|LazyBinary|LazyBinaryColumnar|Columnar|Regex|MultiDelimit|OpenCSV)Ser[dD]e");

    private static final Pattern PLAIN_INPUT = Pattern.compile(".*(Text|SequenceFile|RCFile)InputFormat");

    private final String title;

    StoredFormat(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    /** Empty where the statement leaves the format to the session's default. */
    static Optional<StoredFormat> of(StorageFormat format) {
        if (format.handler().isPresent()) {
            return Optional.of(UNKNOWN);
        }
        Optional<StoredFormat> file = format.file().map(StoredFormat::of);
        // These readers match columns before any SerDe sees a row.
        return file.filter(kind -> kind == ORC || kind == PARQUET || kind == UNKNOWN)
                .or(() -> format.serde().map(StoredFormat::ofSerde))
                .or(() -> file);
    }

    static StoredFormat of(StorageFormat.FileFormat format) {
        if (format instanceof StorageFormat.NamedFormat named) {
            return named(named.name().key());
        }
        StorageFormat.FormatClasses classes = (StorageFormat.FormatClasses) format;
        return PLAIN_INPUT.matcher(classes.input()).matches()
                ? classes.serde().map(StoredFormat::ofSerde).orElse(BY_POSITION)
                : ofClass(classes.input());
    }

    static StoredFormat named(String format) {
        return switch (format.toLowerCase(Locale.ROOT)) {
            case "textfile", "sequencefile", "rcfile" -> BY_POSITION;
            case "orc", "orcfile" -> ORC;
            case "parquet", "parquetfile" -> PARQUET;
            case "avro", "avrofile" -> AVRO;
            case "jsonfile" -> JSON;
            default -> UNKNOWN;
        };
    }

    static StoredFormat ofSerde(String serde) {
        return POSITIONAL_SERDE.matcher(serde).matches() ? BY_POSITION : ofClass(serde);
    }

    /** Only Hive's own readers are known. One built on them, such as Hudi's, keeps a schema of its own. */
    private static StoredFormat ofClass(String className) {
        String simple = className.substring(className.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        return Stream.of(ORC, PARQUET, AVRO, JSON)
                .filter(kind -> className.matches("org\\.apache\\.(hadoop\\.)?hive\\..*"))
                .filter(kind -> simple.contains(kind.name().toLowerCase(Locale.ROOT)))
                .findFirst()
                .orElse(UNKNOWN);
    }
}
