package dev.hivetune.syntax.parse.build;

import static dev.hivetune.syntax.parse.build.Terminals.optional;

import dev.hivetune.syntax.grammar.HiveQlLexer;
import dev.hivetune.syntax.grammar.HiveQlParser.AlterDatabaseContext;
import dev.hivetune.syntax.grammar.HiveQlParser.CheckPartitionsContext;
import dev.hivetune.syntax.grammar.HiveQlParser.DescribeDatabaseContext;
import dev.hivetune.syntax.grammar.HiveQlParser.DescribeFunctionContext;
import dev.hivetune.syntax.grammar.HiveQlParser.DescribeTableContext;
import dev.hivetune.syntax.grammar.HiveQlParser.PartitionSpecContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ShowColumnsContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ShowCreateTableContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ShowNamesContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ShowPartitionsContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ShowPatternContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ShowPropertiesContext;
import dev.hivetune.syntax.grammar.HiveQlParser.TableNameContext;
import dev.hivetune.syntax.grammar.HiveQlParser.UtilityContext;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.PartitionSpec;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Utility;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds the statements that only an engine reads. */
public final class UtilityBuilder {
    private final Terminals terminals = new Terminals();
    private final TableBuilder tables = new TableBuilder(terminals, new QueryBuilder(terminals));

    public Utility utility(UtilityContext context) {
        if (context instanceof ShowNamesContext show) {
            return new Utility.ShowNames(
                    kind(show), optional(show.database, terminals::name), pattern(show.showPattern()));
        }
        if (context instanceof DescribeDatabaseContext describe) {
            return new Utility.DescribeDatabase(terminals.name(describe.anyName()), describe.EXTENDED() != null);
        }
        if (context instanceof DescribeFunctionContext describe) {
            String name = optional(describe.string(), terminals::string)
                    .or(() -> optional(
                            describe.tableName(),
                            written -> terminals.qualifiedName(written).key()))
                    .orElseGet(() -> terminals.text(describe.getStop()));
            return new Utility.DescribeFunction(name, describe.EXTENDED() != null);
        }
        if (context instanceof AlterDatabaseContext alter) {
            return new Utility.AlterDatabase(
                    terminals.name(alter.anyName()),
                    terminals.properties(alter.properties()),
                    tables.location(alter.location()));
        }
        return ofTable(context, terminals.qualifiedName(context.getRuleContext(TableNameContext.class, 0)));
    }

    private Utility ofTable(UtilityContext context, QualifiedName table) {
        Optional<PartitionSpec> partition =
                optional(context.getRuleContext(PartitionSpecContext.class, 0), tables::partitionSpec);
        if (context instanceof ShowColumnsContext show) {
            Optional<Name> database = optional(show.database, terminals::name).or(table::database);
            return new Utility.ShowColumns(
                    new QualifiedName(table.span(), database, table.name()), pattern(show.showPattern()));
        }
        if (context instanceof ShowPartitionsContext) {
            return new Utility.ShowPartitions(table, partition);
        }
        if (context instanceof ShowPropertiesContext show) {
            return new Utility.ShowProperties(table, optional(show.string(), terminals::string));
        }
        if (context instanceof ShowCreateTableContext) {
            return new Utility.ShowCreateTable(table);
        }
        if (context instanceof DescribeTableContext describe) {
            return new Utility.DescribeTable(
                    table, describe.detail != null, partition, optional(describe.anyName(), terminals::name));
        }
        if (context instanceof CheckPartitionsContext check) {
            return new Utility.CheckPartitions(
                    table, check.REPAIR() != null, check.DROP() == null, check.DROP() != null || check.SYNC() != null);
        }
        return new Utility.Analyze(table);
    }

    private static Utility.ShowNames.Kind kind(ShowNamesContext context) {
        return switch (context.kind.getType()) {
            case HiveQlLexer.TABLES -> Utility.ShowNames.Kind.TABLES;
            case HiveQlLexer.VIEWS -> Utility.ShowNames.Kind.VIEWS;
            case HiveQlLexer.FUNCTIONS -> Utility.ShowNames.Kind.FUNCTIONS;
            default -> Utility.ShowNames.Kind.DATABASES;
        };
    }

    private Optional<String> pattern(@Nullable ShowPatternContext context) {
        return optional(
                context,
                pattern -> pattern.string() != null
                        ? terminals.string(pattern.string())
                        : terminals.name(pattern.bareAlias()).key());
    }
}
