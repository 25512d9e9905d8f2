package dev.hivetune.catalog;

import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.ColumnDefinition;
import dev.hivetune.syntax.tree.Constraint;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Query;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What is known of a table or view.
 *
 * @param open it may have more columns than those listed
 * @param formats those that its files are known to have; a partition keeps its own when the table gets another
 */
public record Table(
        List<Attribute> columns,
        List<Attribute> partitionColumns,
        boolean open,
        Optional<View> view,
        Set<StorageKind> formats,
        TableKeys keys) {
    public static final Table UNKNOWN = new Table(List.of(), List.of(), true, Optional.empty());

    public Table(List<Attribute> columns, List<Attribute> partitionColumns, boolean open, Optional<View> view) {
        this(columns, partitionColumns, open, view, Set.of(), TableKeys.NONE);
    }

    public Table withKeys(TableKeys changed) {
        return new Table(columns, partitionColumns, open, view, formats, changed);
    }

    /** As {@code SELECT *} lists them. */
    public List<Attribute> allColumns() {
        return Stream.concat(columns.stream(), partitionColumns.stream()).toList();
    }

    /** Those that an INSERT without a list of columns fills from its query, in order. None if the table is open. */
    public List<Attribute> columnsFilledBy(Destination.IntoTable insert) {
        List<String> staticKeys = insert.staticPartitionKeys();
        return open
                ? List.of()
                : allColumns().stream()
                        .filter(column -> !staticKeys.contains(column.name()))
                        .toList();
    }

    public Table storedAs(StorageKind format) {
        Set<StorageKind> all = EnumSet.of(format);
        all.addAll(formats);
        return new Table(columns, partitionColumns, open, view, Set.copyOf(all), keys);
    }

    /** Whether some of its files are known to be Parquet, whose reader has faults of its own. */
    public boolean parquet() {
        return formats.contains(StorageKind.PARQUET);
    }

    /** That of all its files. */
    public StorageKind format() {
        return formats.size() == 1 ? formats.iterator().next() : StorageKind.UNKNOWN;
    }

    /**
     * A column. Its type is unknown where CREATE TABLE AS computed it.
     *
     * @param roughType what it then is likely to be, which is enough to ask the hazards but not to write SQL
     */
    public record Attribute(String name, Optional<String> type, boolean notNull, Optional<String> roughType) {
        public Attribute(String name, Optional<String> type) {
            this(name, type, false, Optional.empty());
        }

        static Attribute of(ColumnDefinition definition) {
            return new Attribute(
                            definition.name().key(),
                            Optional.of(definition.type().text()))
                    .under(definition.constraints());
        }

        /** NOT NULL and a primary key both promise a value. */
        Attribute under(List<Constraint> constraints) {
            boolean isPromised = !constraints.isEmpty() && constraints.stream().anyMatch(this::isPromisedBy);
            return isPromised ? new Attribute(name, type, true, roughType) : this;
        }

        private boolean isPromisedBy(Constraint constraint) {
            return (constraint instanceof Constraint.NotNull rule
                            && rule.column().key().equals(name))
                    || (constraint instanceof Constraint.Key key
                            && key.primary()
                            && key.columns().stream()
                                    .anyMatch(column -> column.key().equals(name)));
        }

        static List<Attribute> of(List<ColumnDefinition> definitions) {
            return definitions.stream().map(Attribute::of).toList();
        }
    }

    /** A view's query, and the database that its unqualified names mean. */
    public record View(Query query, String database) {}

    /** After an ALTER TABLE that keeps the table's name. */
    Table after(Alteration alteration) {
        if (alteration instanceof Alteration.AddColumns add) {
            List<Attribute> all = new ArrayList<>(add.replace() ? List.of() : columns);
            all.addAll(Attribute.of(add.columns()));
            return new Table(List.copyOf(all), partitionColumns, open, view, formats, keys);
        }
        if (alteration instanceof Alteration.ChangeColumn change) {
            return new Table(changed(change), partitionColumns, open, view, formats, keys);
        }
        if (alteration instanceof Alteration.RetypePartitionColumn retype) {
            Attribute retyped = Attribute.of(retype.column());
            List<Attribute> partitionKeys = partitionColumns.stream()
                    .map(key -> key.name().equals(retyped.name()) ? retyped : key)
                    .toList();
            return new Table(columns, partitionKeys, open, view, formats, keys);
        }
        if (alteration instanceof Alteration.SetFileFormat set) {
            return storedAs(StorageKind.of(set.format()));
        }
        // Another SerDe may report other columns and types than the declared ones.
        return alteration instanceof Alteration.SetSerde ? new Table(List.of(), partitionColumns, true, view) : this;
    }

    private List<Attribute> changed(Alteration.ChangeColumn change) {
        List<Attribute> all = new ArrayList<>(columns);
        int old = indexOf(all, change.old());
        if (old >= 0) {
            all.remove(old);
        }
        int place = change.first()
                ? 0
                : change.after().map(name -> indexOf(all, name) + 1).orElse(old >= 0 ? old : all.size());
        all.add(place, Attribute.of(change.column()));
        return List.copyOf(all);
    }

    private static int indexOf(List<Attribute> columns, Name name) {
        return columns.stream().map(Attribute::name).toList().indexOf(name.key());
    }
}
