package dev.hivetune.engine.local.scan;

import dev.hivetune.hive.format.DelimitedText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether DuckDB's CSV reader cuts a file into the same fields as Hive. It does if the file is UTF-8 without
 * a byte order mark, and has no carriage return, no escape, no empty line and no very long line.
 */
final class PlainText {

    /** Also the bound on a line's length, well below DuckDB's. */
    private static final int BLOCK_BYTES = 1 << 18;

    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7F * ONES;
    private static final long HIGH_BITS = ~LOW_BITS;
    private static final int BYTE_ORDER_MARK = 0xBFBBEF;
    private static final Pattern COMPRESSED =
            Pattern.compile("(?s).*\\.(gz|bz2|deflate|snappy|lz4|zst|xz|lzma|lzo|lzo_deflate|passthrough)");

    /** A file changed this recently could change again without getting another time. */
    private static final Duration SETTLED = Duration.ofSeconds(2);

    private static final ThreadLocal<ByteBuffer> BLOCKS = ThreadLocal.withInitial(
            () -> ByteBuffer.allocateDirect(BLOCK_BYTES + Long.BYTES).order(ByteOrder.LITTLE_ENDIAN));

    private record Version(Path file, @Nullable Object identity, long size, FileTime changed, DelimitedText format) {}

    private final Map<Version, Boolean> known = new ConcurrentHashMap<>();

    boolean isPlain(Path file, DelimitedText format) throws IOException {
        if (COMPRESSED.matcher(file.toString()).matches()) {
            return false;
        }
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        Version version =
                new Version(file, attributes.fileKey(), attributes.size(), attributes.lastModifiedTime(), format);
        Boolean plain = known.get(version);
        if (plain == null) {
            boolean settled = version.changed().toInstant().plus(SETTLED).isBefore(Instant.now());
            plain = readsAsPlain(file, format);
            if (settled) {
                known.put(version, plain);
            }
        }
        return plain;
    }

    private static boolean readsAsPlain(Path file, DelimitedText format) throws IOException {
        ByteBuffer block = BLOCKS.get();
        try (FileChannel channel = FileChannel.open(file)) {
            long size = channel.size();
            for (long start = 0; start < size; ) {
                int read = channel.read(block.clear().limit(BLOCK_BYTES), start);
                int length = start + read >= size ? read : wholeLines(block, read);
                if (length <= 0) {
                    return false;
                }
                block.clear().putLong(length, 0);
                boolean marked = start == 0 && (block.getInt(0) & 0xFFFFFF) == BYTE_ORDER_MARK;
                if (marked || !hasPlainLines(block, length, format)) {
                    return false;
                }
                start += length;
            }
        }
        return true;
    }

    private static int wholeLines(ByteBuffer block, int length) {
        int end = length;
        while (end > 0 && block.get(end - 1) != '\n') {
            end--;
        }
        return end;
    }

    /** Eight bytes at a time and without a branch, so that it takes a small share of the time that parsing does. */
    private static boolean hasPlainLines(ByteBuffer block, int length, DelimitedText format) {
        long irregular = 0;
        long allBits = 0;
        long afterLineFeed = 0x80;
        for (int offset = 0; offset < length; offset += Long.BYTES) {
            long word = block.getLong(offset);
            long lineFeeds = bytesEqualTo('\n', word);
            irregular |= bytesEqualTo('\r', word) | (lineFeeds & (lineFeeds << 8 | afterLineFeed));
            afterLineFeed = lineFeeds >>> 56;
            allBits |= word;
        }
        return irregular == 0
                && ((allBits & HIGH_BITS) == 0 || isUtf8(block.slice(0, length)))
                && format.escape()
                        .filter(escape -> hasEscapes(block, length, escape, format))
                        .isEmpty();
    }

    /** The high bit of each byte that equals the character. */
    private static long bytesEqualTo(char character, long word) {
        long difference = word ^ (character * ONES);
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }

    private static boolean isUtf8(ByteBuffer bytes) {
        byte[] copy = new byte[bytes.remaining()];
        bytes.get(copy);
        return !StandardCharsets.UTF_8
                .newDecoder()
                .decode(ByteBuffer.wrap(copy), CharBuffer.allocate(copy.length), true)
                .isError();
    }

    /** The backslash of a whole field {@code \N} escapes nothing. */
    private static boolean hasEscapes(ByteBuffer block, int length, char escape, DelimitedText format) {
        boolean marksNull = format.nullText().equals(escape + "N");
        IntPredicate isEdge = offset ->
                offset < 0 || offset >= length || block.get(offset) == '\n' || block.get(offset) == format.delimiter();
        for (int offset = 0; offset < length; offset++) {
            if (block.get(offset) == escape
                    && !(marksNull
                            && block.get(offset + 1) == 'N'
                            && isEdge.test(offset - 1)
                            && isEdge.test(offset + 2))) {
                return true;
            }
        }
        return false;
    }
}
