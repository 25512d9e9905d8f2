package dev.hivetune.engine.local.warehouse;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lists and deletes files by Hive's rules. */
public final class Folders {
    private Folders() {}

    /** In order of name. A folder that does not exist is empty, as it is to Hive. */
    public static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    /** Without the folders above it. */
    public static String name(Path path) {
        return String.valueOf(path.getFileName());
    }

    /** Such as {@code _SUCCESS}, which holds no rows. */
    public static boolean isHidden(Path path) {
        String name = name(path);
        return name.startsWith(".") || name.startsWith("_");
    }

    public static List<Path> visibleChildren(Path folder) throws IOException {
        return children(folder).stream().filter(child -> !isHidden(child)).toList();
    }

    /** The files that hold a table's or partition's rows. Hive on Tez reads subfolders too. */
    public static List<Path> dataFiles(Path location) throws IOException {
        if (Files.isRegularFile(location)) {
            return List.of(location);
        }
        List<Path> files = new ArrayList<>();
        for (Path child : visibleChildren(location)) {
            if (Files.isDirectory(child) && location.toRealPath().startsWith(child.toRealPath())) {
                throw new WarehouseException(child + " is a link to a folder that holds it");
            }
            if (!Files.isDirectory(child) && !Files.isRegularFile(child)) {
                throw new WarehouseException(child + " is neither a file nor a folder");
            }
            files.addAll(dataFiles(child));
        }
        return files;
    }

    /** Follows no link. */
    public static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path child : children(path)) {
                delete(child);
            }
        }
        Files.deleteIfExists(path);
    }

    static void createPrivate(Path folder) throws IOException {
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createDirectory(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } else {
            Files.createDirectory(folder);
        }
    }

    static boolean exists(Path path) {
        return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
    }

    /** Waits until a file's content is on the disk, where a full one shows at the latest. */
    static void sync(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }
}
