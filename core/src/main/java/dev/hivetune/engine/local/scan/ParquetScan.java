package dev.hivetune.engine.local.scan;

import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.engine.local.duck.DuckFailure;
import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.format.FileKind;
import dev.hivetune.hive.format.TableFormat;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Reads Parquet with DuckDB's reader, from files that hold each wanted column in just the declared type or not at all.
 *
 * @param fileTypes DuckDB's type of each column in the files, by lower-case name
 */
record ParquetScan(List<StoredColumn> columns, Map<String, String> fileTypes) implements FileScan {
    /** Dates and timestamps are not among them: Hive shifts those between calendars and zones. */
    private static final Set<HiveType.Kind> STORED_AS_THEY_ARE = EnumSet.of(
            HiveType.Kind.BOOLEAN,
            HiveType.Kind.TINYINT,
            HiveType.Kind.SMALLINT,
            HiveType.Kind.INT,
            HiveType.Kind.BIGINT,
            HiveType.Kind.FLOAT,
            HiveType.Kind.DOUBLE,
            HiveType.Kind.DECIMAL,
            HiveType.Kind.STRING);

    static Optional<FileScan> of(DuckSession duck, TableFormat format, Path file, List<Integer> wanted) {
        List<StoredColumn> columns = format.table().columns();
        List<HiveType> types = format.types();
        boolean eligible = FileKind.PARQUET.holds(format.files())
                && format.files().serde().equals(FileKind.PARQUET.serde())
                && !format.property(HiveSetting.PARQUET_BY_POSITION.key())
                        .or(() -> format.settings().get(HiveSetting.PARQUET_BY_POSITION))
                        .map(Boolean::parseBoolean)
                        .orElse(false)
                && wanted.stream()
                        .allMatch(index ->
                                STORED_AS_THEY_ARE.contains(types.get(index).kind()));
        if (!eligible) {
            return Optional.empty();
        }
        Map<String, String> fileTypes = describe(duck, file);
        boolean exact = !fileTypes.isEmpty()
                && !fileTypes.containsKey("file_index")
                && wanted.stream().allMatch(index -> {
                    String declared = Encoding.storedType(types.get(index));
                    return fileTypes
                            .getOrDefault(columns.get(index).name(), declared)
                            .equals(declared);
                });
        return exact ? Optional.of(new ParquetScan(columns, fileTypes)) : Optional.empty();
    }

    /** Empty if DuckDB cannot read the file. Hive's reader then has its try, and says what is wrong. */
    private static Map<String, String> describe(DuckSession duck, Path file) {
        Map<String, String> types = new HashMap<>();
        try {
            duck.query(
                    "SELECT lower(column_name), column_type FROM (DESCRIBE FROM read_parquet(" + FileScan.fileName(file)
                            + ", hive_partitioning = false))",
                    List.of(HiveType.STRING, HiveType.STRING),
                    row -> types.put(String.valueOf(row.get(0)), String.valueOf(row.get(1))));
        } catch (DuckFailure e) {
            return Map.of();
        }
        return types;
    }

    @Override
    public String call(List<DataFile> files) {
        return "read_parquet(" + FileScan.fileList(files) + ", hive_partitioning = false, can_have_nan = true)";
    }

    @Override
    public String column(int index) {
        StoredColumn column = columns.get(index);
        return fileTypes.containsKey(column.name())
                ? Encoding.identifier(column.name())
                : Encoding.literal(HiveType.parse(column.type()), null);
    }
}
