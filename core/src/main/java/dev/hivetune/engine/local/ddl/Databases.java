package dev.hivetune.engine.local.ddl;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.stored.Location;
import dev.hivetune.catalog.stored.Metastore;
import dev.hivetune.catalog.stored.StoredDatabase;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.engine.local.session.Transaction;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.syntax.tree.Utility;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** CREATE, ALTER and DROP DATABASE. */
public record Databases(Session session, Transaction transaction) {
    public void create(Statement.CreateDatabase create) throws IOException {
        String name = create.name().key();
        if (session.permanent().database(name).isPresent()) {
            if (create.ifNotExists()) {
                return;
            }
            throw new Refusal(create.name().span(), "the database " + name + " exists already");
        }
        String folder = Checks.folderName(create.name()) + ".db";
        Location location = create.location().isPresent()
                ? session.locations().ofDatabase(create.location().get())
                : session.locations().inside(Location.WAREHOUSE, folder);
        if (!location.equals(Location.WAREHOUSE)) {
            transaction.files().create(location);
        }
        transaction.define(new StoredDatabase(name, location, create.comment(), create.properties()));
    }

    public void alter(Utility.AlterDatabase alter) throws IOException {
        StoredDatabase old =
                session.database(alter.database().key(), alter.database().span());
        Map<String, String> properties = new HashMap<>(old.properties());
        properties.putAll(alter.properties());
        Location location = alter.location().isPresent()
                ? session.locations().ofDatabase(alter.location().get())
                : old.location();
        transaction.define(new StoredDatabase(old.name(), location, old.comment(), properties));
    }

    /** Its folder goes only if nothing is left in it, so an external table's files stay. */
    public void drop(Statement.DropDatabase drop) throws IOException {
        String name = drop.name().key();
        session.failedLookups().noteDroppedDatabase(name);
        if (drop.ifExists() && session.permanent().database(name).isEmpty()) {
            return;
        }
        StoredDatabase database = session.database(name, drop.name().span());
        if (name.equals(TableName.DEFAULT_DATABASE)) {
            throw new Refusal(drop.name().span(), "the database default cannot be dropped");
        }
        Metastore rest = session.permanent().withoutDatabase(name);
        boolean empty = rest.with(database).equals(session.permanent());
        if (!empty && !drop.cascade()) {
            throw new Refusal(
                    drop.name().span(), "the database " + name + " is not empty; CASCADE drops what is in it too");
        }
        for (StoredTable table : Stream.of(session.temporary(), session.permanent())
                .flatMap(all -> all.tables().values().stream())
                .toList()) {
            if (table.name().database().equals(name)) {
                new Removal(session, transaction).drop(table);
            }
        }
        transaction.files().removeIfEmpty(database.location());
        transaction.change(metastore -> metastore.withoutDatabase(name));
    }
}
