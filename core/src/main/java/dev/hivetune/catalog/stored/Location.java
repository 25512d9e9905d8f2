package dev.hivetune.catalog.stored;

/**
 * A folder or file. The path is absolute and has no {@code ..}: from the root of the user's file system if
 * {@code local}, and otherwise from that of the warehouse, so that a warehouse can be moved.
 */
public record Location(boolean local, String path) {
    public static final Location WAREHOUSE = new Location(false, "/");

    public Location child(String name) {
        return new Location(local, path.endsWith("/") ? path + name : path + "/" + name);
    }

    public boolean contains(Location other) {
        return local == other.local && (path.equals(other.path) || other.path.startsWith(child("").path));
    }

    /** Where this is once the folder {@code from} has become {@code to}. */
    public Location moved(Location from, Location to) {
        return from.contains(this) ? new Location(to.local, to.path + path.substring(from.path.length())) : this;
    }

    @Override
    public String toString() {
        return local ? "file:" + path : path;
    }
}
