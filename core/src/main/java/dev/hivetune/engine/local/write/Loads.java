package dev.hivetune.engine.local.write;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.stored.Location;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.engine.local.execution.Queries;
import dev.hivetune.engine.local.query.CompiledQuery;
import dev.hivetune.engine.local.session.PartitionKeys;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.engine.local.session.Transaction;
import dev.hivetune.engine.local.warehouse.Folders;
import dev.hivetune.hive.format.FileKind;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.tree.Statement;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** LOAD DATA. It copies LOCAL files and moves the others, without reading them if the table can take them as they are. */
public record Loads(Session session, Queries queries, Transaction transaction) {

    private static final Pattern BUCKET_FILE = Pattern.compile("[0-9]+_[0-9]+(_copy_[0-9]+)?");

    public void load(Statement.Load load) throws IOException {
        if (load.converted()) {
            throw new Refusal(
                    load.span(),
                    "LOAD DATA cannot convert from an INPUTFORMAT here; make an external table of the files, and INSERT from it");
        }
        StoredTable table = session.table(load.table());
        PartitionKeys keys = new PartitionKeys(session, table);
        WriteTarget target = WriteTarget.of(
                load.span(), table, load.partition().map(keys::leadingValues).orElse(List.of()), load.overwrite());
        List<Location> sources = new LoadPattern(session, load).files();
        List<Path> files = sources.stream().map(session::path).toList();
        requireFormat(load, table, files);
        Misreadings.in(files.get(0), session.format(table, table.layout())).ifPresent(session::notice);
        boolean needsEscapes = !Layouts.asDeclared(table.layout()).equals(table.layout());
        boolean needsBuckets = table.buckets().isPresent()
                && !files.stream()
                        .allMatch(
                                file -> BUCKET_FILE.matcher(Folders.name(file)).matches());
        List<Location> moved = load.local() ? List.of() : sources;
        if (needsEscapes || needsBuckets || !target.dynamicColumns().isEmpty()) {
            new TableWriter(session, queries, transaction, target).write(rowsOf(files, target));
            // Where Hive too would turn the load into an INSERT, it leaves the files.
            remove(needsEscapes ? moved : List.of());
        } else {
            List<Path> copies =
                    staged(files, keys.existingOrNew(target.fixedKeys()).location());
            remove(moved);
            new Placement(session, transaction, target).place(Map.of(target.fixedKeys(), copies));
        }
    }

    private void remove(List<Location> files) throws IOException {
        for (Location file : files) {
            transaction.files().remove(file);
        }
    }

    private List<Path> staged(List<Path> files, Location destination) throws IOException {
        List<Path> staged = new ArrayList<>();
        for (Path file : files) {
            session.stopIfCancelled();
            Path copy = transaction.files().stage(destination).resolve(Folders.name(file));
            // Not Files.copy of the path, which would make the copy of a read-only file read-only.
            try (InputStream content = Files.newInputStream(file)) {
                Files.copy(content, copy);
            }
            staged.add(copy);
        }
        return staged;
    }

    private CompiledQuery rowsOf(List<Path> files, WriteTarget target) {
        List<String> names = StoredColumn.names(target.columns());
        StoredTable declared =
                target.table().withLayout(Layouts.asDeclared(target.table().layout()));
        String relation = queries.tables().relation(declared.withPartitionColumns(target.dynamicColumns()), files);
        String sql = IntStream.range(0, names.size())
                .mapToObj(i -> Encoding.identifier(names.get(i)) + " AS c" + i)
                .collect(joining(", ", "SELECT ", " FROM " + relation));
        return new CompiledQuery(sql, names, target.types(), List.of());
    }

    private void requireFormat(Statement.Load load, StoredTable table, List<Path> files) throws IOException {
        Optional<FileKind> kind =
                FileKind.of(table.layout()).filter(unused -> session.settings().isOn(HiveSetting.CHECK_FILE_FORMAT));
        for (Path file : files) {
            if (kind.isPresent() && !kind.get().fits(file)) {
                throw new Refusal(
                        load.span(),
                        table.name() + " is stored as " + kind.get() + ", and " + file
                                + " is not; LOAD DATA does not convert files");
            }
        }
    }
}
