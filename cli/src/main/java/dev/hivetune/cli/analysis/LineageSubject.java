package dev.hivetune.cli.analysis;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.TableName;
import dev.hivetune.cli.UserError;
import dev.hivetune.lineage.LineageNode;
import dev.hivetune.lineage.WarehouseLineage;
import dev.hivetune.report.Cells;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.rules.settings.Spelling;
import dev.hivetune.syntax.Placeholders;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What {@code --of} names: a table or a column, with or without its database. */
final class LineageSubject {
    private static final int NAMES_SHOWN = 5;

    private LineageSubject() {}

    /** {@code a.b} is a table if there is such a one, and else the column b of the table a. */
    static LineageNode find(String written, WarehouseLineage lineage) {
        String name = Placeholders.lowerCaseAround(written.replace("`", "").strip());
        Set<LineageNode> tables = lineage.tables();
        Optional<LineageNode> table = only(name, tables);
        int dot = name.lastIndexOf('.');
        if (table.isPresent()) {
            return table.get();
        }
        TableName owner = only(name.substring(0, Math.max(0, dot)), tables)
                .orElseThrow(() -> new UserError("no script reads or writes a table " + shown(written)
                        + guess(
                                name,
                                tables.stream()
                                        .map(node -> dot < 0 ? node.table().name() : node.toString()))))
                .table();
        String column = name.substring(dot + 1);
        Set<String> columns = lineage.columns().stream()
                .filter(node -> node.table().equals(owner))
                .flatMap(node -> node.column().stream())
                .collect(toSet());
        if (!columns.contains(column) && !columns.contains(LineageNode.ANY_COLUMN)) {
            throw new UserError(shown("no script reads or writes a column " + column + " of " + owner)
                    + guess(column, columns.stream()));
        }
        return LineageNode.of(owner, column);
    }

    private static Optional<LineageNode> only(String name, Set<LineageNode> tables) {
        List<LineageNode> named = tables.stream()
                .filter(node ->
                        node.toString().equals(name) || node.table().name().equals(name))
                .toList();
        if (named.size() > 1) {
            throw new UserError(shown("several databases have a table " + name + "; name one, as in: "
                    + named.stream()
                            .limit(NAMES_SHOWN)
                            .map(LineageNode::toString)
                            .collect(joining(", "))));
        }
        return named.stream().findFirst();
    }

    private static String shown(String text) {
        return Cells.printable(Secrets.hiddenInNames(text));
    }

    private static String guess(String name, Stream<String> names) {
        return Spelling.nearest(name, List.of(names.collect(toSet())))
                .map(nearest -> "; did you mean " + shown(nearest) + "?")
                .orElse("");
    }
}
