package dev.hivetune.syntax.parse.build;

import static dev.hivetune.syntax.parse.build.Spans.span;

import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.grammar.HiveQlParser.BucketingContext;
import dev.hivetune.syntax.grammar.HiveQlParser.CommentContext;
import dev.hivetune.syntax.grammar.HiveQlParser.CreateTableContext;
import dev.hivetune.syntax.grammar.HiveQlParser.FileFormatContext;
import dev.hivetune.syntax.grammar.HiveQlParser.LocationContext;
import dev.hivetune.syntax.grammar.HiveQlParser.PartitioningContext;
import dev.hivetune.syntax.grammar.HiveQlParser.PropertiesContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ProviderContext;
import dev.hivetune.syntax.grammar.HiveQlParser.RowFormatContext;
import dev.hivetune.syntax.grammar.HiveQlParser.SkewContext;
import dev.hivetune.syntax.grammar.HiveQlParser.SourceOptionsContext;
import dev.hivetune.syntax.grammar.HiveQlParser.TableClauseContext;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** The clauses of a CREATE TABLE, which Hive takes in one order and Spark in any. */
record TableClauses(List<TableClauseContext> clauses) {
    private static final List<Class<? extends ParserRuleContext>> HIVE_ORDER = List.of(
            CommentContext.class,
            PartitioningContext.class,
            BucketingContext.class,
            SkewContext.class,
            RowFormatContext.class,
            FileFormatContext.class,
            LocationContext.class,
            PropertiesContext.class,
            SourceOptionsContext.class);

    static TableClauses of(CreateTableContext table, DialectNotes notes) {
        if (table.provider() != null) {
            noteProvider(table.provider(), notes);
        }
        Set<Integer> seen = new HashSet<>();
        for (TableClauseContext clause : table.tableClause()) {
            int place = HIVE_ORDER.indexOf(
                    clause.getRuleContext(ParserRuleContext.class, 0).getClass());
            Span keyword = span(clause.getStart());
            if (!seen.add(place)) {
                throw new SyntaxException(keyword, "the table has this clause already");
            }
            if (clause.sourceOptions() != null) {
                notes.sparkOnly(keyword, "OPTIONS", "Hive has TBLPROPERTIES");
            } else if (place < Collections.max(seen)) {
                notes.sparkOnly(
                        keyword,
                        "this order of clauses",
                        "Hive wants COMMENT, PARTITIONED BY, CLUSTERED BY, SKEWED BY, ROW FORMAT, STORED AS, LOCATION, TBLPROPERTIES");
            }
        }
        if (table.query() != null && table.AS() == null) {
            notes.sparkOnly(
                    span(table.query().getStart()),
                    "CREATE TABLE with a query but no AS",
                    "Hive needs AS, or a semicolon between two statements");
        }
        return new TableClauses(table.tableClause());
    }

    static void noteProvider(ProviderContext provider, DialectNotes notes) {
        notes.sparkOnly(span(provider), "USING a data source", "Hive has STORED AS");
    }

    <C extends ParserRuleContext> @Nullable C find(Class<C> kind) {
        return clauses.stream()
                .flatMap(clause -> clause.getRuleContexts(kind).stream())
                .findFirst()
                .orElse(null);
    }
}
