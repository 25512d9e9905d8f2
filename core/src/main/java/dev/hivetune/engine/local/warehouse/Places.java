package dev.hivetune.engine.local.warehouse;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.stored.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the paths that a script names into real ones, and decides which of those may be changed. */
public final class Places {
    private static final String OWN_FOLDER = ".metastore";

    /** Holds temporary tables, and is emptied when a session starts or ends. */
    public static final Location SESSION = Location.WAREHOUSE.child(OWN_FOLDER).child("session");

    private static final Pattern URL = Pattern.compile("(?s)([a-zA-Z][a-zA-Z0-9+.-]*):(?://([^/]*))?(/.*)?");
    private static final Set<String> CLUSTER_SCHEMES = Set.of("hdfs", "viewfs");

    private final Path root;
    private final List<Path> writable;

    Places(Path root, List<Path> writable) {
        this.root = root.toAbsolutePath();
        this.writable = writable.stream().map(Path::toAbsolutePath).toList();
    }

    /** A path as a script writes it, after LOCAL or not. */
    public static Location locate(String written, boolean local) {
        if (written.isBlank()) {
            throw new WarehouseException("the path is empty");
        }
        Matcher url = URL.matcher(written);
        if (!url.matches()) {
            String base = local ? System.getProperty("user.dir") : "/user/" + System.getProperty("user.name");
            return normalized(local, written.startsWith("/") ? written : base + "/" + written, written);
        }
        String scheme = url.group(1).toLowerCase(Locale.ROOT);
        String host = Objects.requireNonNullElse(url.group(2), "");
        String path = Objects.requireNonNullElse(url.group(3), "/");
        if (scheme.equals("file")) {
            if (!host.isEmpty() && !host.equals("localhost")) {
                throw new WarehouseException(
                        written + " names the host " + host + "; a local path starts with file:///");
            }
            return normalized(true, path, written);
        }
        if (local) {
            throw new WarehouseException("a LOCAL path cannot start with " + scheme + ":");
        }
        return normalized(false, CLUSTER_SCHEMES.contains(scheme) ? path : "/" + scheme + "/" + host + path, written);
    }

    public static boolean hasScheme(String written) {
        return URL.matcher(written).matches();
    }

    /** Hadoop takes {@code ..} out of a path by its text, before it looks at any folder. */
    private static Location normalized(boolean local, String path, String written) {
        Deque<String> names = new ArrayDeque<>();
        for (String name : path.split("/", -1)) {
            if (name.equals("..")) {
                if (names.pollLast() == null) {
                    throw new WarehouseException(
                            written + " leads out of the " + (local ? "file system" : "warehouse"));
                }
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.addLast(name);
            }
        }
        if (!local && OWN_FOLDER.equalsIgnoreCase(names.peekFirst())) {
            throw new WarehouseException(written + " is in the folder that holds the warehouse's catalog");
        }
        return new Location(local, "/" + String.join("/", names));
    }

    /** For reading, which is allowed anywhere. */
    public Path path(Location location) {
        return location.local()
                ? Path.of(location.path())
                : root.resolve(location.path().substring(1));
    }

    Path root() {
        return root;
    }

    Path ownFolder() {
        return root.resolve(OWN_FOLDER);
    }

    /** The warehouse or the writable folder that a real path lies in. Empty if the path must not be changed. */
    Optional<Path> areaOf(Path realPath) throws IOException {
        Path own = real(ownFolder());
        if (own.startsWith(realPath) || (realPath.startsWith(own) && !realPath.startsWith(real(path(SESSION))))) {
            throw new WarehouseException("changing " + realPath + " would damage the warehouse's catalog");
        }
        for (Path area : Stream.concat(Stream.of(root), writable.stream()).toList()) {
            if (realPath.startsWith(real(area))) {
                return Optional.of(real(area));
            }
        }
        return Optional.empty();
    }

    Path requireArea(Path realPath) throws IOException {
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
