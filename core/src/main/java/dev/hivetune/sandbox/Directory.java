package dev.hivetune.sandbox;

import dev.hivetune.syntax.tree.Destination;

/** What INSERT OVERWRITE DIRECTORY writes to. */
record Directory(boolean local, String path) {

    static Directory of(Destination.IntoDirectory destination) {
        return new Directory(destination.local(), destination.path());
    }

    /** Whether writing it changes a table in this location. File systems are not told apart. */
    boolean overlaps(String location) {
        return folder(path).startsWith(folder(location)) || folder(location).startsWith(folder(path));
    }

    private static String folder(String written) {
        return ("/" + written.replaceFirst("^\\w+:(//[^/]*)?", "") + "/").replaceAll("/+", "/");
    }

    @Override
    public String toString() {
        return (local ? "local directory " : "directory ") + path;
    }
}
