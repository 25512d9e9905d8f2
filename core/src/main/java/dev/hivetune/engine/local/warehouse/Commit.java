package dev.hivetune.engine.local.warehouse;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.stored.Location;
import dev.hivetune.catalog.stored.Metastore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * One statement's changes to files and catalog. The methods only plan: nothing that a reader sees changes before
 * {@link #finish}, and then all of it does or none.
 */
public final class Commit implements AutoCloseable {
    private final Places places;
    private final WorkFolder work;
    private final TopFolders tops;
    private final CatalogFiles catalog;
    private final Consumer<String> notices;
    private final Path root;

    /** A rename cannot leave its file system, so paths outside the warehouse get work folders near them. */
    private final Map<Path, Path> outsideFolders = new LinkedHashMap<>();

    private final List<Journal.Step> steps = new ArrayList<>();
    private final List<String> emptied = new ArrayList<>();
    private final PlannedTree tree = new PlannedTree();

    private int names;
    private boolean finished;

    Commit(Places places, TopFolders tops, CatalogFiles catalog, Consumer<String> notices) throws IOException {
        this.places = places;
        this.work = WorkFolder.current(places);
        this.tops = tops;
        this.notices = notices;
        this.catalog = catalog;
        this.root = Places.real(places.root());
        Files.createDirectory(work.path());
    }

    /** A new, empty folder in which to write files that are bound for {@code destination}. */
    public Path stage(Location destination) throws IOException {
        return Files.createDirectory(spareName(real(destination)));
    }

    public void requireChangeable(Location folder) throws IOException {
        places.requireArea(real(folder));
    }

    /** Puts a staged file into a folder, under a name of its own if its name is taken there. */
    public void add(Path staged, Location folder) throws IOException {
        Path target = changeable(folder);
        Folders.sync(staged);
        makeFolder(target);
        place(Places.real(staged), tree.freeName(target, Folders.name(staged)));
    }

    /** Makes a table's or partition's folder. One that must not be changed is left to its owner. */
    public void create(Location folder) throws IOException {
        Path path = real(folder);
        if (!Files.exists(path) && places.areaOf(path).isPresent()) {
            makeFolder(path);
        }
    }

    /** Empties a folder, but for hidden files. A checksum file goes with the file that it is about. */
    public void clear(Location folder) throws IOException {
        Path path = changeable(folder);
        emptied.add(journalName(path));
        for (Path child : Folders.children(path)) {
            if (!Folders.isHidden(child) || Folders.name(child).matches("\\..+\\.crc")) {
                discard(child);
            }
        }
        makeFolder(path);
    }

    /** Of a symbolic link, only the link. */
    public void remove(Location location) throws IOException {
        Path entry = entry(location);
        if (!Folders.exists(entry)) {
            return;
        }
        if (places.requireArea(entry).equals(entry)) {
            clear(location);
        } else {
            discard(entry);
        }
    }

    /** Removes the folders between some locations and {@code top} that hold nothing else. */
    public void removeEmptyParents(List<Location> locations, Location top) throws IOException {
        Path end = real(top);
        // Deepest first, so that each is listed once.
        TreeSet<Path> folders =
                new TreeSet<>(Comparator.comparingInt(Path::getNameCount).thenComparing(Comparator.naturalOrder()));
        for (Location location : locations) {
            Optional.ofNullable(entry(location).getParent()).ifPresent(folders::add);
        }
        for (Path folder = folders.pollLast(); folder != null; folder = folders.pollLast()) {
            if (folder.startsWith(end) && !folder.equals(end) && tree.isEmptyFolder(folder)) {
                discard(folder);
                folders.add(requireNonNull(folder.getParent()));
            }
        }
    }

    /** Inside the warehouse only. */
    public void removeIfEmpty(Location folder) throws IOException {
        Path path = entry(folder);
        if (path.startsWith(root) && !path.equals(root) && tree.isEmptyFolder(path)) {
            discard(path);
        }
    }

    public void move(Location from, Location to) throws IOException {
        Path origin = entry(from);
        Path target = entry(to);
        places.requireArea(origin);
        places.requireArea(target);
        if (tree.has(target)) {
            throw new WarehouseException("cannot move " + from + " to " + to + ", which exists");
        }
        if (Folders.exists(origin)) {
            makeFolder(requireNonNull(target.getParent()));
            place(origin, target);
        }
    }

    public void finish(Metastore next) throws IOException {
        for (Journal.Step step : prepare(next)) {
            step.apply(root);
        }
        catalog.publish(work.nextCatalog(), next);
        finished = true;
    }

    /** Does all that needs free space, and returns the steps that remain. */
    List<Journal.Step> prepare(Metastore next) throws IOException {
        tops.save(work.draft());
        catalog.draft(work.nextCatalog(), next);
        if (!steps.isEmpty()) {
            record(steps, Optional.of(work.draftTime()));
        }
        return steps;
    }

    @Override
    public void close() throws IOException {
        try {
            work.settle(notices);
        } catch (IOException e) {
            if (finished) {
                throw new WarehouseException(
                        "the statement took effect, but what it replaced could not be deleted: " + e.getMessage(), e);
            }
            throw e;
        }
    }

    private Path real(Location location) throws IOException {
        return Places.real(places.path(location));
    }

    private Path changeable(Location folder) throws IOException {
        Path path = real(folder);
        places.requireArea(path);
        return path;
    }

    /** Follows every link but the last. */
    private Path entry(Location location) throws IOException {
        Path path = places.path(location);
        Path parent = path.getParent();
        return parent == null || !Files.isSymbolicLink(path)
                ? Places.real(path)
                : Places.real(parent).resolve(path.getFileName());
    }

    private void discard(Path entry) throws IOException {
        if (!tree.isVacated(entry)) {
            rename(entry, spareName(entry), Optional.empty());
        }
    }

    private void place(Path from, Path to) throws IOException {
        rename(from, to, Optional.of(FileFingerprint.of(from)));
    }

    private void rename(Path from, Path to, Optional<FileFingerprint> placed) {
        steps.add(new Journal.Step(Optional.of(journalName(from)), journalName(to), placed));
        tree.vacate(from);
        tree.fill(to);
    }

    private void makeFolder(Path folder) throws IOException {
        if (!tree.has(folder)) {
            makeFolder(requireNonNull(folder.getParent()));
            steps.add(new Journal.Step(Optional.empty(), journalName(folder), Optional.empty()));
            tree.fill(folder);
        } else if (Files.isRegularFile(folder)) {
            throw new WarehouseException(folder + " is a file, not a folder");
        }
    }

    /** An unused name that {@code near} can be renamed to and from. */
    private Path spareName(Path near) throws IOException {
        Path area = places.requireArea(near);
        Path home = area.equals(root) ? root : Places.topWithinReach(near, area);
        Path folder = home.equals(root) ? Places.real(work.path()) : outsideFolders.get(home);
        if (folder == null) {
            folder = home.resolve(WorkFolder.OUTSIDE_PREFIX + UUID.randomUUID());
            outsideFolders.put(home, folder);
            record(List.of(), Optional.empty());
            Files.createDirectories(folder);
        }
        return folder.resolve(Integer.toString(names++));
    }

    private void record(List<Journal.Step> planned, Optional<String> draftTime) throws IOException {
        work.record(new Journal(
                outsideFolders.values().stream().map(Path::toString).toList(), planned, emptied, draftTime));
    }

    private String journalName(Path path) {
        return (path.startsWith(root) ? root.relativize(path) : path).toString();
    }
}
