package dev.hivetune.engine.local.warehouse;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.stored.Metastore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The catalog as it lies on disk. */
record CatalogFile(int formatVersion, Metastore metastore) {
    private static final int CURRENT_VERSION = 1;

    /** What every version of the file has in common. */
    private record Header(int formatVersion) {}

    CatalogFile {
        requireNonNull(metastore);
    }

    static Metastore read(Path file) throws IOException {
        if (!Files.exists(file)) {
            return Metastore.EMPTY;
        }
        int version = Json.read(file, Header.class).formatVersion();
        if (version != CURRENT_VERSION) {
            throw new WarehouseException("%s has format version %d, and this hivetune reads only version %d"
                    .formatted(file, version, CURRENT_VERSION));
        }
        return Json.read(file, CatalogFile.class).metastore();
    }

    static void write(Path file, Metastore metastore) throws IOException {
        Json.write(file, new CatalogFile(CURRENT_VERSION, metastore));
    }
}
