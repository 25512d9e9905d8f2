package dev.hivetune.engine.local.warehouse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The files of one commit. The next catalog is written here first and renamed into place last: that rename is the commit.
 * While the file is still here, the journal's steps are to be taken back. A folder that cannot be settled is parked
 * under {@code unfinished}, so that other statements can run.
 */
record WorkFolder(Places places, Path path) {
    static final String OUTSIDE_PREFIX = ".hivetune-work-";

    private static final int MOST_CONFLICTS_SHOWN = 10;

    static WorkFolder current(Places places) {
        return new WorkFolder(places, places.ownFolder().resolve("work"));
    }

    static List<WorkFolder> parked(Places places) throws IOException {
        return Folders.children(parking(places)).stream()
                .map(folder -> new WorkFolder(places, folder))
                .toList();
    }

    private static Path parking(Places places) {
        return places.ownFolder().resolve("unfinished");
    }

    Path nextCatalog() {
        return path.resolve("catalog.json");
    }

    /** For a file that is then renamed into place. */
    Path draft() {
        return path.resolve("draft");
    }

    String draftTime() throws IOException {
        return Files.getLastModifiedTime(nextCatalog()).toString();
    }

    private Path journal() {
        return path.resolve("journal.json");
    }

    /** If it exists, the work folders may hold old files, which only their owner may delete. */
    private Path conflictList() {
        return path.resolve("conflicts.txt");
    }

    void record(Journal journal) throws IOException {
        JsonFiles.write(draft(), journal);
        Files.move(draft(), journal(), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Takes back a commit that did not finish, and clears away what any commit left. Safe to interrupt and repeat. */
    void settle(Consumer<String> notices) throws IOException {
        if (!Files.exists(journal())) {
            if (!isParked()) {
                Folders.delete(path);
            }
            return;
        }
        Journal journal = JsonFiles.read(journal(), Journal.class);
        if (Files.exists(nextCatalog()) && !takeBack(journal, notices)) {
            park();
        } else if (Files.exists(conflictList())) {
            // Without a journal, no later run touches what was kept.
            Files.delete(park().journal());
        } else if (deleteOutsideFolders(journal)) {
            Files.delete(journal());
            Folders.delete(path);
        } else {
            park();
        }
    }

    private WorkFolder park() throws IOException {
        WorkFolder parked = new WorkFolder(places, parkingPlace());
        if (!isParked()) {
            Files.createDirectories(parking(places));
            Files.move(path, parked.path(), StandardCopyOption.ATOMIC_MOVE);
        }
        return parked;
    }

    private boolean isParked() {
        return path.startsWith(parking(places));
    }

    /** False if steps remain for a run that may change their folders. */
    private boolean takeBack(Journal journal, Consumer<String> notices) throws IOException {
        Rollback.Outcome outcome = Rollback.of(this, journal);
        if (!outcome.conflicts().isEmpty()) {
            report(outcome.conflicts(), notices);
        }
        if (outcome.halfChanged().isEmpty()) {
            // Before any staged file goes: without them, a second rollback would take old files for new ones.
            Files.delete(nextCatalog());
            return true;
        }
        if (!outcome.deferred().equals(journal.steps())) {
            record(journal.withSteps(outcome.deferred()));
        }
        List<String> areas = journal.workFolders().stream()
                .map(folder -> String.valueOf(Path.of(folder).getParent()))
                .toList();
        Unsettled unsettled = new Unsettled(outcome.halfChanged(), areas);
        places.markUnsettled(unsettled);
        notices.accept(unsettled.message(outcome.halfChanged().get(0)));
        return false;
    }

    private void report(List<String> conflicts, Consumer<String> notices) throws IOException {
        List<String> all =
                new ArrayList<>(Files.exists(conflictList()) ? Files.readAllLines(conflictList()) : List.of());
        conflicts.stream()
                .limit(MOST_CONFLICTS_SHOWN)
                .forEach(conflict ->
                        notices.accept("conflict with changes made since a statement was interrupted: " + conflict));
        notices.accept("the conflicts are listed in "
                + parkingPlace().resolve(conflictList().getFileName())
                + "; delete what was kept once you need none of it");
        all.addAll(conflicts);
        Files.write(conflictList(), all);
    }

    private boolean deleteOutsideFolders(Journal journal) throws IOException {
        boolean all = true;
        for (String name : journal.workFolders()) {
            Path folder = Path.of(name);
            if (Folders.name(folder).startsWith(OUTSIDE_PREFIX) && Folders.exists(folder)) {
                if (places.mayChange(folder)) {
                    Folders.delete(folder);
                } else {
                    all = false;
                }
            }
        }
        return all;
    }

    Path parkingPlace() {
        if (isParked()) {
            return path;
        }
        int number = 1;
        while (Folders.exists(parking(places).resolve(Integer.toString(number)))) {
            number++;
        }
        return parking(places).resolve(Integer.toString(number));
    }
}
