package dev.hivetune.hive.format;

import dev.hivetune.catalog.stored.FileLayout;
import dev.hivetune.catalog.stored.StoredColumn;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The names that may follow STORED AS. */
public enum FileKind {
    TEXTFILE(
            "serde2.lazy.LazySimpleSerDe",
            "org.apache.hadoop.mapred.TextInputFormat",
            "ql.io.HiveIgnoreKeyTextOutputFormat",
            ""),
    JSONFILE("serde2.JsonSerDe", "org.apache.hadoop.mapred.TextInputFormat", "ql.io.HiveIgnoreKeyTextOutputFormat", ""),
    SEQUENCEFILE(
            "serde2.lazy.LazySimpleSerDe",
            "org.apache.hadoop.mapred.SequenceFileInputFormat",
            "ql.io.HiveSequenceFileOutputFormat",
            "SEQ"),
    RCFILE("serde2.columnar.LazyBinaryColumnarSerDe", "ql.io.RCFileInputFormat", "ql.io.RCFileOutputFormat", "RCF|SEQ"),
    ORC("ql.io.orc.OrcSerde", "ql.io.orc.OrcInputFormat", "ql.io.orc.OrcOutputFormat", "ORC"),
    PARQUET(
            "ql.io.parquet.serde.ParquetHiveSerDe",
            "ql.io.parquet.MapredParquetInputFormat",
            "ql.io.parquet.MapredParquetOutputFormat",
            "PAR1"),
    AVRO("serde2.avro.AvroSerDe", "ql.io.avro.AvroContainerInputFormat", "ql.io.avro.AvroContainerOutputFormat", "Obj");

    private static final String HIVE = "org.apache.hadoop.hive.";

    private final String serde;
    private final String inputFormat;
    private final String outputFormat;
    private final String signature;

    FileKind(String serde, String inputFormat, String outputFormat, String signature) {
        this.serde = HIVE + serde;
        this.inputFormat = inputFormat.startsWith("org.") ? inputFormat : HIVE + inputFormat;
        this.outputFormat = HIVE + outputFormat;
        this.signature = signature;
    }

    public static Optional<FileKind> named(String name) {
        return Arrays.stream(values())
                .filter(kind -> kind.name().equalsIgnoreCase(name) || (kind.name() + "FILE").equalsIgnoreCase(name))
                .findFirst();
    }

    /** Empty for an input format of the user's own. */
    public static Optional<FileKind> of(FileLayout layout) {
        return Arrays.stream(values())
                .filter(kind -> kind.inputFormat.equals(layout.inputFormat()))
                .findFirst();
    }

    public FileLayout layout(List<StoredColumn> columns, Map<String, String> serdeProperties) {
        return new FileLayout(columns, serde, serdeProperties, inputFormat, outputFormat);
    }

    public String serde() {
        return serde;
    }

    String outputFormat() {
        return outputFormat;
    }

    public boolean holds(FileLayout layout) {
        return inputFormat.equals(layout.inputFormat());
    }

    /** Judges by the first bytes. Text is whatever does not start like ORC, Parquet, Avro, RCFile or SequenceFile. */
    public boolean fits(Path file) throws IOException {
        try (InputStream input = Files.newInputStream(file)) {
            String start = new String(input.readNBytes(16), StandardCharsets.ISO_8859_1);
            return start.isEmpty()
                    || (signature.isEmpty()
                            ? !start.matches("(?s)(ORC|PAR1|Obj|RCF|SEQ).{0,8}[\\x00\\x02-\\x08\\x0e-\\x1f].*")
                            : start.matches("(?s)(" + signature + ").*"));
        }
    }
}
