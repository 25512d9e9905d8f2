package dev.hivetune.engine.local.session;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.stored.Metastore;
import dev.hivetune.catalog.stored.StoredDatabase;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.catalog.stored.StoredView;
import dev.hivetune.engine.local.warehouse.Commit;
import dev.hivetune.engine.local.warehouse.Redaction;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;

/** One statement's changes to definitions and files, which {@link Session#change} commits. */
public final class Transaction {
    public interface Change {
        void plan(Transaction transaction) throws IOException;
    }

    private final Session session;
    private final Commit files;
    private final Set<TableName> createdLasting = new HashSet<>();
    private Metastore permanent;
    private Metastore temporary;

    Transaction(Session session, Commit files) {
        this.session = session;
        this.files = files;
        this.permanent = session.permanent();
        this.temporary = session.temporary();
    }

    public Commit files() {
        return files;
    }

    /** A table as this transaction has left it so far. */
    public StoredTable current(StoredTable table) {
        return (isTemporary(table) ? temporary : permanent).table(table.name()).orElse(table);
    }

    public void create(StoredTable table, boolean isTemporary) {
        if (isTemporary) {
            temporary = temporary.with(Redaction.of(table));
        } else {
            permanent = permanent.with(Redaction.of(table));
            createdLasting.add(table.name());
        }
    }

    public void update(StoredTable table) {
        create(table, isTemporary(table));
    }

    /** A permanent table can be created and filled while a temporary one hides its name. */
    private boolean isTemporary(StoredTable table) {
        return temporary.has(table.name()) && !createdLasting.contains(table.name());
    }

    public void forget(TableName name) {
        if (temporary.has(name)) {
            temporary = temporary.without(name);
        } else {
            permanent = permanent.without(name);
        }
    }

    public void define(StoredDatabase database) {
        permanent = permanent.with(Redaction.of(database));
    }

    public void define(StoredView view) {
        permanent = permanent.with(Redaction.of(view));
    }

    /** For databases, views and functions, which are never temporary. */
    public void change(UnaryOperator<Metastore> change) {
        permanent = change.apply(permanent);
    }

    void commit() throws IOException {
        session.stopIfCancelled();
        files.finish(permanent);
        session.setTemporary(temporary);
    }
}
