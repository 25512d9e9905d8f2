package dev.hivetune.hive.format;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.stored.FileLayout;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveType;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.serde2.AbstractEncodingAwareSerDe;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * All that Hive's classes need to read or write the files of one table or partition.
 *
 * @param table the layout that rows are seen in
 * @param files the layout that they lie in: a partition's, or the table's again
 * @param classes loads the user's SerDes and formats too
 */
public record TableFormat(
        FileLayout table,
        FileLayout files,
        Map<String, String> tableProperties,
        Settings settings,
        ClassLoader classes) {
    public static final String CSV_SERDE = "org.apache.hadoop.hive.serde2.OpenCSVSerde";

    /** Classes that moved into hive-exec from jars that are not at hand. */
    private static final Map<String, String> MOVED = Map.of(
            "org.apache.hive.hcatalog.data.JsonSerDe", "org.apache.hadoop.hive.serde2.JsonSerDe",
            "org.apache.hadoop.hive.contrib.serde2.RegexSerDe", "org.apache.hadoop.hive.serde2.RegexSerDe",
            "org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe",
                    "org.apache.hadoop.hive.serde2.MultiDelimitSerDe");

    private static final Set<String> SERDES_WITHOUT_SCHEMA =
            Set.of(FileKind.TEXTFILE.serde(), FileKind.ORC.serde(), FileKind.PARQUET.serde());

    /** The columns as the SerDe reports them: Avro's come from its schema, and those of CSV are all strings. */
    public List<StoredColumn> effectiveColumns() {
        if (SERDES_WITHOUT_SCHEMA.contains(table.serde()) && FileKind.of(table).isPresent()) {
            return table.columns();
        }
        try {
            JobConf job = job();
            load(table.inputFormat(), Object.class);
            return ((StructObjectInspector) tableSerde(job).getObjectInspector())
                    .getAllStructFieldRefs().stream().map(this::reported).toList();
        } catch (SerDeException | RuntimeException | LinkageError e) {
            throw failure("the SerDe does not take this table", e);
        }
    }

    private StoredColumn reported(StructField field) {
        String name = field.getFieldName().toLowerCase(Locale.ROOT);
        Optional<String> comment = table.columns().stream()
                .filter(declared -> declared.name().equals(name))
                .findFirst()
                .flatMap(StoredColumn::comment)
                .or(() -> Optional.ofNullable(field.getFieldComment()).filter(text -> !text.isEmpty()));
        return new StoredColumn(name, field.getFieldObjectInspector().getTypeName(), comment);
    }

    public List<HiveType> types() {
        return table.columns().stream()
                .map(column -> HiveType.parse(column.type()))
                .toList();
    }

    /** As the SerDe of the files sees it: a partition's properties lie over its table's. */
    public Optional<String> property(String key) {
        return Optional.ofNullable(tableProperties.get(key))
                .or(() -> Optional.ofNullable(files.serdeProperties().get(key)))
                .or(() -> Optional.ofNullable(table.serdeProperties().get(key)));
    }

    TableFormat with(FileLayout otherTable, FileLayout otherFiles) {
        return new TableFormat(otherTable, otherFiles, tableProperties, settings, classes);
    }

    /** Of a text file, for the SerDes that take one. */
    Charset encoding() {
        String name = property("serialization.encoding").orElse("UTF-8");
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new HiveFailure("serialization.encoding is '" + name + "', which is not an encoding, as GB18030 is");
        }
    }

    /** What the regex SerDe matches each line with. */
    Optional<Pattern> linePattern() {
        boolean anyCase = property("input.regex.case.insensitive")
                .map(Boolean::parseBoolean)
                .orElse(false);
        return property("input.regex")
                .filter(regex -> files.serde().endsWith(".RegexSerDe"))
                .map(regex -> Pattern.compile(regex, Pattern.DOTALL | (anyCase ? Pattern.CASE_INSENSITIVE : 0)));
    }

    public int headerLines() {
        return lineCount("skip.header.line.count");
    }

    int footerLines() {
        return lineCount("skip.footer.line.count");
    }

    private int lineCount(String key) {
        String count = property(key).orElse("0").strip();
        if (!count.matches("[0-9]{1,9}")) {
            throw new HiveFailure(key + " is '" + count + "', which is not a number of lines");
        }
        return Integer.parseInt(count);
    }

    JobConf job() {
        JobConf job = HiveDefaults.newJob();
        job.setClassLoader(classes);
        settings.configuration().forEach(job::set);
        Properties ofTable = properties(table);
        ofTable.stringPropertyNames().forEach(key -> job.set(key, ofTable.getProperty(key)));
        job.set(HiveSetting.DEFAULT_FILE_SYSTEM.key(), "file:///");
        job.set("fs.file.impl", PlainFileSystem.class.getName());
        // The cache would log the user in to Hadoop.
        job.setBoolean("fs.file.impl.disable.cache", true);
        job.setInt("io.file.buffer.size", 1 << 16);
        if (FileKind.TEXTFILE.holds(files)) {
            Compression.configureForText(job);
        }
        return job;
    }

    Properties properties(FileLayout layout) {
        Properties properties = new Properties();
        properties.putAll(layout.serdeProperties());
        properties.putAll(tableProperties);
        properties.setProperty("serialization.lib", layout.serde());
        List<String> names = StoredColumn.names(layout.columns());
        String between = names.stream().anyMatch(name -> name.contains(",")) ? "\0" : ",";
        properties.setProperty("column.name.delimiter", between);
        properties.setProperty("columns", String.join(between, names));
        properties.setProperty(
                "columns.types",
                layout.columns().stream().map(StoredColumn::type).collect(joining(":")));
        properties.setProperty(
                "columns.comments",
                layout.columns().stream()
                        .map(column -> column.comment().orElse("").replace('\0', ' '))
                        .collect(joining("\0")));
        return properties;
    }

    AbstractSerDe tableSerde(JobConf job) throws SerDeException {
        return serde(table.serde(), job, null);
    }

    AbstractSerDe fileSerde(JobConf job) throws SerDeException {
        return serde(files.serde(), job, properties(files));
    }

    private AbstractSerDe serde(String className, JobConf job, @Nullable Properties ofPartition) throws SerDeException {
        AbstractSerDe serde = instance(className, AbstractSerDe.class, job);
        if (serde instanceof AbstractEncodingAwareSerDe) {
            // Hive's own complaint would be the bare name.
            encoding();
        }
        serde.initialize(job, properties(table), ofPartition);
        return serde;
    }

    <T> T instance(String className, Class<T> kind, JobConf job) {
        return ReflectionUtils.newInstance(load(className, kind), job);
    }

    private <T> Class<? extends T> load(String className, Class<T> kind) {
        try {
            return Class.forName(MOVED.getOrDefault(className, className), true, classes)
                    .asSubclass(kind);
        } catch (ClassNotFoundException e) {
            throw new HiveFailure("there is no class " + className + "; name its jar in ADD JAR first");
        } catch (ClassCastException e) {
            throw new HiveFailure(className + " is not a " + kind.getSimpleName());
        }
    }

    static HiveFailure failure(String subject, Throwable cause) {
        if (Compression.lacksNativeZstd(cause)) {
            return new HiveFailure(
                    subject + ": zstd works here for text, ORC, Parquet and Avro, but not for this format");
        }
        if (cause instanceof NoClassDefFoundError) {
            return new HiveFailure(subject + ": the class " + cause.getMessage() + " is missing");
        }
        return cause instanceof HiveFailure known ? known : new HiveFailure(subject, cause);
    }
}
