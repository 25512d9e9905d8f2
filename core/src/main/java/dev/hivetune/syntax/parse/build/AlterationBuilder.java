package dev.hivetune.syntax.parse.build;

import static dev.hivetune.syntax.parse.build.Spans.span;
import static dev.hivetune.syntax.parse.build.Terminals.each;
import static dev.hivetune.syntax.parse.build.Terminals.optional;

import dev.hivetune.syntax.grammar.HiveQlParser.AddColumnsContext;
import dev.hivetune.syntax.grammar.HiveQlParser.AddConstraintContext;
import dev.hivetune.syntax.grammar.HiveQlParser.AddPartitionsContext;
import dev.hivetune.syntax.grammar.HiveQlParser.AdjustBucketsContext;
import dev.hivetune.syntax.grammar.HiveQlParser.AlterationContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ChangeColumnContext;
import dev.hivetune.syntax.grammar.HiveQlParser.DropPartitionsContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ExchangePartitionContext;
import dev.hivetune.syntax.grammar.HiveQlParser.OtherContext;
import dev.hivetune.syntax.grammar.HiveQlParser.RenamePartitionContext;
import dev.hivetune.syntax.grammar.HiveQlParser.RenameTableContext;
import dev.hivetune.syntax.grammar.HiveQlParser.RetypePartitionColumnContext;
import dev.hivetune.syntax.grammar.HiveQlParser.SetBucketsContext;
import dev.hivetune.syntax.grammar.HiveQlParser.SetFileFormatContext;
import dev.hivetune.syntax.grammar.HiveQlParser.SetLocationContext;
import dev.hivetune.syntax.grammar.HiveQlParser.SetPropertiesContext;
import dev.hivetune.syntax.grammar.HiveQlParser.SetSerdeContext;
import dev.hivetune.syntax.tree.Alteration;
import java.util.List;
import java.util.Map;

/** Builds what an ALTER TABLE changes. */
final class AlterationBuilder {
    private final Terminals leaves;
    private final TableBuilder tables;

    AlterationBuilder(Terminals leaves, TableBuilder tables) {
        this.leaves = leaves;
        this.tables = tables;
    }

    Alteration alteration(AlterationContext context) {
        if (context instanceof RenameTableContext rename) {
            return new Alteration.RenameTable(leaves.qualifiedName(rename.tableName()));
        }
        if (context instanceof RenamePartitionContext rename) {
            return new Alteration.RenamePartition(tables.partitionSpec(rename.partitionSpec()));
        }
        if (context instanceof AddColumnsContext add) {
            return new Alteration.AddColumns(
                    each(add.columnDefinition(), tables::column), add.REPLACE() != null, add.CASCADE() != null);
        }
        if (context instanceof ChangeColumnContext change) {
            return new Alteration.ChangeColumn(
                    leaves.name(change.old),
                    tables.column(change.columnDefinition()),
                    change.FIRST() != null,
                    optional(change.after, leaves::name),
                    change.CASCADE() != null);
        }
        if (context instanceof RetypePartitionColumnContext retype) {
            return new Alteration.RetypePartitionColumn(tables.column(retype.columnDefinition()));
        }
        if (context instanceof AddPartitionsContext add) {
            return new Alteration.AddPartitions(
                    each(add.newPartition(), added -> added.built), add.ifNotExists() != null);
        }
        if (context instanceof DropPartitionsContext drop) {
            return new Alteration.DropPartitions(
                    each(drop.partitionSpec(), tables::partitionSpec), drop.ifExists() != null);
        }
        if (context instanceof AddConstraintContext add) {
            return new Alteration.AddConstraint(tables.constraint(add.tableConstraint()));
        }
        return storageAlteration(context);
    }

    private Alteration storageAlteration(AlterationContext context) {
        if (context instanceof SetPropertiesContext set) {
            Map<String, String> properties = leaves.properties(set.properties());
            boolean ofSerde = set.SERDEPROPERTIES() != null;
            return set.SET() != null
                    ? new Alteration.SetProperties(properties, ofSerde)
                    : new Alteration.UnsetProperties(List.copyOf(properties.keySet()), ofSerde, set.ifExists() != null);
        }
        if (context instanceof SetSerdeContext set) {
            return new Alteration.SetSerde(leaves.string(set.string()), leaves.properties(set.properties()));
        }
        if (context instanceof SetFileFormatContext set) {
            return new Alteration.SetFileFormat(tables.fileFormat(set.formatName()));
        }
        if (context instanceof SetLocationContext set) {
            return new Alteration.SetLocation(leaves.string(set.location().string()));
        }
        if (context instanceof SetBucketsContext set) {
            return new Alteration.SetBuckets(optional(set.bucketing(), tables::bucketing));
        }
        if (context instanceof AdjustBucketsContext adjust) {
            return new Alteration.AdjustBuckets(optional(adjust.count(), leaves::count));
        }
        if (context instanceof ExchangePartitionContext exchange) {
            return new Alteration.ExchangePartition(
                    tables.partitionSpec(exchange.partitionSpec()), leaves.qualifiedName(exchange.tableName()));
        }
        if (context instanceof OtherContext other
                && other.otherAlteration().CONSTRAINT() != null
                && other.getChildCount() == 2) {
            return new Alteration.DropConstraint(span(context), leaves.name(other.getStop(), span(other.getStop())));
        }
        return new Alteration.Other(span(context));
    }
}
