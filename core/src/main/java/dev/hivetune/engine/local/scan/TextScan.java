package dev.hivetune.engine.local.scan;

import static java.util.stream.Collectors.joining;

import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.format.DelimitedText;
import dev.hivetune.hive.format.TableFormat;
import java.util.List;
import java.util.stream.IntStream;

/** Reads {@link PlainText} with DuckDB's CSV reader. Every field arrives as text, since DuckDB's casts are not Hive's. */
record TextScan(TableFormat format, DelimitedText text, TextFields fields) implements FileScan {
    @Override
    public String call(List<DataFile> files) {
        String columns = IntStream.range(0, format.files().columns().size())
                .mapToObj(index -> "c" + index + ": 'VARCHAR'")
                .collect(joining(", ", "{", "}"));
        return "read_csv(" + FileScan.fileList(files) + ", columns = " + columns + ", delim = chr("
                + (int) text.delimiter()
                + "), nullstr = " + Encoding.string(text.nullText()) + ", skip = " + text.headerLines()
                + ", auto_detect = false, header = false, quote = '', escape = '', new_line = '\\n', null_padding = true,"
                + " strict_mode = false, compression = 'none', hive_partitioning = false)";
    }

    @Override
    public String column(int index) {
        HiveType type = HiveType.parse(format.table().columns().get(index).type());
        return index < format.files().columns().size()
                ? fields.read("c" + index, type, format)
                : Encoding.literal(type, null);
    }
}
