package dev.hivetune.verify.program;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Refusal;
import dev.hivetune.plan.typed.Environment;
import dev.hivetune.plan.typed.TypedQuery;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.PartitionSpec;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.verify.table.RowType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * What LOAD, ALTER TABLE and the TRUNCATE of a partition do to rows, which is enough for a job's test. They also change files,
 * folders and properties, which a comparison of two scripts would overlook.
 *
 * @param planner plans a query against the tables as they are now, for the statement at a span
 */
record StorageStatements(
        Source source,
        Catalog catalog,
        Contents contents,
        MemoryTables memory,
        Environment environment,
        BiFunction<Query, Span, Plan> planner) {
    /** False for any other statement. */
    boolean follow(Statement statement) {
        if (statement instanceof Statement.Load load) {
            load(load);
            return true;
        } else if (statement instanceof Statement.Truncate truncate
                && truncate.columns().isEmpty()) {
            deletePartitions(
                    catalog.resolve(truncate.table()),
                    truncate.partition().stream().toList(),
                    truncate.span());
            return true;
        }
        return statement instanceof Statement.AlterTable alter && follow(alter);
    }

    private boolean follow(Statement.AlterTable alter) {
        Alteration alteration = alter.alteration();
        if (alteration instanceof Alteration.DropPartitions drop) {
            deletePartitions(catalog.resolve(alter.table()), drop.partitions(), alter.span());
        } else if (alteration instanceof Alteration.RenameTable rename) {
            contents.rename(catalog.resolve(alter.table()), catalog.resolve(rename.to()), alter.span());
        } else if (!keepsRows(alteration)) {
            return false;
        }
        catalog.apply(alter);
        return true;
    }

    /** The rows that a new partition finds in its folder are among those that the test gives the table. */
    private static boolean keepsRows(Alteration alteration) {
        return alteration instanceof Alteration.AddPartitions
                || alteration instanceof Alteration.Other
                || (alteration instanceof Alteration.SetProperties set && !set.ofSerde());
    }

    /** An INSERT from one more input, which stands for the file. */
    private void load(Statement.Load load) {
        TableName name = catalog.resolve(load.table());
        RowType shape = contents.shapeOf(name, load.span());
        Insertion insertion = new Insertion(
                new Destination.IntoTable(
                        load.span(), load.table(), load.overwrite(), load.partition(), false, List.of()),
                shape,
                catalog,
                environment);
        RowType ofFile = insertion.selectedShape();
        TypedQuery rows = TypedQuery.of(
                List.of(),
                parsed("SELECT * FROM file"),
                Optional.empty(),
                catalog.withTables(any -> ofFile.asTable()),
                environment);
        Plan plan = new Plan(
                insertion.wholeRows(rows),
                Map.of(new TableName(catalog.database(), "file"), contents.nextFileFor(name, ofFile, load.span())),
                source.position(load.span().start()),
                false,
                memory);
        contents.write(
                name,
                new TableContent.Written(
                        contents.beforeWrite(name, shape, load.span()), plan, load.overwrite(), insertion.fixedKeys()));
    }

    /** The table is written anew with its other rows. One that has neither DDL nor a reader has no rows to lose. */
    private void deletePartitions(TableName name, List<PartitionSpec> partitions, Span span) {
        if (!contents.hasKnownColumns(name) && !contents.permanent().containsKey(name)) {
            return;
        }
        TableContent empty = new TableContent(contents.shapeOf(name, span), new TableContent.Empty());
        String deleted = partitions.stream().map(this::conditionOf).collect(joining(" OR "));
        try {
            Query rest = parsed("SELECT * FROM " + name.quoted() + " WHERE NOT (" + deleted + ")");
            contents.write(name, new TableContent.Written(empty, planner.apply(rest, span), true, List.of()));
        } catch (Refusal inMadeUpText) {
            throw new Refusal(span, inMadeUpText.problem().message());
        }
    }

    private String conditionOf(PartitionSpec partition) {
        return partition.entries().stream()
                .map(entry -> entry.value()
                        .map(value -> source.text(entry.column().span().through(value.span())))
                        .orElse("TRUE"))
                .collect(joining(" AND "));
    }

    private static Query parsed(String query) {
        if (ScriptParser.parse(new Source("", query)).statements().get(0)
                instanceof Statement.QueryStatement statement) {
            return statement.query();
        }
        throw new Refusal(Span.at(0), "a test cannot read this PARTITION clause");
    }
}
