package dev.hivetune.engine.local.session;

import dev.hivetune.catalog.stored.Location;
import dev.hivetune.catalog.stored.Metastore;
import dev.hivetune.catalog.stored.StoredDatabase;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.engine.local.warehouse.Folders;
import dev.hivetune.engine.local.warehouse.Places;
import dev.hivetune.engine.local.warehouse.WarehouseException;
import dev.hivetune.hive.format.PartitionNames;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Where a script's paths and new tables land. On a cluster, {@code /logs} has nothing to do with the table {@code logs} of
 * the database {@code default}. Here they would share a folder, so whichever comes second is refused.
 */
public record Locations(Metastore metastore, Places places) {
    /** What follows a table's folder in a path that is none of its partitions. */
    private static final Pattern FOREIGN_FOLDER = Pattern.compile("(?s)/[^/=]+(/.*)?");

    /** After LOCATION. */
    public Location of(String written) {
        return of(written, false);
    }

    public Location of(String written, boolean local) {
        Location location = Places.locate(written, local);
        refuseIn(
                written,
                table -> table.location().contains(location)
                        && FOREIGN_FOLDER
                                .matcher(location.path()
                                        .substring(table.location().path().length()))
                                .matches());
        return location;
    }

    /** A folder that INSERT OVERWRITE DIRECTORY empties. */
    public Location ofDirectory(String written, boolean local) {
        Location location = of(written, local);
        refuseIn(written, table -> !table.external() && table.location().equals(location));
        return location;
    }

    /** Of a table that has no LOCATION. */
    public Location ofNewTable(StoredDatabase database, String folder, Span span) throws IOException {
        Location location = database.location().child(folder);
        if (database.location().equals(Location.WAREHOUSE) && holdsOtherData(location)) {
            throw new Refusal(
                    span,
                    "this table's folder would be " + location
                            + ", which holds other data; give the table a LOCATION, or another database");
        }
        return location;
    }

    private boolean holdsOtherData(Location location) throws IOException {
        return Folders.visibleChildren(places.path(location)).stream()
                        .anyMatch(child ->
                                Files.isDirectory(child) && !Folders.name(child).contains("="))
                || metastore.tables().values().stream().anyMatch(other -> location.contains(other.location()));
    }

    private void refuseIn(String written, Predicate<StoredTable> collides) {
        for (StoredTable table : metastore.tables().values()) {
            if (collides.test(table) && liesAtTheTop(table)) {
                throw new WarehouseException(written + " would land in the folder of the table " + table.name()
                        + "; give that table a LOCATION, or another database");
            }
        }
    }

    private static boolean liesAtTheTop(StoredTable table) {
        return table.location()
                .equals(Location.WAREHOUSE.child(
                        PartitionNames.escape(table.name().name())));
    }
}
