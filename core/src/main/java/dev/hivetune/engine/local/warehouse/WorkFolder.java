package dev.hivetune.engine.local.warehouse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * The files of the commit in progress. The next catalog is written here first and renamed into place last: that rename
 * is the commit. While the file is still here, the journal's steps are to be taken back.
 */
record WorkFolder(Places places) {
    static final String OUTSIDE_PREFIX = ".hivetune-work-";

    Path path() {
        return places.ownFolder().resolve("work");
    }

    Path nextCatalog() {
        return path().resolve("catalog.json");
    }

    private Path journal() {
        return path().resolve("journal.json");
    }

    void record(Journal journal) throws IOException {
        Path draft = path().resolve("journal.draft");
        Json.write(draft, journal);
        Files.move(draft, journal(), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Takes back a commit that did not finish, and clears away what any commit left. Safe to interrupt and repeat. */
    void settle() throws IOException {
        if (Files.exists(journal())) {
            Journal journal = Json.read(journal(), Journal.class);
            if (Files.exists(nextCatalog())) {
                journal.undo(places.root());
                // Before any staged file goes: without them, a second undo would take old files for new ones.
                Files.delete(nextCatalog());
            }
            for (String folder : journal.workFolders()) {
                if (Folders.name(Path.of(folder)).startsWith(OUTSIDE_PREFIX)) {
                    Folders.delete(Path.of(folder));
                }
            }
            Files.delete(journal());
        }
        Folders.delete(path());
    }
}
