package dev.hivetune.syntax.tree;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a {@link Statement.Opaque} says, for the engine that must run it. None of these changes a table's columns, so
 * the optimizer has no need to read them.
 */
public sealed interface Utility {
    /** SHOW DATABASES, TABLES, VIEWS or FUNCTIONS. */
    record ShowNames(Kind kind, Optional<Name> database, Optional<String> pattern) implements Utility {
        public enum Kind {
            DATABASES,
            TABLES,
            VIEWS,
            FUNCTIONS
        }
    }

    record ShowColumns(QualifiedName table, Optional<String> pattern) implements Utility {}

    record ShowPartitions(QualifiedName table, Optional<PartitionSpec> partition) implements Utility {}

    record ShowProperties(QualifiedName table, Optional<String> key) implements Utility {}

    record ShowCreateTable(QualifiedName table) implements Utility {}

    /** {@code detailed} is true after EXTENDED or FORMATTED. */
    record DescribeTable(
            QualifiedName table, boolean detailed, Optional<PartitionSpec> partition, Optional<Name> column)
            implements Utility {}

    record DescribeDatabase(Name database, boolean detailed) implements Utility {}

    record DescribeFunction(String name, boolean detailed) implements Utility {}

    /** MSCK. Without {@code repair} it only reports. */
    record CheckPartitions(QualifiedName table, boolean repair, boolean add, boolean drop) implements Utility {}

    record Analyze(QualifiedName table) implements Utility {}

    record AlterDatabase(Name database, Map<String, String> properties, Optional<String> location) implements Utility {}

    /** ADD JAR, FILE or ARCHIVE. */
    record AddResources(boolean jars, List<String> paths) implements Utility {}
}
