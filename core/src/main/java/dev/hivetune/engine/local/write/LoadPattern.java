package dev.hivetune.engine.local.write;

import dev.hivetune.catalog.stored.Location;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.engine.local.warehouse.ClusterLayout;
import dev.hivetune.engine.local.warehouse.ClusterPath;
import dev.hivetune.engine.local.warehouse.Folders;
import dev.hivetune.engine.local.warehouse.Places;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.tree.Statement;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The path of a LOAD DATA: a file or a folder, with wildcards in any of its names. */
record LoadPattern(Session session, Statement.Load load) {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    /** At least one. */
    List<Location> files() throws IOException {
        List<Location> patterns = patterns();
        List<Location> matches = new ArrayList<>();
        for (Location pattern : patterns) {
            List<Location> found = List.of(new Location(pattern.local(), "/"));
            for (String name : pattern.path().substring(1).split("/", -1)) {
                found = matching(found, name);
            }
            matches.addAll(found);
        }
        List<Location> files = new ArrayList<>();
        for (Location match : matches) {
            Path path = session.settledPath(match);
            if (!Files.isDirectory(path) && Folders.isHidden(path)) {
                throw new Refusal(
                        load.span(),
                        "Hive reads no file whose name starts with . or _, as " + Folders.name(path) + " does");
            }
            for (Path file : Folders.dataFiles(path)) {
                files.add(
                        file.equals(path)
                                ? match
                                : match.child(path.relativize(file).toString()));
            }
        }
        if (files.isEmpty()) {
            throw new Refusal(
                    load.span(),
                    "no file matches " + (patterns.size() == 1 ? session.path(patterns.get(0)) : load.path())
                            + (patterns.stream().anyMatch(Location::local)
                                    ? ""
                                    : "; without LOCAL, a path is inside the warehouse"));
        }
        return files;
    }

    /** A wildcard in the first name must not match the tables and other file systems that lie beside its folders. */
    private List<Location> patterns() throws IOException {
        ClusterLayout cluster = session.locations().cluster();
        List<String> names = Places.local(load.path(), load.local()).isPresent()
                ? List.of()
                : cluster.parse(load.path()).names();
        if (names.isEmpty() || !WILDCARD.matcher(names.get(0)).find()) {
            return List.of(session.locations().of(load.path(), load.local()));
        }
        ClusterPath pattern = cluster.parse(load.path());
        PathMatcher matcher = matcher(names.get(0));
        List<Location> patterns = new ArrayList<>();
        for (String top : cluster.topNames(pattern)) {
            if (matcher.matches(Path.of(top))) {
                patterns.add(cluster.place(pattern.under(top)));
            }
        }
        return patterns;
    }

    private List<Location> matching(List<Location> folders, String name) throws IOException {
        List<Location> found = new ArrayList<>();
        for (Location folder : folders) {
            if (Files.exists(session.path(folder.child(name)))) {
                found.add(folder.child(name));
            } else if (WILDCARD.matcher(name).find() && Files.isDirectory(session.path(folder))) {
                PathMatcher matcher = matcher(name);
                Folders.visibleChildren(session.path(folder)).stream()
                        .filter(child -> matcher.matches(child.getFileName()))
                        .forEach(child -> found.add(folder.child(Folders.name(child))));
            }
        }
        return found;
    }

    private PathMatcher matcher(String name) {
        try {
            return FileSystems.getDefault().getPathMatcher("glob:" + name.replace("[^", "[!"));
        } catch (PatternSyntaxException e) {
            throw new Refusal(load.span(), name + " is not a file pattern: " + e.getDescription());
        }
    }
}
