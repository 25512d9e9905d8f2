package dev.hivetune.engine.local.warehouse;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.stored.Metastore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;

/**
 * The catalog as it lies on disk. Between sessions it is one file. Writing a large one anew for each statement would take
 * time quadratic in a script's length, so a commit then adds a numbered change beside it, and the changes are folded in
 * once they outweigh it.
 */
final class CatalogFiles {
    private static final int CURRENT_VERSION = 1;
    private static final long SMALL_BYTES = 64 << 10;

    /** About what one more file costs. */
    private static final long BLOCK_BYTES = 4 << 10;

    private record Whole(int formatVersion, Metastore metastore) {
        Whole {
            requireNonNull(metastore);
        }
    }

    /** What every version of the file has in common. */
    private record Header(int formatVersion) {}

    private final Path whole;
    private final Path changes;
    private Metastore metastore = Metastore.EMPTY;
    private int changeCount;
    private long changeBytes;

    private CatalogFiles(Path folder) {
        this.whole = folder.resolve("catalog.json");
        this.changes = folder.resolve("changes");
    }

    static CatalogFiles read(Path folder) throws IOException {
        CatalogFiles files = new CatalogFiles(folder);
        files.read();
        return files;
    }

    private void read() throws IOException {
        if (Files.exists(whole)) {
            int version = JsonFiles.read(whole, Header.class).formatVersion();
            if (version != CURRENT_VERSION) {
                throw new WarehouseException("%s has format version %d, and this hivetune reads only version %d"
                        .formatted(whole, version, CURRENT_VERSION));
            }
            metastore = JsonFiles.read(whole, Whole.class).metastore();
        }
        for (Path change : Folders.visibleChildren(changes)) {
            metastore = JsonFiles.read(change, CatalogChange.class).appliedTo(metastore);
            changeBytes += BLOCK_BYTES + Files.size(change);
            changeCount = numberOf(change);
        }
    }

    Metastore metastore() {
        return metastore;
    }

    /** Writes what {@link #publish} will put in place. */
    void draft(Path draft, Metastore next) throws IOException {
        JsonFiles.write(
                draft, takesChanges() ? CatalogChange.between(metastore, next) : new Whole(CURRENT_VERSION, next));
    }

    /** One rename, which is the commit. */
    void publish(Path draft, Metastore next) throws IOException {
        if (takesChanges()) {
            long bytes = Files.size(draft);
            Files.createDirectories(changes);
            Files.move(
                    draft,
                    changes.resolve(String.format(Locale.ROOT, "%09d.json", changeCount + 1)),
                    StandardCopyOption.ATOMIC_MOVE);
            changeCount++;
            changeBytes += BLOCK_BYTES + bytes;
        } else {
            Files.move(draft, whole, StandardCopyOption.ATOMIC_MOVE);
        }
        metastore = next;
    }

    void foldIfDue() throws IOException {
        if (changeCount > 0 && changeBytes > wholeBytes()) {
            fold();
        }
    }

    /** The changes go oldest first, so that those which a crash leaves behind end in the same catalog again. */
    void fold() throws IOException {
        if (changeCount == 0) {
            return;
        }
        Path draft = whole.resolveSibling("catalog.draft");
        try {
            JsonFiles.write(draft, new Whole(CURRENT_VERSION, metastore));
        } catch (IOException noRoom) {
            // The changes stand as they are, and a full disk must not keep a DROP from freeing space.
            Files.deleteIfExists(draft);
            return;
        }
        Files.move(draft, whole, StandardCopyOption.ATOMIC_MOVE);
        Folders.delete(changes);
        changeCount = 0;
        changeBytes = 0;
    }

    private boolean takesChanges() throws IOException {
        return changeCount > 0 || wholeBytes() > SMALL_BYTES;
    }

    private long wholeBytes() throws IOException {
        return Files.exists(whole) ? Files.size(whole) : 0;
    }

    private static int numberOf(Path change) {
        try {
            return Integer.parseInt(Folders.name(change).replace(".json", ""));
        } catch (NumberFormatException e) {
            throw JsonFiles.damaged(change, e);
        }
    }
}
