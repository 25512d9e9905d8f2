package dev.hivetune.engine.local.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.stored.FileLayout;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredPartition;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.engine.local.query.TableSource;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.engine.local.warehouse.Folders;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.format.DelimitedText;
import dev.hivetune.hive.format.TableFormat;
import dev.hivetune.plan.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The tables of a warehouse, as relations over the files that a query needs. */
public final class WarehouseTables implements TableSource {
    private static final String FILE_NAME = "input__file__name";
    private static final Pattern TRANSACTION_FOLDER =
            Pattern.compile("base_[0-9]+(_v[0-9]+)?|(delete_)?delta_[0-9]+_[0-9]+.*");

    private final Session session;
    private final DuckSession duck;
    private final PlainText plainText = new PlainText();
    private final TextFields fields;
    private final HiveRows hiveRows;
    private final PartitionPruner pruner;

    public WarehouseTables(Session session, DuckSession duck) {
        this.session = session;
        this.duck = duck;
        this.fields = new TextFields(duck);
        this.hiveRows = new HiveRows(duck, session::stopIfCancelled);
        this.pruner = new PartitionPruner(session);
    }

    @Override
    public String relation(Scan scan) {
        StoredTable table = session.findTable(scan.table())
                .orElseThrow(() -> new Refusal(scan.span(), "there is no table " + scan.table()));
        try {
            Map<FileLayout, List<DataFile>> files = files(table, scan);
            return relation(table, scan.columns(), files);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Rows of files that are not in the table, read as if they were. The partition columns come last in them. */
    public String relation(StoredTable table, List<Path> files) {
        StoredTable flat =
                table.withLayout(table.layout().withColumns(table.allColumns())).withPartitionColumns(List.of());
        List<ScanColumn> columns = flat.columns().stream()
                .map(column -> new ScanColumn(column.name(), HiveType.parse(column.type())))
                .toList();
        return relation(
                flat,
                columns,
                Map.of(
                        flat.layout(),
                        files.stream()
                                .map(file -> new DataFile(file, List.of()))
                                .toList()));
    }

    /** Call after each statement. */
    public void release() {
        hiveRows.release();
        fields.release();
        pruner.release();
    }

    /** Prunes before it lists, so a partition that is not needed costs nothing. */
    private Map<FileLayout, List<DataFile>> files(StoredTable table, Scan scan) throws IOException {

        Map<FileLayout, List<DataFile>> files = new LinkedHashMap<>();
        for (PartitionPruner.Part matching : pruner.matching(table, scan.mayMatch())) {
            session.stopIfCancelled();
            StoredPartition part = matching.partition();
            for (Path file : Folders.dataFiles(session.settledPath(part.location()))) {
                if (TRANSACTION_FOLDER
                        .matcher(Folders.name(requireNonNull(file.getParent())))
                        .matches()) {
                    throw new Refusal(scan.span(), "the files of a transactional (ACID) table cannot be read: " + file);
                }
                if (Files.size(file) > 0) {
                    files.computeIfAbsent(table.layoutOf(part), unused -> new ArrayList<>())
                            .add(new DataFile(file, matching.keys()));
                }
            }
        }
        return files;
    }

    private String relation(StoredTable table, List<ScanColumn> columns, Map<FileLayout, List<DataFile>> files) {
        List<String> names = StoredColumn.names(table.columns());
        List<Integer> wanted = columns.stream()
                .map(column -> names.indexOf(column.name()))
                .filter(index -> index >= 0)
                .toList();
        List<String> selects = new ArrayList<>();
        files.forEach((layout, ofLayout) -> byScan(session.format(table, layout), wanted, ofLayout)
                .forEach((reader, group) -> selects.add(select(columns, column -> value(table, column, reader, group))
                        + " FROM " + reader.call(group))));
        return selects.isEmpty() ? withoutRows(columns) : "(" + String.join("\nUNION ALL ", selects) + ")";
    }

    /** For a query that is only compiled. */
    public static String withoutRows(Scan scan) {
        return withoutRows(scan.columns());
    }

    private static String withoutRows(List<ScanColumn> columns) {
        return "(" + select(columns, column -> Encoding.literal(column.type(), null)) + " WHERE false)";
    }

    private Map<FileScan, List<DataFile>> byScan(TableFormat format, List<Integer> wanted, List<DataFile> files) {
        FileScan byHive = new HiveScan(format, wanted, hiveRows);
        // A column whose type has changed since the partition was written needs Hive's conversion.
        boolean sameTypes = wanted.stream()
                .allMatch(index -> index >= format.files().columns().size()
                        || format.files()
                                .columns()
                                .get(index)
                                .type()
                                .equals(format.table().columns().get(index).type()));
        Optional<DelimitedText> text = DelimitedText.of(format).filter(unused -> sameTypes);
        Set<Path> plain = text.map(delimited -> plainFiles(files, delimited)).orElse(Set.of());
        Map<FileScan, List<DataFile>> groups = new LinkedHashMap<>();
        for (DataFile file : files) {
            session.stopIfCancelled();
            Optional<FileScan> natively = Optional.empty();
            if (plain.contains(file.path())) {
                natively = text.map(delimited -> new TextScan(format, delimited, fields));
            } else if (format.files().columns().equals(format.table().columns()) && FileScan.canBeNamed(file.path())) {
                natively = ParquetScan.of(duck, format, file.path(), wanted);
            }
            groups.computeIfAbsent(natively.orElse(byHive), unused -> new ArrayList<>())
                    .add(file);
        }
        return groups;
    }

    private Set<Path> plainFiles(List<DataFile> files, DelimitedText format) {
        return files.parallelStream()
                .map(DataFile::path)
                .filter(path -> FileScan.canBeNamed(path) && isPlain(path, format))
                .collect(toSet());
    }

    private boolean isPlain(Path file, DelimitedText format) {
        session.stopIfCancelled();
        try {
            return plainText.isPlain(file, format);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String select(List<ScanColumn> columns, Function<ScanColumn, String> values) {
        return columns.isEmpty()
                ? "SELECT 1"
                : columns.stream()
                        .map(column -> values.apply(column) + " AS " + Encoding.identifier(column.name()))
                        .collect(joining(", ", "SELECT ", ""));
    }

    private static String value(StoredTable table, ScanColumn column, FileScan reader, List<DataFile> files) {
        int index = StoredColumn.names(table.allColumns()).indexOf(column.name());
        if (index < 0 && column.name().equals(FILE_NAME)) {
            return perFile(files, file -> Encoding.string("file:" + file.path()));
        }
        int key = index - table.columns().size();
        return key < 0
                ? reader.column(index)
                : perFile(
                        files,
                        file -> Encoding.literal(column.type(), file.keys().get(key)));
    }

    private static String perFile(List<DataFile> files, Function<DataFile, String> literal) {
        List<String> literals = files.stream().map(literal).toList();
        return Set.copyOf(literals).size() == 1
                ? literals.get(0)
                : "[" + String.join(", ", literals) + "][CAST(file_index AS BIGINT) + 1]";
    }
}
