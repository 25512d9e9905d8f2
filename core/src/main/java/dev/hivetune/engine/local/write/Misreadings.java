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
record Misreadings(TableFormat format, DelimitedText text) {
    private static final int SAMPLE_BYTES = 8 << 10;
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?[0-9]{1,9}(\\.[0-9]+)?");
    private static final Pattern PLAIN_DAY = Pattern.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}( [0-9:.]+)?");

    /** Looks only at the file's start. */
    static Optional<String> in(Path file, TableFormat format) throws IOException {
        Optional<DelimitedText> text =
                DelimitedText.of(format).filter(plain -> plain.escape().isEmpty());
        if (text.isEmpty()) {
            return Optional.empty();
        }
        try (InputStream input = Files.newInputStream(file)) {
            byte[] start = input.readNBytes(SAMPLE_BYTES);
            String sample = new String(start, StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
            String wholeLines =
                    start.length < SAMPLE_BYTES ? sample : sample.substring(0, sample.lastIndexOf('\n') + 1);
            // Such a file is compressed, or else the query that reads it names its encoding.
            return wholeLines.contains("\uFFFD")
                    ? Optional.empty()
                    : new Misreadings(format, text.get())
                            .first(wholeLines.lines().toList())
                            .map(found -> file + ":" + found);
        }
    }

    private Optional<String> first(List<String> lines) {
        List<StoredColumn> columns = format.files().columns();
        List<HiveType> types = format.types();
        String delimiter = String.valueOf(text.delimiter());
        if (columns.size() > 1
                && lines.size() > text.headerLines()
                && lines.stream().noneMatch(line -> line.contains(delimiter))) {
            return Optional.of((text.headerLines() + 1) + ": the table's fields end at " + HiveText.string(delimiter)
                    + ", which this line lacks, so Hive reads it as one field");
        }
        Map<HiveType, Function<String, @Nullable Object>> parsers = new HashMap<>();
        for (int line = text.headerLines(); line < lines.size(); line++) {
            String[] fields = lines.get(line).split(Pattern.quote(delimiter), -1);
            for (int i = 0; i < Math.min(fields.length, columns.size()); i++) {
                if (!isUsual(fields[i], types.get(i))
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
    private boolean isUsual(String field, HiveType type) {
        return type.isText()
                || type.isComplex()
                || field.isEmpty()
                || field.equals(text.nullText())
                || field.equalsIgnoreCase("null")
                || (type.isNumeric() ? PLAIN_NUMBER : PLAIN_DAY).matcher(field).matches();
    }
}
