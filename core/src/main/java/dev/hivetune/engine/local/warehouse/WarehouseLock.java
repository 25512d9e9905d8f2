package dev.hivetune.engine.local.warehouse;

import dev.hivetune.engine.Engine;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** Keeps a warehouse to one session at a time. The operating system lets go of it however the process ends. */
final class WarehouseLock implements AutoCloseable {
    private static final long POLL_MILLISECONDS = 100;

    /** Closing any channel to a file drops the process's lock on it, so a second session here must not open one. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private WarehouseLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    static WarehouseLock acquire(Path folder, Warehouse.Waiting waiting) throws IOException {
        Path file = folder.toRealPath().resolve("lock");
        if (!HELD.add(file)) {
            throw new WarehouseException(
                    "another engine in this process has " + folder.getParent() + " open; close it first");
        }
        FileChannel channel = null;
        try {
            channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                waiting.notices()
                        .accept("another hivetune process is using " + folder.getParent() + "; waiting for it to end");
                await(channel, waiting.cancelled());
            }
            return new WarehouseLock(file, channel);
        } catch (IOException | RuntimeException e) {
            if (channel != null) {
                channel.close();
            }
            HELD.remove(file);
            throw e;
        }
    }

    private static void await(FileChannel channel, BooleanSupplier cancelled) throws IOException {
        while (channel.tryLock() == null) {
            if (cancelled.getAsBoolean()) {
                throw new WarehouseException(Engine.CANCELLED);
            }
            try {
                Thread.sleep(POLL_MILLISECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new WarehouseException(Engine.CANCELLED, e);
            }
        }
    }

    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            HELD.remove(file);
        }
    }
}
