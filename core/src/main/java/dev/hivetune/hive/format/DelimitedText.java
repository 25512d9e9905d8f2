package dev.hivetune.hive.format;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.HiveValues;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.lazy.LazyUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** A format whose lines can be cut into fields without Hive's help, as long as they hold no escapes. */
public record DelimitedText(char delimiter, String nullText, Optional<Character> escape, int headerLines) {
    private static final String TAKES_REST = "serialization.last.column.takes.rest";

    public static Optional<DelimitedText> of(TableFormat format) {
        boolean simple = FileKind.TEXTFILE.holds(format.files())
                && format.files().serde().equals(FileKind.TEXTFILE.serde())
                && format.footerLines() == 0
                && !format.property(TAKES_REST).map(Boolean::parseBoolean).orElse(false)
                && format.property("serialization.encoding").orElse("UTF-8").equalsIgnoreCase("UTF-8")
                && format.property(HiveSetting.RECORD_DELIMITER.key()).isEmpty()
                && format.settings().get(HiveSetting.RECORD_DELIMITER).isEmpty();
        if (!simple) {
            return Optional.empty();
        }
        byte delimiter = LazyUtils.getByte(
                format.property("field.delim")
                        .or(() -> format.property("serialization.format"))
                        .orElse(""),
                (byte) 1);
        Optional<Byte> escape = format.property("escape.delim").map(text -> LazyUtils.getByte(text, (byte) '\\'));
        String nullText = format.property("serialization.null.format").orElse("\\N");
        boolean ordinary = isOrdinary(delimiter)
                && escape.stream().allMatch(mark -> isOrdinary(mark) && mark != delimiter)
                && nullText.chars().allMatch(character -> character != delimiter && isOrdinary(character));
        return ordinary
                ? Optional.of(new DelimitedText(
                        (char) delimiter, nullText, escape.map(mark -> (char) mark.byteValue()), format.headerLines()))
                : Optional.empty();
    }

    /** Empty unless each line is just its fields' text in UTF-8, with no separator that a number could hold. */
    public static Optional<DelimitedText> forWriting(TableFormat format) {
        boolean usual = format.table().outputFormat().equals(FileKind.TEXTFILE.outputFormat())
                && separators(format)
                        .allMatch(mark -> isOrdinary(mark) && mark != '-' && !Character.isLetterOrDigit(mark))
                && Stream.of(
                                "hive.serialization.extend.nesting.levels",
                                "hive.serialization.extend.additional.nesting.levels",
                                "serialization.decode.binary.as.base64")
                        .allMatch(key -> format.property(key).isEmpty());
        return usual ? of(format) : Optional.empty();
    }

    /** A regular expression that finds every character that the SerDe escapes, and some more. */
    public static String mayNeedEscape(TableFormat format) {
        return separators(format).mapToObj("\\x%02x"::formatted).collect(joining("", "[\\x00-\\x1f\\\\", "]"));
    }

    private static IntStream separators(TableFormat format) {
        return Stream.of("field.delim", "serialization.format", "collection.delim", "mapkey.delim", "escape.delim")
                .flatMap(key -> format.property(key).stream())
                .mapToInt(text -> LazyUtils.getByte(text, (byte) 1));
    }

    private static boolean isOrdinary(int character) {
        return character > 0 && character < 0x80 && character != '\n' && character != '\r';
    }

    /** Hive's reading of one field's text as a type. The function is for one thread. */
    public static Function<String, @Nullable Object> parser(TableFormat format, HiveType type) {
        try {
            AbstractSerDe serde = serdeOfOneField(format, type);
            StructObjectInspector row = (StructObjectInspector) serde.getObjectInspector();
            StructField field = row.getAllStructFieldRefs().get(0);
            return text -> HiveValues.fromHive(
                    type, field.getFieldObjectInspector(), row.getStructFieldData(parse(serde, text), field));
        } catch (SerDeException e) {
            throw new HiveFailure("cannot read a column of type " + type, e);
        }
    }

    /** Hive's text for one field. The function is for one thread. */
    public static Function<Object, String> printer(TableFormat format, HiveType type) {
        AbstractSerDe serde = serdeOfOneField(format, type);
        HiveType row = HiveType.struct(List.of("field"), List.of(type));
        ObjectInspector inspector = HiveValues.inspector(row);
        return value -> {
            try {
                Text text = (Text) serde.serialize(HiveValues.toHive(row, List.of(value)), inspector);
                return new String(text.getBytes(), 0, text.getLength(), StandardCharsets.UTF_8);
            } catch (SerDeException e) {
                throw new HiveFailure("cannot write a column of type " + type, e);
            }
        };
    }

    private static AbstractSerDe serdeOfOneField(TableFormat format, HiveType type) {
        List<StoredColumn> only = List.of(new StoredColumn("field", type.toString(), Optional.empty()));
        TableFormat single =
                format.with(format.table().withColumns(only), format.files().withColumns(only));
        try {
            return single.fileSerde(single.job());
        } catch (SerDeException e) {
            throw new HiveFailure("a text file cannot hold a column of type " + type, e);
        }
    }

    private static Object parse(AbstractSerDe serde, String text) {
        try {
            return serde.deserialize(new Text(text.getBytes(StandardCharsets.UTF_8)));
        } catch (SerDeException e) {
            throw new HiveFailure("cannot read the field " + text, e);
        }
    }
}
