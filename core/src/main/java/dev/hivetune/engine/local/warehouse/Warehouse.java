package dev.hivetune.engine.local.warehouse;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.stored.Metastore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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
    private final TopFolders tops;
    private final Waiting waiting;
    private @Nullable WarehouseLock lock;
    private @Nullable Path standIn;
    private @Nullable CatalogFiles catalog;

    public Warehouse(Path root, List<Path> writable, Waiting waiting) {
        this.places = new Places(root, writable);
        this.tops = new TopFolders(places);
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

    /** {@code defaultFileSystem} is the URL that a path without one stands for, if the session knows it. */
    public ClusterLayout layout(Optional<String> defaultFileSystem) {
        return new ClusterLayout(places, tops, metastore(), defaultFileSystem, waiting.notices());
    }

    public Metastore metastore() {
        return catalog == null ? Metastore.EMPTY : catalog.metastore();
    }

    /** Call before each statement, and before looking at the {@link #metastore} for it. It creates nothing. */
    public void attach() throws IOException {
        tops.dropUnsaved();
        if (lock != null) {
            WorkFolder.current(places).settle(waiting.notices());
        } else if (Files.isRegularFile(places.root())) {
            throw new WarehouseException("the warehouse " + places.root() + " is a file, not a folder");
        } else if (Files.exists(places.ownFolder())) {
            open();
        }
    }

    /** Creates the warehouse if there is none, which changes the {@link #metastore} if another process was quicker. */
    public Commit begin() throws IOException {
        if (lock == null) {
            open();
        }
        CatalogFiles files = requireNonNull(catalog);
        files.foldIfDue();
        return new Commit(places, tops, files, waiting.notices());
    }

    private void open() throws IOException {
        Files.createDirectories(places.ownFolder());
        WarehouseLock acquired = WarehouseLock.acquire(places.ownFolder(), waiting);
        try {
            // First, so that another version's journal is never read as ours.
            catalog = CatalogFiles.read(places.ownFolder());
            for (WorkFolder parked : WorkFolder.parked(places)) {
                parked.settle(waiting.notices());
            }
            WorkFolder.current(places).settle(waiting.notices());
            Folders.delete(places.path(Places.SESSION));
            Folders.createPrivate(places.path(Places.SESSION));
            migrate(catalog);
        } catch (IOException | RuntimeException e) {
            acquired.close();
            throw e;
        }
        lock = acquired;
    }

    private void migrate(CatalogFiles files) throws IOException {
        CredentialsMigration migration = new CredentialsMigration(places, files.metastore());
        if (!migration.migrated().equals(files.metastore())) {
            try (Commit commit = new Commit(places, tops, files, waiting.notices())) {
                migration.commit(commit);
            }
        }
    }

    @Override
    public void close() throws IOException {
        WarehouseLock held = lock;
        lock = null;
        try (held) {
            if (held != null) {
                Folders.delete(places.path(Places.SESSION));
                requireNonNull(catalog).fold();
            }
            if (standIn != null) {
                Folders.delete(standIn);
            }
        }
    }
}
