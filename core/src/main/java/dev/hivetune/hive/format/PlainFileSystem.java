package dev.hivetune.hive.format;

import java.nio.file.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** Hadoop's local file system without its checksum files, and without the {@code chmod} process for each new file. */
public final class PlainFileSystem extends RawLocalFileSystem {
    @Override
    public void setPermission(org.apache.hadoop.fs.Path path, FsPermission permission) {}

    static org.apache.hadoop.fs.Path path(Path file) {
        return new org.apache.hadoop.fs.Path("file", null, file.toAbsolutePath().toString());
    }
}
