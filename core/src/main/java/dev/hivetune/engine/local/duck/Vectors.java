package dev.hivetune.engine.local.duck;

import dev.hivetune.hive.HiveType;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** Reads and writes plain values in DuckDB's vectors, in the wire form of their {@link Encoding}. */
public final class Vectors {
    private Vectors() {}

    /** The caller closes it. */
    public static DuckDBLogicalType logicalType(HiveType type) throws SQLException {
        return type.is(HiveType.Kind.DECIMAL)
                ? DuckDBLogicalType.decimal(type.size(), type.scale())
                : DuckDBLogicalType.of(DuckDBColumnType.valueOf(Encoding.wireType(type)));
    }

    public static @Nullable Object read(HiveType type, DuckDBReadableVector vector, long row) {
        if (vector.isNull(row)) {
            return null;
        }
        return switch (type.kind()) {
            case VOID -> null;
            case BOOLEAN -> vector.getBoolean(row);
            case TINYINT -> vector.getByte(row);
            case SMALLINT -> vector.getShort(row);
            case INT, INTERVAL_YEAR_MONTH -> vector.getInt(row);
            case BIGINT -> vector.getLong(row);
            case FLOAT -> vector.getFloat(row);
            case DOUBLE -> vector.getDouble(row);
            case DECIMAL -> vector.getBigDecimal(row);
            case DATE -> vector.getLocalDate(row);
            case TIMESTAMP, TIMESTAMPLOCALTZ, INTERVAL_DAY_TIME -> Nanoseconds.as(type, vector.getHugeInt(row));
            case STRING, VARCHAR, CHAR, BINARY, ARRAY, MAP, STRUCT, UNIONTYPE ->
                WireText.parse(type, vector.getString(row));
        };
    }

    public static void write(HiveType type, DuckDBWritableVector vector, long row, @Nullable Object value) {
        if (value == null) {
            vector.setNull(row);
            return;
        }
        switch (type.kind()) {
            case VOID -> vector.setNull(row);
            case BOOLEAN -> vector.setBoolean(row, (Boolean) value);
            case TINYINT -> vector.setByte(row, (Byte) value);
            case SMALLINT -> vector.setShort(row, (Short) value);
            case INT, INTERVAL_YEAR_MONTH -> vector.setInt(row, (Integer) value);
            case BIGINT -> vector.setLong(row, (Long) value);
            case FLOAT -> vector.setFloat(row, (Float) value);
            case DOUBLE -> vector.setDouble(row, (Double) value);
            case DECIMAL -> vector.setBigDecimal(row, (BigDecimal) value);
            case DATE -> vector.setDate(row, (LocalDate) value);
            case TIMESTAMP, TIMESTAMPLOCALTZ, INTERVAL_DAY_TIME -> vector.setHugeInt(row, Nanoseconds.of(value));
            case STRING, VARCHAR, CHAR, BINARY, ARRAY, MAP, STRUCT, UNIONTYPE ->
                vector.setString(row, WireText.format(type, value));
        }
    }
}
