package dev.hivetune.generate;

import static java.util.stream.Collectors.joining;

import dev.hivetune.hive.format.PartitionNames;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.List;
import java.util.Optional;

/** One partition to add. Without a {@code location} Hive puts it under the table's folder. */
public record NewPartition(List<Value> values, Optional<String> location) {
    public record Value(String column, String text) {}

    /** A path from the root, or a URL. */
    public static boolean isAbsolute(String folder) {
        return folder.matches("(?s)/.*|[A-Za-z][A-Za-z0-9+.-]*:/.*");
    }

    /** The folders that Hive would give it, as in {@code day=20150507/city=a%2Fb}. */
    public String path() {
        return values.stream()
                .map(value -> PartitionNames.escape(value.column()) + "=" + PartitionNames.escape(value.text()))
                .collect(joining("/"));
    }

    public String clause() {
        return values.stream()
                        .map(value -> Name.quoted(value.column()) + " = " + Expression.Literal.quoted(value.text()))
                        .collect(joining(", ", "PARTITION (", ")"))
                + location.map(folder -> " LOCATION " + Expression.Literal.quoted(folder))
                        .orElse("");
    }
}
