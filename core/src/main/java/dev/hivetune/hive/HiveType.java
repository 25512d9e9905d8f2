package dev.hivetune.hive;

import static java.util.stream.Collectors.joining;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TimestampLocalTZTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.hive.serde2.typeinfo.UnionTypeInfo;

/**
 * One of Hive's types.
 *
 * @param size a decimal's precision, or the length of a char or varchar; else 0
 * @param parts an array's element, a map's key and value, a struct's fields or a union's alternatives
 * @param names of a struct's fields
 */
public record HiveType(Kind kind, int size, int scale, List<HiveType> parts, List<String> names) {
    public static final HiveType VOID = of(Kind.VOID);
    public static final HiveType BOOLEAN = of(Kind.BOOLEAN);
    public static final HiveType INT = of(Kind.INT);
    public static final HiveType BIGINT = of(Kind.BIGINT);
    public static final HiveType DOUBLE = of(Kind.DOUBLE);
    public static final HiveType STRING = of(Kind.STRING);
    public static final HiveType DATE = of(Kind.DATE);
    public static final HiveType TIMESTAMP = of(Kind.TIMESTAMP);

    /** In which a timestamp with local time zone is shown: the machine's, and UTC by that name. */
    public static final ZoneId LOCAL_ZONE =
            ZoneId.of(ZoneId.systemDefault().getId().replace("Etc/UTC", "UTC"));

    /** Outside the {@code hive} package, a value of each kind is a plain Java object of the class named here. */
    public enum Kind {
        /** The type of a bare NULL. */
        VOID,
        BOOLEAN,
        /** {@link Byte}. */
        TINYINT,
        /** {@link Short}. */
        SMALLINT,
        INT,
        /** {@link Long}. */
        BIGINT,
        FLOAT,
        DOUBLE,
        /** {@link java.math.BigDecimal}, with the type's scale. */
        DECIMAL,
        STRING,
        /** {@link String}. */
        VARCHAR,
        /** {@link String}, without its padding. */
        CHAR,
        /** {@code byte[]}. */
        BINARY,
        /** {@link java.time.LocalDate}. */
        DATE,
        /** {@link java.time.LocalDateTime}. */
        TIMESTAMP,
        /** {@link java.time.ZonedDateTime}. */
        TIMESTAMPLOCALTZ,
        /** {@link Integer}: months. */
        INTERVAL_YEAR_MONTH,
        /** {@link java.time.Duration}. */
        INTERVAL_DAY_TIME,
        /** {@link List}. */
        ARRAY,
        /** {@link java.util.Map}, whose order counts. */
        MAP,
        /** {@link List} of the fields. */
        STRUCT,
        /** {@link List} of the tag, an {@link Integer}, and then one place for each alternative. */
        UNIONTYPE
    }

    public HiveType {
        parts = List.copyOf(parts);
        names = List.copyOf(names);
    }

    /** For a kind that has no parameters. */
    public static HiveType of(Kind kind) {
        return new HiveType(kind, 0, 0, List.of(), List.of());
    }

    public static HiveType decimal(int precision, int scale) {
        return new HiveType(Kind.DECIMAL, precision, scale, List.of(), List.of());
    }

    public static HiveType array(HiveType element) {
        return new HiveType(Kind.ARRAY, 0, 0, List.of(element), List.of());
    }

    public static HiveType struct(List<String> names, List<HiveType> fields) {
        return new HiveType(Kind.STRUCT, 0, 0, fields, names);
    }

    /** Reads the metastore's spelling, such as {@code map<string,decimal(10,2)>}, or throws {@link HiveFailure}. */
    public static HiveType parse(String text) {
        try {
            return of(TypeInfoUtils.getTypeInfoFromTypeString(text));
        } catch (RuntimeException e) {
            throw new HiveFailure(text + " is not a valid type", e);
        }
    }

    /** For the {@code hive} packages. */
    public static HiveType of(TypeInfo info) {
        if (info instanceof ListTypeInfo list) {
            return array(of(list.getListElementTypeInfo()));
        }
        if (info instanceof MapTypeInfo map) {
            return new HiveType(
                    Kind.MAP, 0, 0, List.of(of(map.getMapKeyTypeInfo()), of(map.getMapValueTypeInfo())), List.of());
        }
        if (info instanceof StructTypeInfo struct) {
            return struct(struct.getAllStructFieldNames(), each(struct.getAllStructFieldTypeInfos()));
        }
        if (info instanceof UnionTypeInfo union) {
            return new HiveType(Kind.UNIONTYPE, 0, 0, each(union.getAllUnionObjectTypeInfos()), List.of());
        }
        if (info instanceof DecimalTypeInfo decimal) {
            return decimal(decimal.precision(), decimal.scale());
        }
        Kind kind =
                switch (((PrimitiveTypeInfo) info).getPrimitiveCategory()) {
                    case BYTE -> Kind.TINYINT;
                    case SHORT -> Kind.SMALLINT;
                    case LONG -> Kind.BIGINT;
                    default ->
                        Kind.valueOf(((PrimitiveTypeInfo) info)
                                .getPrimitiveCategory()
                                .name());
                };
        return new HiveType(
                kind, info instanceof BaseCharTypeInfo text ? text.getLength() : 0, 0, List.of(), List.of());
    }

    private static List<HiveType> each(List<TypeInfo> infos) {
        return infos.stream().map(HiveType::of).toList();
    }

    /** For the {@code hive} packages. */
    public TypeInfo info() {
        List<TypeInfo> inner = parts.stream().map(HiveType::info).collect(Collectors.toCollection(ArrayList::new));
        return switch (kind) {
            case ARRAY -> TypeInfoFactory.getListTypeInfo(inner.get(0));
            case MAP -> TypeInfoFactory.getMapTypeInfo(inner.get(0), inner.get(1));
            case STRUCT -> TypeInfoFactory.getStructTypeInfo(new ArrayList<>(names), inner);
            case UNIONTYPE -> TypeInfoFactory.getUnionTypeInfo(inner);
            case TIMESTAMPLOCALTZ -> new TimestampLocalTZTypeInfo(LOCAL_ZONE.getId());
            default -> TypeInfoFactory.getPrimitiveTypeInfo(toString());
        };
    }

    /** With the names of all fields in lower case. */
    public HiveType inLowerCase() {
        return new HiveType(
                kind,
                size,
                scale,
                parts.stream().map(HiveType::inLowerCase).toList(),
                names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList());
    }

    public boolean is(Kind other) {
        return kind == other;
    }

    public boolean isIntegral() {
        return is(Kind.TINYINT) || is(Kind.SMALLINT) || is(Kind.INT) || is(Kind.BIGINT);
    }

    public boolean isFloating() {
        return is(Kind.FLOAT) || is(Kind.DOUBLE);
    }

    public boolean isNumeric() {
        return isIntegral() || isFloating() || is(Kind.DECIMAL);
    }

    public boolean isText() {
        return is(Kind.STRING) || is(Kind.VARCHAR) || is(Kind.CHAR);
    }

    public boolean isComplex() {
        return is(Kind.ARRAY) || is(Kind.MAP) || is(Kind.STRUCT) || is(Kind.UNIONTYPE);
    }

    /** The metastore's spelling. */
    @Override
    public String toString() {
        String name = kind.name().toLowerCase(Locale.ROOT);
        return switch (kind) {
            case DECIMAL -> "decimal(" + size + "," + scale + ")";
            case CHAR, VARCHAR -> name + "(" + size + ")";
            case TIMESTAMPLOCALTZ -> "timestamp with local time zone";
            case ARRAY, MAP, STRUCT, UNIONTYPE ->
                IntStream.range(0, parts.size())
                        .mapToObj(i -> (names.isEmpty() ? "" : names.get(i) + ":") + parts.get(i))
                        .collect(joining(",", name + "<", ">"));
            default -> name;
        };
    }
}
