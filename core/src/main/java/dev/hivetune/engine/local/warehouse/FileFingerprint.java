package dev.hivetune.engine.local.warehouse;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.Checksum;

/**
 * Tells what a commit put in place from whatever lies there later. A rename changes none of it. The time is needed too,
 * since another run of the same job writes the same bytes.
 *
 * @param checksum of a file's content, or of the names and sizes of a folder's files
 * @param modified of a folder, the latest of its files'
 */
record FileFingerprint(long size, long checksum, String modified) {
    static FileFingerprint of(Path path) throws IOException {
        List<Path> entries;
        try (Stream<Path> all = Files.walk(path)) {
            entries = all.sorted().toList();
        }
        Checksum checksum = new CRC32C();
        long size = 0;
        Instant modified = Instant.EPOCH;
        for (Path entry : entries) {
            BasicFileAttributes file =
                    Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if (!file.isDirectory()) {
                size += file.size();
                checksum.update((path.relativize(entry) + "/" + file.size()).getBytes(StandardCharsets.UTF_8));
                Instant time = file.lastModifiedTime().toInstant();
                modified = time.isAfter(modified) ? time : modified;
            }
        }
        if (Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
            try (InputStream content = new CheckedInputStream(Files.newInputStream(path), checksum)) {
                content.transferTo(OutputStream.nullOutputStream());
            }
        }
        return new FileFingerprint(size, checksum.getValue(), modified.toString());
    }

    /** For files that were copied, which gave them other times. */
    boolean hasContentOf(FileFingerprint other) {
        return size == other.size && checksum == other.checksum;
    }
}
