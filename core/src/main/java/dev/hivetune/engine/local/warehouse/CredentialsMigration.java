package dev.hivetune.engine.local.warehouse;

import dev.hivetune.catalog.stored.Location;
import dev.hivetune.catalog.stored.Metastore;
import dev.hivetune.catalog.stored.StoredDatabase;
import dev.hivetune.catalog.stored.StoredFunction;
import dev.hivetune.catalog.stored.StoredPartition;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.catalog.stored.StoredView;
import dev.hivetune.engine.UrlCredentials;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The first release kept a URL's credentials, in properties and in folders such as {@code s3a/ID:KEY@bucket}. This takes
 * them out, and renames those folders to where the same URL leads today.
 */
final class CredentialsMigration {
    private static final Pattern WITH_PASSWORD =
            Pattern.compile("(?s)(/([a-z][a-z0-9+.-]*)/)([^/:]*:[^@]*@(?:[^/]*@)?([^/@]+))(/.*)?");

    private final Places places;
    private final Map<Location, Location> moves = new LinkedHashMap<>();
    private final Metastore migrated;

    CredentialsMigration(Places places, Metastore stored) {
        this.places = places;
        Metastore next = stored;
        for (StoredDatabase database : stored.databases().values()) {
            next = next.with(Redaction.of(new StoredDatabase(
                    database.name(), moved(database.location()), database.comment(), database.properties())));
        }
        for (StoredTable table : stored.tables().values()) {
            // The schema must follow its URL, even if no table lies in the same bucket.
            Stream.of(table.properties(), table.layout().serdeProperties())
                    .map(properties -> properties.getOrDefault("avro.schema.url", ""))
                    .forEach(url -> moved(Location.WAREHOUSE.child(url.replace("://", "/"))));
            next = next.with(Redaction.of(table.at(table.name(), moved(table.location()))
                    .withPartitions(table.partitions().stream()
                            .map(part -> new StoredPartition(part.values(), moved(part.location()), part.layout()))
                            .toList())));
        }
        for (StoredView view : stored.views().values()) {
            next = next.with(Redaction.of(view));
        }
        for (Map.Entry<String, StoredFunction> entry : stored.functions().entrySet()) {
            List<Location> jars =
                    entry.getValue().jars().stream().map(this::moved).toList();
            next = next.withFunction(
                    entry.getKey(), new StoredFunction(entry.getValue().className(), jars));
        }
        this.migrated = next;
    }

    Metastore migrated() {
        return migrated;
    }

    void commit(Commit commit) throws IOException {
        for (Map.Entry<Location, Location> move : moves.entrySet()) {
            commit.move(move.getKey(), move.getValue());
        }
        // A key with a slash in it made a folder of each of its parts.
        commit.removeEmptyParents(new ArrayList<>(moves.keySet()), Location.WAREHOUSE);
        commit.finish(migrated);
    }

    private Location moved(Location location) {
        if (location.local() || !location.path().contains("@")) {
            return location;
        }
        Matcher path = WITH_PASSWORD.matcher(location.path());
        if (!path.matches()
                || !UrlCredentials.takesKeys(path.group(2))
                || UrlCredentials.length(path.group(2), path.group(3)) == 0) {
            return location;
        }
        Location from = new Location(false, path.group(1) + path.group(3));
        String bucket = path.group(1) + path.group(4).toLowerCase(Locale.ROOT);
        return location.moved(from, moves.computeIfAbsent(from, unused -> free(bucket)));
    }

    /** One bucket under two keys was two folders, whose files may have the same names. */
    private Location free(String bucket) {
        Location candidate = new Location(false, bucket);
        for (int number = 2; moves.containsValue(candidate) || Folders.exists(places.path(candidate)); number++) {
            candidate = new Location(false, bucket + "~" + number);
        }
        return candidate;
    }
}
