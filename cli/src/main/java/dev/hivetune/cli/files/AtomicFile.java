package dev.hivetune.cli.files;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;

/** Replaces a file so that a reader, or a crash, finds either all of the old content or all of the new. */
public final class AtomicFile {
    private AtomicFile() {}

    /** For output. What is not yet a file, or is a pipe or a device, has no content to lose. */
    public static void write(Path file, byte[] content) throws IOException {
        if (Files.isRegularFile(file)) {
            replace(file, content);
        } else {
            Files.write(file, content);
        }
    }

    /** Keeps the file's permissions, owner and group. A symbolic link stays one: its target is replaced. */
    static void replace(Path file, byte[] content) throws IOException {
        Path target = file.toRealPath();
        if (!Files.isWritable(target)) {
            throw new AccessDeniedException(target.toString());
        }
        Path staged = Files.createTempFile(target.getParent(), ".hivetune-", ".tmp");
        try {
            Files.write(staged, content, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            copyAccess(target, staged);
            Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(staged);
        }
    }

    private static void copyAccess(Path from, Path to) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
        if (view == null) {
            return;
        }
        PosixFileAttributes old = Files.readAttributes(from, PosixFileAttributes.class);
        try {
            view.setGroup(old.group());
            view.setOwner(old.owner());
        } catch (FileSystemException notRoot) {
            // Only root may give a file away. As with an editor's save, it then belongs to whoever wrote it.
        }
        view.setPermissions(old.permissions());
    }
}
