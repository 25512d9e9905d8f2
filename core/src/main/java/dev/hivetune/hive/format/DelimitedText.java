package dev.hivetune.hive.format;

import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.HiveValues;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.lazy.LazyUtils;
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
                && format.lineCount("skip.footer.line.count") == 0
                && !format.property(TAKES_REST).map(Boolean::parseBoolean).orElse(false)
                && format.property("serialization.encoding").orElse("UTF-8").equalsIgnoreCase("UTF-8")
                && format.property("textinputformat.record.delimiter").isEmpty()
                && format.settings().get("textinputformat.record.delimiter").isEmpty();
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
                        (char) delimiter,
                        nullText,
                        escape.map(mark -> (char) mark.byteValue()),
                        format.lineCount("skip.header.line.count")))
                : Optional.empty();
    }

    private static boolean isOrdinary(int character) {
        return character > 0 && character < 0x80 && character != '\n' && character != '\r';
    }

    /** Hive's reading of one field's text as a type. The function is for one thread. */
    public static Function<String, @Nullable Object> parser(TableFormat format, HiveType type) {
        List<StoredColumn> only = List.of(new StoredColumn("field", type.toString(), Optional.empty()));
        TableFormat single = new TableFormat(
                format.table().withColumns(only),
                format.files().withColumns(only),
                format.tableProperties(),
                format.settings(),
                format.classes());
        try {
            AbstractSerDe serde = single.fileSerde(single.job());
            StructObjectInspector row = (StructObjectInspector) serde.getObjectInspector();
            StructField field = row.getAllStructFieldRefs().get(0);
            return text -> HiveValues.fromHive(
                    type, field.getFieldObjectInspector(), row.getStructFieldData(parse(serde, text), field));
        } catch (SerDeException e) {
            throw new HiveFailure("cannot read a column of type " + type, e);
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
