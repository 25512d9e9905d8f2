package dev.hivetune.engine.local.warehouse;

import dev.hivetune.catalog.stored.Metastore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A warehouse folder, as one session sees it. It is created by the first statement that writes, so a script that only
 * asks leaves nothing behind, and locked from its first use until {@link #close}.
 */
public final class Warehouse implements AutoCloseable {
    /** What to do while another process holds the lock. */
    public record Waiting(Consumer<String> notices, BooleanSupplier cancelled) {}

    private final Places places;
    private final Waiting waiting;
    private @Nullable WarehouseLock lock;
    private @Nullable Path standIn;
    private Metastore metastore = Metastore.EMPTY;

    public Warehouse(Path root, List<Path> writable, Waiting waiting) {
        this.places = new Places(root, writable);
        this.waiting = waiting;
    }

    public Places places() {
        return places;
    }

    /**
     * A folder that only this user can enter, and that is gone after the session. In the warehouse it has room where the
     * data has, and the next session clears it after a crash; without one it is among the system's temporary files.
     */
    public Path privateFolder() throws IOException {
        if (lock != null) {
            return places.path(Places.SESSION);
        }
        if (standIn == null) {
            standIn = Files.createTempDirectory("hivetune-");
        }
        return standIn;
    }

    public Metastore metastore() {
        return metastore;
    }

    /** Call before each statement, and before looking at the {@link #metastore} for it. */
    public void attach(boolean writes) throws IOException {
        if (lock != null) {
            new WorkFolder(places).settle();
            return;
        }
        if (Files.isRegularFile(places.root())) {
            throw new WarehouseException("the warehouse " + places.root() + " is a file, not a folder");
        }
        if (!writes && !Files.exists(places.ownFolder())) {
            return;
        }
        Files.createDirectories(places.ownFolder());
        WarehouseLock acquired = WarehouseLock.acquire(places.ownFolder(), waiting);
        try {
            WorkFolder work = new WorkFolder(places);
            // First, so that another version's journal is never read as ours.
            metastore = CatalogFile.read(work.catalog());
            work.settle();
            Folders.delete(places.path(Places.SESSION));
            Folders.createPrivate(places.path(Places.SESSION));
        } catch (IOException | RuntimeException e) {
            acquired.close();
            throw e;
        }
        lock = acquired;
    }

    public Commit begin() throws IOException {
        if (lock == null) {
            throw new IllegalStateException("the warehouse is not attached for writing");
        }
        return new Commit(places, next -> metastore = next);
    }

    @Override
    public void close() throws IOException {
        WarehouseLock held = lock;
        lock = null;
        try (held) {
            if (held != null) {
                Folders.delete(places.path(Places.SESSION));
            }
            if (standIn != null) {
                Folders.delete(standIn);
            }
        }
    }
}
