package dev.hivetune.engine.local.session;

import dev.hivetune.catalog.stored.Location;
import dev.hivetune.engine.local.warehouse.ClusterLayout;
import dev.hivetune.engine.local.warehouse.Places;
import dev.hivetune.engine.local.warehouse.WarehouseException;
import java.io.IOException;
import java.util.Optional;

/** Where a script's paths, and its new databases and tables, land. */
public record Locations(ClusterLayout cluster) {
    /** Of a table or a partition. */
    public Location of(String written) throws IOException {
        return of(written, false);
    }

    /** After LOCAL or not. */
    public Location of(String written, boolean local) throws IOException {
        Location location = ofDatabase(written, local);
        if (location.equals(Location.WAREHOUSE)) {
            throw new WarehouseException(written + " holds all the tables; name a folder inside it");
        }
        return location;
    }

    public Location ofDatabase(String written) throws IOException {
        return ofDatabase(written, false);
    }

    private Location ofDatabase(String written, boolean local) throws IOException {
        Optional<Location> onThisMachine = Places.local(written, local);
        return onThisMachine.isPresent() ? onThisMachine.get() : cluster.place(cluster.parse(written));
    }

    /** Of a file that is only read, such as a jar. */
    public Location ofResource(String written, boolean local) throws IOException {
        Optional<Location> onThisMachine = Places.local(written, local);
        return onThisMachine.isPresent() ? onThisMachine.get() : cluster.find(cluster.parse(written));
    }

    /** Of a database or table that has no LOCATION. */
    public Location inside(Location parent, String folder) throws IOException {
        return parent.equals(Location.WAREHOUSE)
                ? cluster.place(cluster.pathOf(parent).child(folder))
                : parent.child(folder);
    }

    /** Whether a table lies where {@link #inside} would put it. */
    public boolean isInside(Location location, Location parent, String folder) throws IOException {
        return (location.local() || parent.local())
                ? location.equals(parent.child(folder))
                : cluster.pathOf(location).equals(cluster.pathOf(parent).child(folder));
    }

    /** A path that names the location again. */
    public String spelling(Location location) throws IOException {
        return location.local() ? location.toString() : cluster.pathOf(location).toString();
    }
}
