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
    private final Terminals terminals;
    private final TableBuilder tables;

    AlterationBuilder(Terminals terminals, TableBuilder tables) {
        this.terminals = terminals;
        this.tables = tables;
    }

    Alteration alteration(AlterationContext context) {
        if (context instanceof RenameTableContext rename) {
            return new Alteration.RenameTable(terminals.qualifiedName(rename.tableName()));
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
                    terminals.name(change.old),
                    tables.column(change.columnDefinition()),
                    change.FIRST() != null,
                    optional(change.after, terminals::name),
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
            return new Alteration.AddConstraint(tables.constraints().ofTable(add.tableConstraint()));
        }
        return storageAlteration(context);
    }

    private Alteration storageAlteration(AlterationContext context) {
        if (context instanceof SetPropertiesContext set) {
            Map<String, String> properties = terminals.properties(set.properties());
            boolean ofSerde = set.SERDEPROPERTIES() != null;
            return set.SET() != null
                    ? new Alteration.SetProperties(properties, ofSerde)
                    : new Alteration.UnsetProperties(List.copyOf(properties.keySet()), ofSerde, set.ifExists() != null);
        }
        if (context instanceof SetSerdeContext set) {
            return new Alteration.SetSerde(terminals.string(set.string()), terminals.properties(set.properties()));
        }
        if (context instanceof SetFileFormatContext set) {
            return new Alteration.SetFileFormat(tables.fileFormat(set.formatName()));
        }
        if (context instanceof SetLocationContext set) {
            return new Alteration.SetLocation(terminals.string(set.location().string()));
        }
        if (context instanceof SetBucketsContext set) {
            return new Alteration.SetBuckets(optional(set.bucketing(), tables::bucketing));
        }
        if (context instanceof AdjustBucketsContext adjust) {
            return new Alteration.AdjustBuckets(optional(adjust.count(), terminals::count));
        }
        if (context instanceof ExchangePartitionContext exchange) {
            return new Alteration.ExchangePartition(
                    tables.partitionSpec(exchange.partitionSpec()), terminals.qualifiedName(exchange.tableName()));
        }
        if (context instanceof OtherContext other
                && other.otherAlteration().CONSTRAINT() != null
                && other.getChildCount() == 2) {
            return new Alteration.DropConstraint(span(context), terminals.name(other.getStop(), span(other.getStop())));
        }
        return new Alteration.Other(span(context));
    }
}
