package dev.hivetune.engine.local.warehouse;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.stored.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns locations into real paths, and decides which of those may be changed. */
public final class Places {
    static final String OWN_FOLDER = ".metastore";

    /** Holds temporary tables, and is emptied when a session starts or ends. */
    public static final Location SESSION = Location.WAREHOUSE.child(OWN_FOLDER).child("session");

    private static final Pattern URL = Pattern.compile("(?s)([a-zA-Z][a-zA-Z0-9+.-]*):(?://([^/]*))?(/.*)?");

    private final Path root;
    private final List<Path> writable;
    private final List<Unsettled> unsettled = new ArrayList<>();

    Places(Path root, List<Path> writable) {
        this.root = root.toAbsolutePath();
        this.writable = writable.stream().map(Path::toAbsolutePath).toList();
    }

    /** A path as a script writes it, after LOCAL or not. Empty if it is on the cluster. */
    public static Optional<Location> local(String written, boolean local) {
        if (written.isBlank()) {
            throw new WarehouseException("the path is empty");
        }
        Matcher url = URL.matcher(written);
        if (!url.matches()) {
            String path = written.startsWith("/") ? written : System.getProperty("user.dir") + "/" + written;
            return local ? Optional.of(localAt(path, written)) : Optional.empty();
        }
        String scheme = url.group(1).toLowerCase(Locale.ROOT);
        if (scheme.equals("file")) {
            String host = Objects.requireNonNullElse(url.group(2), "");
            if (!host.isEmpty() && !host.equals("localhost")) {
                throw new WarehouseException(written + " names a host; a local path starts with file:///");
            }
            return Optional.of(localAt(Objects.requireNonNullElse(url.group(3), "/"), written));
        }
        if (local) {
            throw new WarehouseException("a LOCAL path cannot start with " + scheme + ":");
        }
        return Optional.empty();
    }

    private static Location localAt(String path, String written) {
        return new Location(true, "/" + String.join("/", names(path, written)));
    }

    public static boolean hasScheme(String written) {
        return URL.matcher(written).matches();
    }

    /** Hadoop takes {@code ..} out of a path by its text, before it looks at any folder. */
    static List<String> names(String path, String written) {
        Deque<String> names = new ArrayDeque<>();
        for (String name : path.split("/", -1)) {
            if (name.equals("..")) {
                if (names.pollLast() == null) {
                    throw new WarehouseException(written + " leads out of its file system");
                }
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.addLast(name);
            }
        }
        return List.copyOf(names);
    }

    /** For reading, which is allowed anywhere. */
    public Path path(Location location) {
        return location.local()
                ? Path.of(location.path())
                : root.resolve(location.path().substring(1));
    }

    /** Half of a statement's changes would read as a wrong answer. */
    public void requireSettled(Path path) throws IOException {
        for (Unsettled left : unsettled) {
            if (left.touches(real(path))) {
                throw new WarehouseException(left.message(path));
            }
        }
    }

    void markUnsettled(Unsettled left) {
        unsettled.add(left);
    }

    Path root() {
        return root;
    }

    Path ownFolder() {
        return root.resolve(OWN_FOLDER);
    }

    /** The warehouse or the writable folder that a real path lies in. Empty if the path must not be changed. */
    Optional<Path> areaOf(Path realPath) throws IOException {
        if (touchesCatalog(realPath)) {
            throw new WarehouseException("changing " + realPath + " would damage the warehouse's catalog");
        }
        for (Path area : Stream.concat(Stream.of(root), writable.stream()).toList()) {
            if (realPath.startsWith(real(area))) {
                return Optional.of(real(area));
            }
        }
        return Optional.empty();
    }

    private boolean touchesCatalog(Path realPath) throws IOException {
        Path own = real(ownFolder());
        return own.startsWith(realPath) || (realPath.startsWith(own) && !realPath.startsWith(real(path(SESSION))));
    }

    /** Whether this run may make, rename or delete an entry of a folder, wherever the links above it lead today. */
    boolean mayChange(Path entry) throws IOException {
        Path folder = entry.getParent();
        try {
            Path realPath = folder == null ? entry : real(folder).resolve(entry.getFileName());
            return !touchesCatalog(realPath) && areaOf(realPath).isPresent();
        } catch (NoSuchFileException linkToNowhere) {
            return false;
        }
    }

    Path requireArea(Path realPath) throws IOException {
        requireSettled(realPath);
        return areaOf(realPath)
                .orElseThrow(() -> new WarehouseException(realPath
                        + " is outside the warehouse and was left as it is; --writable DIR lets a script change DIR"));
    }

    /** The highest folder of an area, around a path, that this user can write to and that is on the path's file system. */
    static Path topWithinReach(Path path, Path area) throws IOException {
        Path top = path;
        while (!top.equals(area) && !Files.isDirectory(top, LinkOption.NOFOLLOW_LINKS)) {
            top = requireNonNull(top.getParent());
        }
        for (Path above = top.getParent();
                above != null
                        && above.startsWith(area)
                        && Files.isWritable(above)
                        && Files.getFileStore(above).equals(Files.getFileStore(top));
                above = above.getParent()) {
            top = above;
        }
        return top;
    }

    /** With every symbolic link followed, though the path's last names need not exist yet. */
    static Path real(Path path) throws IOException {
        Path parent = path.getParent();
        if (parent == null || Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            return path.toRealPath();
        }
        return real(parent).resolve(path.getFileName()).normalize();
    }
}
