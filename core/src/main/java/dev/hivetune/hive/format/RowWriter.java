package dev.hivetune.hive.format;

import dev.hivetune.catalog.stored.Buckets;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.HiveValues;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Writes rows of one table into any number of files, with the classes that Hive would use. */
public final class RowWriter {
    private static final String FAILED = "cannot write the rows";

    private final TableFormat format;
    private final HiveType rowType;
    private final ObjectInspector inspector;
    private final JobConf job;
    private final boolean compressed;
    private final AbstractSerDe serde;

    /** Hive's writers of Parquet and Avro take a timestamp for a moment in Java's default zone. */
    private final Optional<ZoneId> writingZone;

    public RowWriter(TableFormat format) {
        this.format = format;
        this.rowType = HiveType.struct(StoredColumn.names(format.table().columns()), format.types());
        this.inspector = HiveValues.inspector(rowType);
        this.job = format.job();
        this.writingZone = Optional.of(ZoneId.systemDefault())
                .filter(zone -> FileKind.PARQUET.holds(format.table()) || FileKind.AVRO.holds(format.table()));
        this.compressed = format.settings().isOn(HiveSetting.COMPRESS_OUTPUT);
        FileOutputFormat.setCompressOutput(job, compressed);
        try {
            this.serde = format.tableSerde(job);
        } catch (SerDeException | RuntimeException | LinkageError e) {
            throw TableFormat.failure(FAILED, e);
        }
    }

    public TableFormat format() {
        return format;
    }

    /** Hive finds a bucket's file by this name, and a text file's codec by its suffix. */
    public String fileName(int bucket) {
        String name = "%06d_0".formatted(bucket);
        if (!compressed || !FileKind.TEXTFILE.holds(format.table())) {
            return name;
        }
        try {
            return name
                    + ReflectionUtils.newInstance(
                                    FileOutputFormat.getOutputCompressorClass(job, DefaultCodec.class), job)
                            .getDefaultExtension();
        } catch (RuntimeException e) {
            throw TableFormat.failure(FAILED, e);
        }
    }

    /** Gives the bucket of a row. */
    @SuppressWarnings("deprecation") // The hash of Hive 2, which its tables keep.
    public ToIntFunction<List<@Nullable Object>> bucketing(Buckets buckets) {
        List<Integer> keys =
                buckets.columns().stream().map(rowType.names()::indexOf).toList();
        ObjectInspector[] inspectors = keys.stream()
                .map(key -> HiveValues.inspector(rowType.parts().get(key)))
                .toArray(ObjectInspector[]::new);
        String byDefault = format.settings().target().dialect().bucketingVersion();
        boolean murmur = format.property("bucketing_version").orElse(byDefault).equals("2");
        return row -> {
            Object[] values = keys.stream()
                    .map(key -> HiveValues.toHive(rowType.parts().get(key), row.get(key)))
                    .toArray();
            return murmur
                    ? ObjectInspectorUtils.getBucketNumber(values, inspectors, buckets.count())
                    : ObjectInspectorUtils.getBucketNumberOld(values, inspectors, buckets.count());
        };
    }

    public OpenFile open(Path file) {
        try {
            HiveOutputFormat<?, ?> output = format.instance(outputFormat(), HiveOutputFormat.class, job);
            return new OpenFile(
                    file,
                    output.getHiveRecordWriter(
                            job,
                            PlainFileSystem.path(file),
                            serde.getSerializedClass(),
                            compressed,
                            format.properties(format.table()),
                            Reporter.NULL));
        } catch (IOException | RuntimeException | FSError | LinkageError e) {
            throw abandon(file, e);
        }
    }

    /** A writer that fails leaves its file open, so that deleting it would not give a full disk its space back. */
    private static HiveFailure abandon(Path file, Throwable cause) {
        try {
            Files.newOutputStream(file, StandardOpenOption.TRUNCATE_EXISTING).close();
        } catch (IOException e) {
            cause.addSuppressed(e);
        }
        return TableFormat.failure(FAILED, cause);
    }

    /** Hive puts its own in the place of these two. */
    private String outputFormat() {
        String declared = format.table().outputFormat();
        return switch (declared) {
            case "org.apache.hadoop.hive.ql.io.IgnoreKeyTextOutputFormat" -> FileKind.TEXTFILE.outputFormat();
            case "org.apache.hadoop.mapred.SequenceFileOutputFormat" -> FileKind.SEQUENCEFILE.outputFormat();
            default -> declared;
        };
    }

    private static void requireExistingTimes(@Nullable Object value, ZoneId zone) {
        if (value instanceof LocalDateTime time
                && zone.getRules().getValidOffsets(time).isEmpty()) {
            throw new HiveFailure("the clocks of this machine's zone, " + zone + ", skip " + time
                    + ", so Parquet and Avro would hold another time; run with TZ=UTC, or store the table as ORC");
        }
        if (value instanceof List<?> values) {
            values.forEach(inner -> requireExistingTimes(inner, zone));
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((key, inner) -> requireExistingTimes(Arrays.asList(key, inner), zone));
        }
    }

    /** A file that is whole only once it is closed. */
    public final class OpenFile implements AutoCloseable {
        private final Path file;
        private final FileSinkOperator.RecordWriter records;

        private OpenFile(Path file, FileSinkOperator.RecordWriter records) {
            this.file = file;
            this.records = records;
        }

        /** Takes one plain value for each of the table's columns. */
        public void write(List<@Nullable Object> row) {
            writingZone.ifPresent(zone -> requireExistingTimes(row, zone));
            try {
                write(serde.serialize(HiveValues.toHive(rowType, row), inspector));
            } catch (SerDeException | RuntimeException | LinkageError e) {
                throw TableFormat.failure(FAILED, e);
            }
        }

        /** For a text file: a row that is spelled out already. */
        public void writeLine(String line) {
            write(new BytesWritable(line.getBytes(StandardCharsets.UTF_8)));
        }

        private void write(Writable record) {
            try {
                records.write(record);
            } catch (IOException | RuntimeException | FSError | LinkageError e) {
                throw TableFormat.failure(FAILED, e);
            }
        }

        @Override
        public void close() {
            try {
                records.close(false);
            } catch (IOException | RuntimeException | FSError | LinkageError e) {
                throw abandon(file, e);
            }
        }
    }
}
