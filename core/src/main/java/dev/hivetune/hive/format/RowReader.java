package dev.hivetune.hive.format;

import dev.hivetune.catalog.stored.FileLayout;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.HiveValues;
import dev.hivetune.hive.RegexTrial;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.hive.ql.io.IOConstants;
import org.apache.hadoop.hive.serde2.AbstractEncodingAwareSerDe;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** Reads one file with the classes that Hive would use. */
public final class RowReader implements AutoCloseable {
    private static final char REPLACEMENT = '\uFFFD';

    private final Path file;
    private final AbstractSerDe serde;
    private final List<Function<Object, @Nullable Object>> columns = new ArrayList<>();
    private final RecordReader<Object, Writable> records;
    private final Object key;
    private final Writable value;
    private final int footerLines;
    private final Charset encoding;
    private final int headerLines;
    private final Optional<Pattern> linePattern;
    private final RegexTrial trial;
    private long recordsRead;
    private long textBytes;

    /** The rows read ahead, since the last ones may turn out to be the footer. */
    private final Deque<List<@Nullable Object>> ahead = new ArrayDeque<>();

    /** Rows will hold the table's columns at the indexes {@code wanted}. */
    public static RowReader open(TableFormat format, Path file, List<Integer> wanted, Runnable stopIfCancelled) {
        try {
            return new RowReader(format, file, wanted, stopIfCancelled);
        } catch (IOException | SerDeException | RuntimeException | FSError | LinkageError e) {
            throw TableFormat.failure("cannot read " + file, e);
        }
    }

    @SuppressWarnings("unchecked")
    private RowReader(TableFormat format, Path file, List<Integer> wanted, Runnable stopIfCancelled)
            throws IOException, SerDeException {
        Compression.requireReadable(file);
        this.file = file;
        this.trial = new RegexTrial(stopIfCancelled);
        JobConf job = format.job();
        boolean evolves =
                FileKind.ORC.holds(format.files()) && format.settings().isOn(HiveSetting.SCHEMA_EVOLUTION);
        if (evolves) {
            job.set(IOConstants.SCHEMA_EVOLUTION_COLUMNS, job.get("columns"));
            job.set(IOConstants.SCHEMA_EVOLUTION_COLUMNS_TYPES, job.get("columns.types"));
        }
        project(job, format, wanted);
        // ORC's reader converts to the table's types by itself.
        FileLayout asRead = FileKind.ORC.holds(format.files())
                ? format.files().withColumns(format.table().columns())
                : format.files();
        serde = format.with(format.table(), asRead).fileSerde(job);
        List<HiveType> types = format.types();
        for (int index : wanted) {
            columns.add(column((StructObjectInspector) serde.getObjectInspector(), index, types.get(index)));
        }
        encoding = serde instanceof AbstractEncodingAwareSerDe ? format.encoding() : StandardCharsets.UTF_8;
        linePattern = format.linePattern();
        footerLines = format.footerLines();
        headerLines = format.headerLines();
        FileSplit whole = new FileSplit(PlainFileSystem.path(file), 0, Files.size(file), new String[0]);
        records = format.instance(format.files().inputFormat(), InputFormat.class, job)
                .getRecordReader(whole, job, Reporter.NULL);
        key = records.createKey();
        value = FileKind.TEXTFILE.holds(format.files()) ? new TextLine(file) : records.createValue();
    }

    private boolean advance() throws IOException {
        while (records.next(key, value)) {
            if (++recordsRead == 1 && value instanceof TextLine first) {
                first.requireText();
            }
            if (recordsRead > headerLines) {
                return true;
            }
        }
        return false;
    }

    /** Roughly how much text the rows so far have held. */
    public long textBytes() {
        return textBytes;
    }

    /** Only formats that store columns apart gain by it. With no column named, they would read all. */
    private static void project(JobConf job, TableFormat format, List<Integer> wanted) {
        if (FileKind.ORC.holds(format.files()) || FileKind.PARQUET.holds(format.files())) {
            List<Integer> indexes =
                    wanted.isEmpty() ? List.of(0) : wanted.stream().sorted().toList();
            List<String> names = indexes.stream()
                    .map(index -> format.table().columns().get(index).name())
                    .toList();
            ColumnProjectionUtils.appendReadColumns(job, indexes, names, List.of(), false);
        }
    }

    /** A partition's columns stand for the table's by position. */
    private Function<Object, @Nullable Object> column(StructObjectInspector row, int index, HiveType type) {
        if (index >= row.getAllStructFieldRefs().size()) {
            return record -> null;
        }
        StructField field = row.getAllStructFieldRefs().get(index);
        ObjectInspector own = field.getFieldObjectInspector();
        if (own instanceof StringObjectInspector strings
                && own.getTypeName().equals(type.toString())
                && strings.preferWritable()) {
            return record -> decoded(strings.getPrimitiveWritableObject(row.getStructFieldData(record, field)));
        }
        if (own.getTypeName().equalsIgnoreCase(type.toString())) {
            return record -> HiveValues.fromHive(type, own, row.getStructFieldData(record, field));
        }
        ObjectInspector converted = HiveValues.inspector(type);
        ObjectInspectorConverters.Converter converter = ObjectInspectorConverters.getConverter(own, converted);
        return record -> HiveValues.fromHive(type, converted, converter.convert(row.getStructFieldData(record, field)));
    }

    /** Several times quicker than Hadoop's own way. */
    private @Nullable String decoded(@Nullable Text text) {
        if (text == null) {
            return null;
        }
        String decoded = new String(text.getBytes(), 0, text.getLength(), StandardCharsets.UTF_8);
        if (decoded.indexOf(REPLACEMENT) >= 0) {
            requireDecodable(text, StandardCharsets.UTF_8);
        }
        return decoded;
    }

    /** Hive carries such bytes along or replaces them. Replaced, they make different values equal, and are lost on a write. */
    private void requireDecodable(Text text, Charset charset) {
        try {
            charset.newDecoder().decode(ByteBuffer.wrap(text.getBytes(), 0, text.getLength()));
        } catch (CharacterCodingException e) {
            throw new HiveFailure(file + " has bytes that are not " + charset
                    + (serde instanceof AbstractEncodingAwareSerDe
                            ? "; name its encoding, such as GB18030, in the SerDe property serialization.encoding"
                            : ", and its SerDe reads no other encoding"));
        }
    }

    /** Plain values, or empty after the last row. */
    public Optional<List<@Nullable Object>> next() {
        try {
            while (ahead.size() <= footerLines && advance()) {
                ahead.add(deserialized());
            }
            return ahead.size() > footerLines ? Optional.of(ahead.remove()) : Optional.empty();
        } catch (ClassCastException e) {
            throw new HiveFailure("cannot read " + file
                    + ": a column has another type in the file or its partition than in the table");
        } catch (IOException | SerDeException | RuntimeException | FSError | LinkageError e) {
            throw TableFormat.failure("cannot read " + file, e);
        }
    }

    private List<@Nullable Object> deserialized() throws SerDeException {
        textBytes += value instanceof Text line ? line.getLength() : 0;
        linePattern.ifPresent(pattern -> trial.matches(pattern.pattern(), pattern.flags(), value.toString()));
        Object record;
        try {
            record = serde.deserialize(value);
        } catch (SerDeException | IllegalArgumentException e) {
            if (value instanceof TextLine line) {
                requireDecodable(line, encoding);
                String subject = "cannot read " + file + ":" + recordsRead;
                throw line.toString().isBlank()
                        ? new HiveFailure(subject + ": the line is blank, which this table's SerDe does not take")
                        : new HiveFailure(subject, e);
            }
            throw e;
        }
        List<@Nullable Object> row = new ArrayList<>(columns.size());
        for (Function<Object, @Nullable Object> column : columns) {
            Object cell = record == null ? null : column.apply(record);
            if (hasReplacement(cell) && value instanceof Text line) {
                requireDecodable(line, encoding);
            }
            textBytes += cell instanceof String text && !(value instanceof Text) ? text.length() : 0;
            row.add(cell);
        }
        return row;
    }

    /** For the text that reaches Java through Hive's own decoding: of a varchar, or inside a collection. */
    private static boolean hasReplacement(@Nullable Object cell) {
        return (cell instanceof String || cell instanceof List<?> || cell instanceof Map<?, ?>)
                && cell.toString().indexOf(REPLACEMENT) >= 0;
    }

    @Override
    public void close() {
        try {
            records.close();
        } catch (IOException e) {
            throw TableFormat.failure("cannot read " + file, e);
        }
    }
}
