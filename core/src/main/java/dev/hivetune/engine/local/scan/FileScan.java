package dev.hivetune.engine.local.scan;

import static java.util.stream.Collectors.joining;

import dev.hivetune.engine.local.duck.Encoding;
import java.io.File;
import java.nio.file.Path;
import java.util.List;

/** Files that one call of a DuckDB table function reads. */
interface FileScan {
    /** The call. Its column {@code file_index} counts through the files from 0. */
    String call(List<DataFile> files);

    /** SQL over the call's columns, for the stored form of the table's column at an index. */
    String column(int index);

    /** As a list for DuckDB's readers, which take each name for a pattern. */
    static String fileList(List<DataFile> files) {
        return files.stream().map(file -> fileName(file.path())).collect(joining(", ", "[", "]"));
    }

    static String fileName(Path file) {
        return Encoding.string(file.toString().replaceAll("[\\[*?]", "[$0]"));
    }

    /** DuckDB takes a backslash in a pattern for a separator, and spells names in UTF-8 whatever the system does. */
    static boolean canBeNamed(Path file) {
        String name = file.toString();
        return (File.separatorChar == '\\' || name.indexOf('\\') < 0)
                && ("UTF-8".equals(System.getProperty("sun.jnu.encoding"))
                        || name.chars().allMatch(character -> character < 0x80));
    }
}
