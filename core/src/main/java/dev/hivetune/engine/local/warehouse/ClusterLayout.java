package dev.hivetune.engine.local.warehouse;

import dev.hivetune.catalog.stored.Location;
import dev.hivetune.catalog.stored.Metastore;
import dev.hivetune.catalog.stored.StoredDatabase;
import dev.hivetune.catalog.stored.StoredPartition;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.engine.UrlCredentials;
import dev.hivetune.hive.format.PartitionNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Gives each path of the cluster a folder of its own. The table {@code logs}, {@code /logs} and {@code hdfs://backup/logs}
 * all want {@code WAREHOUSE/logs}. The first to come gets it, and the others lie in {@code cluster.fs/VOLUME/logs}.
 */
public final class ClusterLayout {
    private static final String OVERFLOW = "cluster.fs";

    private final Places places;
    private final TopFolders tops;
    private final Metastore metastore;
    private final String defaultVolume;
    private final Consumer<String> notices;

    ClusterLayout(
            Places places,
            TopFolders tops,
            Metastore metastore,
            Optional<String> defaultFileSystem,
            Consumer<String> notices) {
        this.places = places;
        this.tops = tops;
        this.metastore = metastore;
        this.defaultVolume = defaultFileSystem.map(ClusterPath::volumeOf).orElse(ClusterPath.DEFAULT);
        this.notices = notices;
    }

    public ClusterPath parse(String written) {
        return ClusterPath.parse(written, defaultVolume);
    }

    /** The path's folder, which is its own for good once the statement commits. */
    public Location place(ClusterPath path) throws IOException {
        if (path.equals(ClusterPath.HIVE_WAREHOUSE)) {
            return Location.WAREHOUSE;
        }
        if (path.isAboveTables()) {
            throw new WarehouseException(
                    path + " is above the folders of the tables, and has no one folder here; name a folder inside it");
        }
        String top = path.names().get(0);
        if (path.volume().equals(ClusterPath.HIVE) && liesSpeltOut(path)) {
            return speltOut(path);
        }
        if (isReserved(top) || (!isAmong(tops.volumes(top), path) && exists(overflow(topOf(path))))) {
            return overflow(path);
        }
        List<String> owners = owners(top);
        if (isAmong(owners, path)) {
            return atTheTop(path);
        }
        if (owners.isEmpty() ? mayTakeOver(path) : wasWrittenWithoutItsHost(path, owners)) {
            tops.claim(
                    top,
                    Stream.concat(owners.stream(), Stream.of(path.volume())).toList());
            return atTheTop(path);
        }
        noteTwin(path, owners);
        return overflow(path);
    }

    /** For a file that is only read, and which a table from before there were claims may name with any host. */
    public Location find(ClusterPath file) throws IOException {
        boolean unclaimed = !file.names().isEmpty()
                && !isReserved(file.names().get(0))
                && tops.volumes(file.names().get(0)).isEmpty();
        return unclaimed && exists(atTheTop(file)) && !exists(overflow(file)) ? atTheTop(file) : place(file);
    }

    /** The inverse of {@link #place}, for a location that is not local. */
    public ClusterPath pathOf(Location location) throws IOException {
        List<String> names = Places.names(location.path(), location.path());
        if (names.isEmpty()) {
            return ClusterPath.HIVE_WAREHOUSE;
        }
        if (names.size() > 2 && names.get(0).equals(OVERFLOW)) {
            return new ClusterPath(names.get(1), names.subList(2, names.size()));
        }
        String volume = owners(names.get(0)).stream().findFirst().orElse(ClusterPath.DEFAULT);
        return volume.equals(ClusterPath.DEFAULT) ? ClusterPath.onDefault(names) : new ClusterPath(volume, names);
    }

    /** What a wildcard in a path's first name may stand for. */
    public List<String> topNames(ClusterPath path) throws IOException {
        Stream.Builder<String> names = Stream.builder();
        for (Path child : Folders.visibleChildren(places.root())) {
            List<String> owners = owners(Folders.name(child));
            if (!isReserved(Folders.name(child)) && (owners.isEmpty() || isAmong(owners, path))) {
                names.add(Folders.name(child));
            }
        }
        Folders.visibleChildren(places.path(overflow(new ClusterPath(path.volume(), List.of()))))
                .forEach(child -> names.add(Folders.name(child)));
        return names.build().distinct().sorted().toList();
    }

    private boolean isAmong(List<String> owners, ClusterPath path) {
        return owners.contains(path.volume())
                || (path.volume().equals(ClusterPath.DEFAULT) && owners.contains(defaultVolume));
    }

    private List<String> owners(String top) throws IOException {
        List<String> claimed = tops.volumes(top);
        return claimed.isEmpty() ? impliedOwners(top) : claimed;
    }

    /** A catalog from before there were claims has kept no hosts, nor whether an external table had a LOCATION. */
    private List<String> impliedOwners(String top) {
        Location folder = Location.WAREHOUSE.child(top);
        if (catalogLocations().noneMatch(folder::contains)) {
            return List.of();
        }
        if (metastore.databases().values().stream()
                .anyMatch(database -> database.location().equals(folder) && isNamed(database.name() + ".db", top))) {
            return List.of(ClusterPath.HIVE);
        }
        String usual = UrlCredentials.takesKeys(top) ? ClusterPath.STORES : ClusterPath.DEFAULT;
        return metastore.tables().values().stream()
                .filter(table ->
                        table.location().equals(folder) && isNamed(table.name().name(), top))
                .findFirst()
                .map(table -> table.external() ? List.of(ClusterPath.HIVE, usual) : List.of(ClusterPath.HIVE))
                .orElse(List.of(usual));
    }

    private static boolean isNamed(String name, String folder) {
        return PartitionNames.escape(name).equals(folder);
    }

    /** The first release put {@code /user/hive/warehouse/t} in four folders of those names, apart from the table. */
    private boolean liesSpeltOut(ClusterPath path) throws IOException {
        if (!exists(speltOut(topOf(path)))) {
            return false;
        }
        List<String> owners = owners(path.allNames().get(0));
        return (owners.isEmpty() || owners.contains(ClusterPath.DEFAULT))
                && (!owners(path.names().get(0)).contains(ClusterPath.HIVE)
                        || (exists(speltOut(path)) && !exists(atTheTop(path))));
    }

    /** A table takes over files and partitions that it finds in its folder, as in Hive, but no other tree. */
    private boolean mayTakeOver(ClusterPath path) throws IOException {
        Path folder = places.path(atTheTop(topOf(path)));
        return !path.volume().equals(ClusterPath.HIVE)
                || path.names().get(0).endsWith(".db")
                || !Files.exists(folder)
                || (Files.isDirectory(folder)
                        && Folders.visibleChildren(folder).stream()
                                .noneMatch(child -> Files.isDirectory(child)
                                        && !Folders.name(child).contains("=")));
    }

    /** Files from before there were claims, which no table reads: those of a dropped external table, say. */
    private boolean wasWrittenWithoutItsHost(ClusterPath path, List<String> owners) throws IOException {
        Location location = atTheTop(path);
        return tops.volumes(path.names().get(0)).isEmpty()
                && !path.volume().equals(ClusterPath.HIVE)
                && !owners.equals(List.of(ClusterPath.HIVE))
                && exists(location)
                && metastore.tables().values().stream()
                        .flatMap(table -> table.parts().stream())
                        .noneMatch(part -> part.location().contains(location) || location.contains(part.location()));
    }

    /** Nothing in a script says whether a host is the default file system, unless it sets that. */
    private void noteTwin(ClusterPath path, List<String> owners) {
        List<String> volumes =
                Stream.concat(owners.stream(), Stream.of(path.volume())).toList();
        if (defaultVolume.equals(ClusterPath.DEFAULT) && volumes.contains(defaultVolume) && exists(atTheTop(path))) {
            volumes.stream().filter(ClusterPath::isNamed).findFirst().ifPresent(host -> {
                notices.accept("%s and %s are two folders here; if they are one on the cluster, SET fs.defaultFS=%s"
                        .formatted(new ClusterPath(host, path.names()), atTheTop(path), ClusterPath.url(host)));
            });
        }
    }

    private Stream<Location> catalogLocations() {
        return Stream.concat(
                metastore.databases().values().stream().map(StoredDatabase::location),
                metastore.tables().values().stream().flatMap(ClusterLayout::locations));
    }

    private static Stream<Location> locations(StoredTable table) {
        return Stream.concat(
                Stream.of(table.location()), table.partitions().stream().map(StoredPartition::location));
    }

    private boolean exists(Location location) {
        return Folders.exists(places.path(location));
    }

    /** In any letter case, which some file systems ignore. */
    private static boolean isReserved(String top) {
        return top.equalsIgnoreCase(OVERFLOW) || top.equalsIgnoreCase(Places.OWN_FOLDER);
    }

    private static ClusterPath topOf(ClusterPath path) {
        return new ClusterPath(path.volume(), path.names().subList(0, 1));
    }

    private static Location atTheTop(ClusterPath path) {
        return Location.WAREHOUSE.child(String.join("/", path.names()));
    }

    private static Location speltOut(ClusterPath path) {
        return Location.WAREHOUSE.child(String.join("/", path.allNames()));
    }

    private static Location overflow(ClusterPath path) {
        return Location.WAREHOUSE.child(OVERFLOW).child(path.volume()).child(String.join("/", path.names()));
    }
}
