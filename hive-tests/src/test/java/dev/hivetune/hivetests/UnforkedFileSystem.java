package dev.hivetune.hivetests;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The servers' local file system. Without its native library, Hadoop's own starts chmod or readlink for every file that
 * it makes: some 70 processes for one tiny query.
 */
public final class UnforkedFileSystem extends LocalFileSystem {
    public UnforkedFileSystem() {
        super(new Raw());
    }

    /** As on HDFS and in Hive's own local file system. Hive 2's INSERT INTO counts on it to find a free name. */
    @Override
    public boolean rename(Path from, Path to) throws IOException {
        return !pathToFile(to).isFile() && super.rename(from, to);
    }

    /** Tez copies Hive's jar, of up to 80 MB, for each container. Local tasks have its classes already. */
    @Override
    public FSDataInputStream open(Path file, int bufferSize) throws IOException {
        return file.toString().contains("/.hiveJars/")
                ? getRawFileSystem().open(new Path("/dev/null"), bufferSize)
                : super.open(file, bufferSize);
    }

    /** The same for Hadoop's other interface to files, which Tez uses. */
    public static final class ForFileContext extends DelegateToFileSystem {
        public ForFileContext(URI uri, Configuration settings) throws IOException, URISyntaxException {
            super(uri, new Raw(), settings, "file", false);
        }

        @Override
        public int getUriDefaultPort() {
            return -1;
        }

        @Override
        public boolean isValidName(String path) {
            return true;
        }
    }

    private static final class Raw extends RawLocalFileSystem {
        @Override
        public void setPermission(Path path, FsPermission permission) throws IOException {
            Files.setAttribute(pathToFile(path).toPath(), "unix:mode", (int) permission.toShort());
        }

        @Override
        public FileStatus getFileLinkStatus(Path path) throws IOException {
            return Files.isSymbolicLink(pathToFile(path).toPath())
                    ? super.getFileLinkStatus(path)
                    : getFileStatus(path);
        }
    }
}
