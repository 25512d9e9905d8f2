package dev.hivetune.engine.local.session;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.stored.FileLayout;
import dev.hivetune.catalog.stored.Location;
import dev.hivetune.catalog.stored.Metastore;
import dev.hivetune.catalog.stored.StoredDatabase;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.catalog.stored.StoredView;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.local.warehouse.Commit;
import dev.hivetune.engine.local.warehouse.Places;
import dev.hivetune.engine.local.warehouse.Warehouse;
import dev.hivetune.hive.format.RowWriter;
import dev.hivetune.hive.format.TableFormat;
import dev.hivetune.plan.DottedNames;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.QualifiedName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The state of one session. */
public final class Session implements AutoCloseable {
    private final Warehouse warehouse;
    private final UserCode userCode = new UserCode();
    private final FailedLookups failedLookups = new FailedLookups();
    private final Consumer<String> notices;
    private volatile boolean cancelled;
    private Settings settings;
    private String database = TableName.DEFAULT_DATABASE;
    private Metastore temporary = Metastore.EMPTY;
    private int temporaryFolders;
    private @Nullable RowWriter latestWriter;

    public Session(Path warehouse, List<Path> writable, Settings settings, Consumer<String> notices) {
        this.warehouse = new Warehouse(warehouse, writable, new Warehouse.Waiting(notices, () -> cancelled));
        this.settings = settings;
        this.notices = notices;
    }

    public Warehouse warehouse() {
        return warehouse;
    }

    public UserCode userCode() {
        return userCode;
    }

    public FailedLookups failedLookups() {
        return failedLookups;
    }

    public Settings settings() {
        return settings;
    }

    public void set(Settings changed) {
        settings = changed;
    }

    public String database() {
        return database;
    }

    public void use(String name) {
        database = name;
    }

    /** Tells the user something that is no result and no error. */
    public void notice(String message) {
        notices.accept(message);
    }

    public void setCancelled(boolean value) {
        cancelled = value;
    }

    public boolean isCancelled() {
        return cancelled;
    }

    public void stopIfCancelled() {
        if (cancelled) {
            throw new CancellationException(Engine.CANCELLED);
        }
    }

    public Metastore permanent() {
        return warehouse.metastore();
    }

    public Metastore temporary() {
        return temporary;
    }

    void setTemporary(Metastore changed) {
        temporary = changed;
    }

    public Location newTemporaryLocation(String name) {
        return Places.SESSION.child(name + "-" + ++temporaryFolders);
    }

    /** Commits all that the change plans, or if it fails nothing. */
    public void change(Transaction.Change change) throws IOException {
        try (Commit files = warehouse.begin()) {
            Transaction transaction = new Transaction(this, files);
            change.plan(transaction);
            transaction.commit();
        }
    }

    public TableName resolve(QualifiedName name) {
        if (DottedNames.isRefused(name, settings().target().dialect())) {
            throw new Refusal(name.span(), DottedNames.REFUSAL + "; write " + DottedNames.respelt(name));
        }
        return new TableName(
                name.database().map(Name::key).orElse(database), name.name().key());
    }

    /** A temporary table hides a permanent table or view of its name. */
    public Optional<StoredTable> findTable(TableName name) {
        return temporary.table(name).or(() -> permanent().table(name));
    }

    public Optional<StoredView> findView(TableName name) {
        return temporary.has(name) ? Optional.empty() : permanent().view(name);
    }

    public StoredTable table(QualifiedName written) {
        TableName name = resolve(written);
        Optional<StoredTable> table = findTable(name);
        if (table.isPresent()) {
            return table.get();
        } else if (findView(name).isPresent()) {
            throw new Refusal(written.span(), name + " is a view, not a table");
        }
        failedLookups.add(name);
        throw new Refusal(written.span(), "there is no table " + name);
    }

    public StoredDatabase database(String name, Span span) {
        return permanent().database(name).orElseThrow(() -> {
            failedLookups.addDatabase(name);
            return new Refusal(span, "there is no database " + name);
        });
    }

    public Locations locations() {
        return new Locations(warehouse.layout(settings.get(HiveSetting.DEFAULT_FILE_SYSTEM)
                .or(() -> settings.get(HiveSetting.LEGACY_DEFAULT_FILE_SYSTEM))));
    }

    public PropertySpelling spelling(String serde) {
        return new PropertySpelling(settings.target(), serde);
    }

    /** The properties that a statement gives a table with this SerDe, as the catalog keeps them. */
    public Map<String, String> asKept(Map<String, String> written, String serde) {
        if (spelling(serde).ignoresDelimiterIn(written)) {
            notice("only Hive 2 reads colelction.delim; write collection.delim, or run with --target hive2");
        }
        return spelling(serde).swapped(written);
    }

    /** With its own properties as the target prints them. */
    public StoredTable asSpelt(StoredTable table) {
        FileLayout layout = table.layout();
        PropertySpelling spelling = spelling(layout.serde());
        return table.withProperties(spelling.swapped(table.properties()))
                .withLayout(layout.withSerde(layout.serde(), spelling.swapped(layout.serdeProperties())));
    }

    /** Whether dropping something that does not exist is no error, even without IF EXISTS. */
    public boolean ignoresMissing() {
        return settings.isOn(HiveSetting.DROP_IGNORES_MISSING);
    }

    public Path path(Location location) {
        return warehouse.places().path(location);
    }

    /** For reading what is in it. */
    public Path settledPath(Location location) throws IOException {
        warehouse.places().requireSettled(path(location));
        return path(location);
    }

    /** With {@code files} the layout of the table, or of one of its partitions. */
    public TableFormat format(StoredTable table, FileLayout files) {
        return format(table.layout(), files, table.properties());
    }

    public TableFormat format(FileLayout table, FileLayout files, Map<String, String> properties) {
        TableFormat format = new TableFormat(table, files, properties, settings, userCode.classes());
        Predicate<String> given = text -> !text.equals("none");
        Optional<String> url = format.property("avro.schema.url").filter(given);
        if (url.isEmpty()
                || format.property("avro.schema.literal").filter(given).isPresent()) {
            return format;
        }
        // Avro's SerDe would look for the schema on the network.
        Map<String, String> inlined = new HashMap<>(properties);
        try {
            inlined.put("avro.schema.literal", Files.readString(path(locations().ofResource(url.get(), false))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return format(table, files, inlined);
    }

    /** Making one is a quarter of a small INSERT, and a long script often fills one table many times over. */
    public RowWriter writer(TableFormat format) {
        if (latestWriter == null || !latestWriter.format().equals(format)) {
            latestWriter = new RowWriter(format);
        }
        return latestWriter;
    }

    @Override
    public void close() throws IOException {
        try (warehouse) {
            userCode.close();
        }
    }
}
