package dev.hivetune.hive;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.common.type.HiveIntervalYearMonth;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveIntervalDayTimeWritable;
import org.apache.hadoop.hive.serde2.io.HiveIntervalYearMonthWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.io.TimestampLocalTZWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StandardUnionObjectInspector.StandardUnion;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Converts between the plain values of {@link HiveType.Kind}, Hive's objects and text. */
public final class HiveValues {
    private HiveValues() {}

    /** The inspector of what {@link #toHive} returns. */
    public static ObjectInspector inspector(HiveType type) {
        return TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(type.info());
    }

    /** A value as Hive's JDBC driver and beeline show it. */
    public static String text(HiveType type, @Nullable Object value) {
        if (value == null) {
            return "NULL";
        }
        return switch (type.kind()) {
            // The protocol has no float: the server sends the double that is spelled like it.
            case FLOAT -> Double.valueOf(value.toString()).toString();
            case CHAR -> new HiveChar((String) value, type.size()).getPaddedValue();
            case BINARY -> new String((byte[]) value, StandardCharsets.UTF_8);
            case DATE -> withoutYearZero(String.valueOf(toHive(type, value)));
            case TIMESTAMP ->
                withFraction(withoutYearZero(timestamp((LocalDateTime) value).toString()));
            case TIMESTAMPLOCALTZ, INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME -> String.valueOf(toHive(type, value));
            case ARRAY, MAP, STRUCT, UNIONTYPE -> json(type, value);
            default -> value.toString();
        };
    }

    /** Hive's standard inspectors would put the names of fields in lower case. */
    private static String json(HiveType type, @Nullable Object value) {
        if (value == null || type.equals(type.inLowerCase()) || type.is(HiveType.Kind.UNIONTYPE)) {
            return SerDeUtils.getJSONString(toHive(type, value), inspector(type));
        }
        List<HiveType> parts = type.parts();
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> json(parts.get(0), entry.getKey()) + ":" + json(parts.get(1), entry.getValue()))
                    .collect(joining(",", "{", "}"));
        }
        List<?> values = (List<?>) value;
        return type.is(HiveType.Kind.ARRAY)
                ? values.stream().map(element -> json(parts.get(0), element)).collect(joining(",", "[", "]"))
                : IntStream.range(0, parts.size())
                        .mapToObj(i -> '"' + type.names().get(i) + "\":" + json(parts.get(i), values.get(i)))
                        .collect(joining(",", "{", "}"));
    }

    /** The driver's calendar calls that year 1 BC, and prints no era. */
    private static String withoutYearZero(String date) {
        return date.startsWith("0000") ? "0001" + date.substring(4) : date;
    }

    public static String withFraction(String timestamp) {
        return timestamp.contains(".") ? timestamp : timestamp + ".0";
    }

    /** A new writable object. */
    public static @Nullable Object toHive(HiveType type, @Nullable Object value) {
        if (value == null) {
            return null;
        }
        return switch (type.kind()) {
            case VOID -> null;
            case BOOLEAN -> new BooleanWritable((Boolean) value);
            case TINYINT -> new ByteWritable((Byte) value);
            case SMALLINT -> new ShortWritable((Short) value);
            case INT -> new IntWritable((Integer) value);
            case BIGINT -> new LongWritable((Long) value);
            case FLOAT -> new FloatWritable((Float) value);
            case DOUBLE -> new DoubleWritable((Double) value);
            case DECIMAL -> new HiveDecimalWritable(HiveDecimal.create((BigDecimal) value));
            case STRING -> new Text(((String) value).getBytes(StandardCharsets.UTF_8));
            case VARCHAR -> new HiveVarcharWritable(new HiveVarchar((String) value, type.size()));
            case CHAR -> new HiveCharWritable(new HiveChar((String) value, type.size()));
            case BINARY -> new BytesWritable((byte[]) value);
            case DATE -> new DateWritableV2((int) ((LocalDate) value).toEpochDay());
            case TIMESTAMP -> new TimestampWritableV2(timestamp((LocalDateTime) value));
            case TIMESTAMPLOCALTZ -> new TimestampLocalTZWritable(new TimestampTZ((ZonedDateTime) value));
            case INTERVAL_YEAR_MONTH -> new HiveIntervalYearMonthWritable(new HiveIntervalYearMonth((Integer) value));
            case INTERVAL_DAY_TIME -> new HiveIntervalDayTimeWritable(interval((Duration) value));
            case ARRAY, STRUCT -> listToHive(type, (List<?>) value);
            case MAP -> mapToHive(type, (Map<?, ?>) value);
            case UNIONTYPE -> unionToHive(type, (List<?>) value);
        };
    }

    /** A plain copy of any of Hive's objects, lazy ones included. The inspector must be of the type's kind. */
    public static @Nullable Object fromHive(HiveType type, ObjectInspector inspector, @Nullable Object object) {
        if (object == null || type.is(HiveType.Kind.VOID)) {
            return null;
        }
        if (inspector instanceof PrimitiveObjectInspector primitive) {
            Object value = primitive.getPrimitiveJavaObject(object);
            return value == null ? null : plain(type, value);
        }
        if (inspector instanceof MapObjectInspector map) {
            return mapFromHive(type, map, object);
        }
        List<@Nullable Object> values = new ArrayList<>();
        if (inspector instanceof ListObjectInspector list) {
            List<?> elements = list.getList(object);
            if (elements == null) {
                return null;
            }
            elements.forEach(element ->
                    values.add(fromHive(type.parts().get(0), list.getListElementObjectInspector(), element)));
        } else if (inspector instanceof StructObjectInspector struct) {
            for (StructField field : struct.getAllStructFieldRefs()) {
                values.add(fromHive(
                        type.parts().get(values.size()),
                        field.getFieldObjectInspector(),
                        struct.getStructFieldData(object, field)));
            }
        } else {
            UnionObjectInspector union = (UnionObjectInspector) inspector;
            int tag = union.getTag(object);
            values.add(tag);
            values.addAll(Collections.nCopies(type.parts().size(), null));
            values.set(
                    tag + 1,
                    fromHive(type.parts().get(tag), union.getObjectInspectors().get(tag), union.getField(object)));
        }
        return values;
    }

    private static @Nullable Object plain(HiveType type, Object value) {
        return switch (type.kind()) {
            case DECIMAL -> {
                BigDecimal rounded =
                        ((HiveDecimal) value).bigDecimalValue().setScale(type.scale(), RoundingMode.HALF_UP);
                yield rounded.precision() > type.size() ? null : rounded;
            }
            case VARCHAR -> new HiveVarchar((HiveVarchar) value, type.size()).getValue();
            case CHAR -> new HiveChar((HiveChar) value, type.size()).getStrippedValue();
            case DATE -> LocalDate.ofEpochDay(((Date) value).toEpochDay());
            case TIMESTAMP ->
                LocalDateTime.ofEpochSecond(
                        ((Timestamp) value).toEpochSecond(), ((Timestamp) value).getNanos(), ZoneOffset.UTC);
            case TIMESTAMPLOCALTZ -> ((TimestampTZ) value).getZonedDateTime();
            case INTERVAL_YEAR_MONTH -> ((HiveIntervalYearMonth) value).getTotalMonths();
            case INTERVAL_DAY_TIME ->
                Duration.ofSeconds(
                        ((HiveIntervalDayTime) value).getTotalSeconds(), ((HiveIntervalDayTime) value).getNanos());
            default -> value;
        };
    }

    private static Timestamp timestamp(LocalDateTime value) {
        Instant instant = value.toInstant(ZoneOffset.UTC);
        return Timestamp.ofEpochSecond(instant.getEpochSecond(), instant.getNano());
    }

    private static HiveIntervalDayTime interval(Duration value) {
        return new HiveIntervalDayTime(value.toSeconds(), value.toNanosPart());
    }

    private static List<@Nullable Object> listToHive(HiveType type, List<?> values) {
        List<@Nullable Object> objects = new ArrayList<>(values.size());
        for (Object value : values) {
            objects.add(toHive(type.parts().get(type.is(HiveType.Kind.ARRAY) ? 0 : objects.size()), value));
        }
        return objects;
    }

    private static Object mapToHive(HiveType type, Map<?, ?> entries) {
        Map<@Nullable Object, @Nullable Object> objects = new LinkedHashMap<>();
        entries.forEach((key, value) -> objects.put(
                toHive(type.parts().get(0), key), toHive(type.parts().get(1), value)));
        return objects;
    }

    private static Object unionToHive(HiveType type, List<?> places) {
        int tag = (Integer) places.get(0);
        return new StandardUnion((byte) tag, toHive(type.parts().get(tag), places.get(tag + 1)));
    }

    private static @Nullable Object mapFromHive(HiveType type, MapObjectInspector map, Object object) {
        Map<?, ?> objects = map.getMap(object);
        if (objects == null) {
            return null;
        }
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        objects.forEach((key, value) -> entries.put(
                fromHive(type.parts().get(0), map.getMapKeyObjectInspector(), key),
                fromHive(type.parts().get(1), map.getMapValueObjectInspector(), value)));
        return entries;
    }
}
