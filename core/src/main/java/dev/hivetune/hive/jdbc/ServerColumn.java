package dev.hivetune.hive.jdbc;

import static java.util.stream.Collectors.joining;

import dev.hivetune.hive.HiveValues;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.hive.service.rpc.thrift.TCLIServiceConstants;
import org.apache.hive.service.rpc.thrift.TColumnDesc;
import org.apache.hive.service.rpc.thrift.TPrimitiveTypeEntry;

/** A column of a result. Of an array, map or struct the server tells only that word. */
public record ServerColumn(String name, String kind, List<Integer> sizes) {
    private static final List<String> SIZES = List.of(
            TCLIServiceConstants.CHARACTER_MAXIMUM_LENGTH, TCLIServiceConstants.PRECISION, TCLIServiceConstants.SCALE);

    static ServerColumn of(TColumnDesc column) {
        TPrimitiveTypeEntry type = column.getTypeDesc().getTypes().get(0).getPrimitiveEntry();
        String kind = TCLIServiceConstants.TYPE_NAMES.getOrDefault(type.getType(), "STRING");
        return new ServerColumn(
                column.getColumnName(),
                kind.equals("NULL") ? "void" : kind.toLowerCase(Locale.ROOT),
                type.isSetTypeQualifiers()
                        ? SIZES.stream()
                                .flatMap(size -> Stream.ofNullable(
                                        type.getTypeQualifiers().getQualifiers().get(size)))
                                .map(size -> size.getI32Value())
                                .toList()
                        : List.of());
    }

    /** In Hive's spelling, such as {@code decimal(10,2)}. */
    public String type() {
        return sizes.isEmpty() ? kind : sizes.stream().map(String::valueOf).collect(joining(",", kind + "(", ")"));
    }

    /** As {@link HiveValues#text} spells the same value. */
    String text(Object sent) {
        if (sent instanceof byte[] bytes) {
            return new String(bytes, StandardCharsets.UTF_8);
        }
        return switch (kind) {
            case "timestamp" -> HiveValues.withFraction(sent.toString());
            case "decimal" -> new BigDecimal(sent.toString()).toString();
            default -> sent.toString();
        };
    }
}
