package dev.hivetune.engine.local.ddl;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.stored.Buckets;
import dev.hivetune.catalog.stored.FileLayout;
import dev.hivetune.catalog.stored.Location;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.catalog.stored.StoredView;
import dev.hivetune.catalog.stored.WriteConstraints;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.engine.local.execution.Queries;
import dev.hivetune.engine.local.query.CompiledQuery;
import dev.hivetune.engine.local.session.PartitionKeys;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.engine.local.session.Transaction;
import dev.hivetune.engine.local.warehouse.Folders;
import dev.hivetune.engine.local.write.Layouts;
import dev.hivetune.engine.local.write.TableWriter;
import dev.hivetune.engine.local.write.WriteTarget;
import dev.hivetune.hive.format.FileKind;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Constraint;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.syntax.tree.StorageFormat;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** CREATE TABLE: with columns, LIKE another, or AS a query. */
public record TableCreation(Session session, Queries queries, Transaction transaction, Source source) {
    public void create(Statement.CreateTable create) throws IOException {
        TableName name = session.resolve(create.name());
        if ((create.temporary() ? session.temporary() : session.permanent()).has(name)) {
            if (create.ifNotExists()) {
                return;
            }
            throw new Refusal(create.name().span(), name + " exists already");
        }
        if (create.query().isPresent()
                && (!create.columns().isEmpty()
                        || !create.partitionColumns().isEmpty()
                        || create.like().isPresent())) {
            throw new Refusal(
                    create.name().span(),
                    "CREATE TABLE AS takes its columns from the query, and cannot declare them too");
        }
        if (create.query().isEmpty() && !create.partitionNames().isEmpty()) {
            throw new Refusal(create.partitionNames().get(0).span(), "a partition column needs a type");
        }
        Optional<CompiledQuery> query = create.query().map(queries::compile);
        StoredTable declared = declared(create, name, query);
        Checks.requireValid(declared.allColumns(), create.name().span());
        StoredTable table = declared.withLayout(declared.layout()
                .withColumns(session.format(declared, declared.layout()).effectiveColumns()));
        Checks.requireValid(table, create.name().span());
        transaction.files().create(table.location());
        transaction.create(table, create.temporary());
        if (query.isPresent()) {
            fill(create, table, query.get());
        }
    }

    private StoredTable declared(Statement.CreateTable create, TableName name, Optional<CompiledQuery> query)
            throws IOException {
        List<StoredColumn> columns = StoredColumn.of(create.columns());
        List<StoredColumn> keys = StoredColumn.of(create.partitionColumns());
        if (query.isPresent()) {
            List<StoredColumn> all = Views.columnsOf(query.get());
            keys = create.partitionNames().stream().map(key -> named(all, key)).toList();
            columns = all.stream().filter(Predicate.not(keys::contains)).toList();
        }
        Optional<StoredView> viewModel = create.like().map(session::resolve).flatMap(session::findView);
        if (viewModel.isPresent()) {
            StoredTable outline = PartitionKeys.outline(viewModel.get());
            columns = outline.columns();
            keys = outline.partitionColumns();
        }
        FileLayout layout = Layouts.of(
                session,
                create.format(),
                columns,
                defaultKind(create),
                create.name().span());
        Map<String, String> properties = new HashMap<>(session.asKept(create.properties(), layout.serde()));
        create.comment().ifPresent(comment -> properties.put("comment", comment));
        Optional<Buckets> buckets = create.bucketing().map(Checks::buckets);
        if (create.like().isPresent() && viewModel.isEmpty()) {
            StoredTable model = session.table(create.like().get());
            layout = namesFormat(create.format())
                    ? layout.withColumns(model.columns())
                    : Layouts.asDeclared(model.layout());
            keys = model.partitionColumns();
            buckets = model.buckets();
        } else if (create.temporary()
                && !namesFormat(create.format())
                && create.location().isEmpty()) {
            layout = Layouts.lossless(layout);
        }
        if (buckets.isPresent()) {
            properties.putIfAbsent(
                    "bucketing_version", session.settings().target().dialect().bucketingVersion());
        }
        return new StoredTable(
                        name,
                        create.external(),
                        location(create),
                        layout,
                        keys,
                        buckets,
                        rules(create),
                        Map.of(),
                        List.of())
                .withProperties(properties);
    }

    private static boolean namesFormat(StorageFormat format) {
        return format.file().isPresent() || format.serde().isPresent() || format.delimited();
    }

    private static StoredColumn named(List<StoredColumn> columns, Name name) {
        return columns.stream()
                .filter(column -> column.name().equals(name.key()))
                .findFirst()
                .orElseThrow(() -> new Refusal(name.span(), "the query has no column " + name.key()));
    }

    private FileKind defaultKind(Statement.CreateTable create) {
        String name = session.settings().defaultFileFormat(create.external());
        return FileKind.named(name)
                .orElseThrow(() -> new Refusal(
                        create.span(),
                        HiveSetting.DEFAULT_FILE_FORMAT + " is " + name + ", which is not a file format"));
    }

    private Location location(Statement.CreateTable create) throws IOException {
        session.database(
                session.resolve(create.name()).database(), create.name().span());
        String folder = Checks.folderName(create.name().name());
        if (create.location().isPresent()) {
            return session.locations().of(create.location().get());
        }
        return create.temporary() ? session.newTemporaryLocation(folder) : Checks.usualLocation(session, create.name());
    }

    private WriteConstraints rules(Statement.CreateTable create) {
        WriteConstraints rules = WriteConstraints.NONE;
        for (Constraint constraint : create.allConstraints()) {
            rules = rules.plus(constraint, source);
        }
        return rules;
    }

    private void fill(Statement.CreateTable create, StoredTable table, CompiledQuery query) throws IOException {
        if (!Folders.visibleChildren(session.path(table.location())).isEmpty()) {
            throw new Refusal(
                    create.name().span(),
                    "CREATE TABLE AS needs an empty folder, and " + session.path(table.location()) + " holds files");
        }
        List<StoredColumn> all = table.allColumns();
        List<StoredColumn> filled = query.names().stream()
                .map(name -> named(all, new Name(create.name().span(), name)))
                .toList();
        WriteTarget target = new WriteTarget(create.name().span(), table, List.of(), filled, false);
        // A SerDe may keep a column in another type than the query's.
        CompiledQuery rows = target.types().equals(query.types())
                ? query
                : queries.compile(List.of(), create.query().orElseThrow(), Optional.of(target.types()));
        new TableWriter(session, queries, transaction, target).write(rows);
    }
}
