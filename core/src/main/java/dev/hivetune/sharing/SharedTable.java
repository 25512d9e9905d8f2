package dev.hivetune.sharing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.Target;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.RoughType;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The table that stands in for a piece of work.
 *
 * @param columns their names, by signature
 * @param conditions the signatures of the conjuncts that it has applied
 * @param inputs the tables that its query scans
 */
record SharedTable(
        TableName name,
        String query,
        Map<String, String> columns,
        Set<String> conditions,
        List<RoughType> types,
        Set<TableName> inputs) {
    /** Hive's own format for the rows between two stages. */
    private static final String EXACT_FORMAT =
            "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe'\nSTORED AS SEQUENCEFILE";

    /** Hive's ORC can change old dates and timestamps, -0.0, and NULLs in collections. */
    private static final Set<RoughType.Family> KEPT_BY_ORC = EnumSet.of(
            RoughType.Family.INTEGER,
            RoughType.Family.DECIMAL,
            RoughType.Family.TEXT,
            RoughType.Family.BINARY,
            RoughType.Family.OTHER);

    static Set<TableName> scannedBy(List<Relation> relations) {
        return Relation.withDescendants(relations).stream()
                .flatMap(relation -> relation instanceof Relation.Scan scan ? Stream.of(scan.name()) : Stream.empty())
                .collect(toCollection(LinkedHashSet::new));
    }

    String nameOf(String signature) {
        return requireNonNull(columns.get(signature));
    }

    /** No table can have a column of the type of a bare NULL. */
    boolean canBeStored() {
        return types.stream().noneMatch(type -> type.holds(RoughType.Family.NULL));
    }

    /** The job that builds it. */
    String script(Target target) {
        String format = target.isSpark()
                ? "STORED AS PARQUET"
                : types.stream().map(RoughType::family).allMatch(KEPT_BY_ORC::contains)
                        ? "STORED AS ORC"
                        : EXACT_FORMAT;
        String table = StatementText.nameOf(name);
        return "DROP TABLE IF EXISTS " + table + ";\nCREATE TABLE " + table + " " + format + " AS\n" + query + ";\n";
    }

    /** For the cost model and the verifier, which take a temporary table to be part of the query after it. */
    String asTemporary() {
        return "CREATE TEMPORARY TABLE " + StatementText.nameOf(name) + " STORED AS ORC AS\n" + query + ";\n";
    }
}
