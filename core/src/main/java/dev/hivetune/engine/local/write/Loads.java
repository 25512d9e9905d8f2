package dev.hivetune.engine.local.write;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.stored.Location;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredTable;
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
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;

/** LOAD DATA. It copies LOCAL files and moves the others, without reading them if the table can take them as they are. */
public record Loads(Session session, Queries queries, Transaction transaction) {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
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
        List<Location> sources = sources(load);
        List<Path> files = sources.stream().map(session::path).toList();
        requireFormat(load, table, files);
        Misreadings.in(files.get(0), session.format(table, table.layout())).ifPresent(session::notice);
        boolean escaped = !Layouts.asDeclared(table.layout()).equals(table.layout());
        boolean unbucketed = table.buckets().isPresent()
                && !files.stream()
                        .allMatch(file -> BUCKET_FILE.matcher(nameOf(file)).matches());
        if (escaped || unbucketed || !target.dynamicColumns().isEmpty()) {
            new TableWriter(session, queries, transaction, target).write(rowsOf(files, target));
            for (Location source : escaped && !load.local() ? sources : List.<Location>of()) {
                transaction.files().remove(source);
            }
            return;
        }
        Location destination = keys.existingOrNew(target.fixedKeys()).location();
        List<Path> staged = new ArrayList<>();
        for (Location source : sources) {
            session.stopIfCancelled();
            Path file = session.path(source);
            Path copy = transaction.files().stage(destination).resolve(nameOf(file));
            // Not Files.copy of the path, which would make the copy of a read-only file read-only.
            try (InputStream content = Files.newInputStream(file)) {
                Files.copy(content, copy);
            }
            staged.add(copy);
            if (!load.local()) {
                transaction.files().remove(source);
            }
        }
        new Placement(session, transaction, target).place(Map.of(target.fixedKeys(), staged));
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

    private List<Location> sources(Statement.Load load) throws IOException {
        Location pattern = session.locate(load.path(), load.local());
        List<Location> matches = List.of(new Location(pattern.local(), "/"));
        for (String name : pattern.path().substring(1).split("/", -1)) {
            matches = matching(matches, name, load);
        }
        List<Location> files = new ArrayList<>();
        for (Location match : matches) {
            Path path = session.path(match);
            if (!Files.isDirectory(path) && Folders.isHidden(path)) {
                throw new Refusal(
                        load.span(), "Hive reads no file whose name starts with . or _, as " + nameOf(path) + " does");
            }
            for (Path file : Folders.dataFiles(path)) {
                files.add(
                        file.equals(path)
                                ? match
                                : match.child(path.relativize(file).toString()));
            }
        }
        if (files.isEmpty()) {
            throw new Refusal(
                    load.span(),
                    "no file matches " + session.path(pattern)
                            + (pattern.local() ? "" : "; without LOCAL, a path is inside the warehouse"));
        }
        return files;
    }

    private List<Location> matching(List<Location> folders, String name, Statement.Load load) throws IOException {
        List<Location> found = new ArrayList<>();
        for (Location folder : folders) {
            if (Files.exists(session.path(folder.child(name)))) {
                found.add(folder.child(name));
            } else if (WILDCARD.matcher(name).find() && Files.isDirectory(session.path(folder))) {
                PathMatcher matcher = matcher(name, load);
                Folders.visibleChildren(session.path(folder)).stream()
                        .filter(child -> matcher.matches(child.getFileName()))
                        .forEach(child -> found.add(folder.child(nameOf(child))));
            }
        }
        return found;
    }

    private static PathMatcher matcher(String name, Statement.Load load) {
        try {
            return FileSystems.getDefault().getPathMatcher("glob:" + name.replace("[^", "[!"));
        } catch (PatternSyntaxException e) {
            throw new Refusal(load.span(), name + " is not a file pattern: " + e.getDescription());
        }
    }

    private void requireFormat(Statement.Load load, StoredTable table, List<Path> files) throws IOException {
        Optional<FileKind> kind =
                FileKind.of(table.layout()).filter(unused -> session.settings().isOn("hive.fileformat.check", true));
        for (Path file : files) {
            if (kind.isPresent() && !kind.get().fits(file)) {
                throw new Refusal(
                        load.span(),
                        table.name() + " is stored as " + kind.get() + ", and " + file
                                + " is not; LOAD DATA does not convert files");
            }
        }
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }
}
