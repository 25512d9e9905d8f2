package dev.hivetune.engine.local.write;

import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.engine.local.session.HiveText;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.format.DelimitedText;
import dev.hivetune.hive.format.TableFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hive reads whatever does not fit a column as NULL, and says nothing. This finds the first such place in a text file. */
record Misreadings(TableFormat format, List<String> lines) {
    private static final int SAMPLE_BYTES = 8 << 10;
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?[0-9]{1,9}(\\.[0-9]+)?");
    private static final Pattern PLAIN_DAY = Pattern.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}( [0-9:.]+)?");

    /** Looks only at the file's start. */
    static Optional<String> in(Path file, TableFormat format) throws IOException {
        Optional<DelimitedText> text =
                DelimitedText.of(format).filter(plain -> plain.escape().isEmpty());
        Optional<String> found = Optional.empty();
        if (text.isPresent()) {
            Misreadings sample = new Misreadings(format, firstLines(file));
            found = sample.missingDelimiter(text.get().delimiter()).or(() -> sample.unreadableField(text.get()));
        } else if (format.files().serde().equals(TableFormat.CSV_SERDE)) {
            // Its columns are all strings.
            String separator = format.property("separatorChar")
                    .filter(given -> !given.isEmpty())
                    .orElse(",");
            found = new Misreadings(format, firstLines(file)).missingDelimiter(separator.charAt(0));
        }
        return found.map(place -> file + ":" + place);
    }

    /** None of a file that is not UTF-8: it is compressed, or else the query that reads it names its encoding. */
    private static List<String> firstLines(Path file) throws IOException {
        try (InputStream input = Files.newInputStream(file)) {
            byte[] start = input.readNBytes(SAMPLE_BYTES);
            String sample = new String(start, StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
            String wholeLines =
                    start.length < SAMPLE_BYTES ? sample : sample.substring(0, sample.lastIndexOf('\n') + 1);
            return wholeLines.contains("\uFFFD")
                    ? List.of()
                    : wholeLines.lines().toList();
        }
    }

    private Optional<String> missingDelimiter(char delimiter) {
        boolean missing = format.files().columns().size() > 1
                && lines.size() > format.headerLines()
                && lines.stream().allMatch(line -> line.indexOf(delimiter) < 0);
        return missing
                ? Optional.of((format.headerLines() + 1) + ": the table's fields end at "
                        + HiveText.string(String.valueOf(delimiter))
                        + ", which this line lacks, so Hive reads it as one field")
                : Optional.empty();
    }

    private Optional<String> unreadableField(DelimitedText text) {
        List<StoredColumn> columns = format.files().columns();
        List<HiveType> types = format.types();
        String delimiter = String.valueOf(text.delimiter());
        Map<HiveType, Function<String, @Nullable Object>> parsers = new HashMap<>();
        for (int line = text.headerLines(); line < lines.size(); line++) {
            String[] fields = lines.get(line).split(Pattern.quote(delimiter), -1);
            for (int i = 0; i < Math.min(fields.length, columns.size()); i++) {
                if (!isUsual(fields[i], types.get(i), text)
                        && parsers.computeIfAbsent(types.get(i), type -> DelimitedText.parser(format, type))
                                        .apply(fields[i])
                                == null) {
                    return Optional.of((line + 1) + ": " + HiveText.string(fields[i]) + " is not of type "
                            + types.get(i) + ", so Hive reads " + columns.get(i).name() + " as NULL");
                }
            }
        }
        return Optional.empty();
    }

    /** Spares most loads the start of Hive's SerDe. */
    private static boolean isUsual(String field, HiveType type, DelimitedText text) {
        return type.isText()
                || type.isComplex()
                || field.isEmpty()
                || field.equals(text.nullText())
                || field.equalsIgnoreCase("null")
                || (type.isNumeric() ? PLAIN_NUMBER : PLAIN_DAY).matcher(field).matches();
    }
}
