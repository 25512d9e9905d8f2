package dev.hivetune.hive.format;

import dev.hivetune.hive.HiveFailure;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.apache.hadoop.io.Text;

/** The buffer that Hadoop reads a text file's lines into. It stops at what could only come out as garbage, or not fit. */
final class TextLine extends Text {
    private static final int MOST_BYTES = 32 << 20;

    private final Path file;

    TextLine(Path file) {
        this.file = file;
    }

    @Override
    public void append(byte[] bytes, int start, int length) {
        if (length > MOST_BYTES - getLength()) {
            throw new HiveFailure(file + " has a line of over " + (MOST_BYTES >> 20) + " MB, which is the limit");
        }
        super.append(bytes, start, length);
    }

    /** For a file's first line. What Hive itself writes as UTF-16 has line ends of one byte, and so an even length. */
    void requireText() {
        String start = new String(
                getBytes(), 0, Math.min(Compression.SIGNATURE_BYTES, getLength()), StandardCharsets.ISO_8859_1);
        Compression.requireUnpacked(file, start);
        if (start.startsWith("\u00FF\u00FE") || (start.startsWith("\u00FE\u00FF") && getLength() % 2 == 1)) {
            throw new HiveFailure(
                    file
                            + " is UTF-16, whose line ends Hive cuts in two whatever serialization.encoding says; save it as UTF-8");
        }
        if (start.startsWith("PK\3\4")) {
            throw new HiveFailure(
                    file + " is a zip archive, as an .xlsx workbook is, and not text; unpack it, or save it as CSV");
        }
    }
}
