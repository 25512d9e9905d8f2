package dev.hivetune.verify.job;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveType;
import dev.hivetune.verify.job.JobTest.Heading;
import dev.hivetune.verify.job.JobTest.Section;
import dev.hivetune.verify.table.Database;
import dev.hivetune.verify.table.InputTable;
import dev.hivetune.verify.table.Row;
import dev.hivetune.verify.table.RowType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes tables of a test's sections. */
record SectionRows(JobTest test) {
    /** The types that a test names win over those that were inferred, and its columns need not all be read. */
    Map<TableName, Table> declaredIn(Map<TableName, Table> inferred) {
        Map<TableName, Table> declared = new HashMap<>(inferred);
        declared.replaceAll((name, table) ->
                sectionOf(name).map(section -> with(section.columns(), table)).orElse(table));
        return declared;
    }

    private Table with(List<Heading> headings, Table table) {
        Map<String, Table.Attribute> columns = new LinkedHashMap<>();
        Map<String, Table.Attribute> keys = new LinkedHashMap<>();
        table.columns().forEach(column -> columns.put(column.name(), column));
        table.partitionColumns().forEach(key -> keys.put(key.name(), key));
        for (Heading heading : headings) {
            Map<String, Table.Attribute> owner = keys.containsKey(heading.name()) ? keys : columns;
            if (heading.type().isPresent() || !owner.containsKey(heading.name())) {
                owner.put(
                        heading.name(),
                        new Table.Attribute(
                                heading.name(), Optional.of(typeOf(heading).toString())));
            }
        }
        return new Table(List.copyOf(columns.values()), List.copyOf(keys.values()), false, Optional.empty());
    }

    private HiveType typeOf(Heading heading) {
        String written = heading.type().orElse("string");
        try {
            return HiveType.parse(written.toLowerCase(Locale.ROOT).replace(" ", ""));
        } catch (HiveFailure unknown) {
            throw test.error(heading.offset(), "Hive has no type " + written);
        }
    }

    /** A table that the job no longer reads is passed over, so that the test outlives such a change. */
    Database databaseOf(List<InputTable> tables) {
        Map<TableName, List<Row>> contents = new HashMap<>();
        for (InputTable table : tables) {
            sectionOf(table.name())
                    .ifPresent(section -> contents.put(
                            table.name(), rowsOf(section, table.shape(), positionsOf(section, table.shape()))));
        }
        return new Database(tables, contents);
    }

    private Optional<Section> sectionOf(TableName table) {
        return test.given().stream()
                .filter(section -> section.subject().equals(table.toString()))
                .findFirst();
    }

    /** Of a name that several columns have, the first heading means the first. */
    List<Integer> positionsOf(Section section, RowType shape) {
        List<Integer> positions = new ArrayList<>();
        for (Heading heading : section.columns()) {
            positions.add(IntStream.range(0, shape.size())
                    .filter(column ->
                            PlannedJob.nameOf(shape, column).equals(heading.name()) && !positions.contains(column))
                    .findFirst()
                    .orElseThrow(() -> test.error(
                            heading.offset(),
                            section.subject() + " has no such column as " + heading.name() + "; it has "
                                    + IntStream.range(0, shape.size())
                                            .mapToObj(column -> PlannedJob.nameOf(shape, column))
                                            .collect(joining(", ")))));
        }
        return positions;
    }

    /** The other columns are NULL. */
    List<Row> rowsOf(Section section, RowType shape, List<Integer> positions) {
        List<Row> rows = new ArrayList<>();
        for (List<JobTest.Cell> written : section.rows()) {
            List<@Nullable Object> cells = new ArrayList<>(Collections.nCopies(shape.size(), null));
            for (int i = 0; i < written.size(); i++) {
                cells.set(positions.get(i), valueOf(written.get(i), shape.type(positions.get(i))));
            }
            rows.add(new Row(cells));
        }
        return rows;
    }

    private @Nullable Object valueOf(JobTest.Cell cell, HiveType type) {
        return cell.text()
                .map(text -> CellText.read(type, text)
                        .orElseThrow(() ->
                                test.error(cell.offset(), CellText.of(text) + " is not a value of the type " + type)))
                .orElse(null);
    }
}
