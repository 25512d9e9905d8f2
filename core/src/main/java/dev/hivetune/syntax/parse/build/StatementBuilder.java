package dev.hivetune.syntax.parse.build;

import static dev.hivetune.syntax.parse.build.Spans.span;
import static dev.hivetune.syntax.parse.build.Terminals.each;
import static dev.hivetune.syntax.parse.build.Terminals.optional;

import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.grammar.HiveQlParser.BranchContext;
import dev.hivetune.syntax.grammar.HiveQlParser.CreateDatabaseContext;
import dev.hivetune.syntax.grammar.HiveQlParser.CreateFunctionContext;
import dev.hivetune.syntax.grammar.HiveQlParser.CreateMacroContext;
import dev.hivetune.syntax.grammar.HiveQlParser.CteContext;
import dev.hivetune.syntax.grammar.HiveQlParser.DataContext;
import dev.hivetune.syntax.grammar.HiveQlParser.DestinationContext;
import dev.hivetune.syntax.grammar.HiveQlParser.DirectoryDestinationContext;
import dev.hivetune.syntax.grammar.HiveQlParser.DropDatabaseContext;
import dev.hivetune.syntax.grammar.HiveQlParser.DropFunctionContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ExplainContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ExpressionContext;
import dev.hivetune.syntax.grammar.HiveQlParser.InsertBranchContext;
import dev.hivetune.syntax.grammar.HiveQlParser.InsertContext;
import dev.hivetune.syntax.grammar.HiveQlParser.LoadContext;
import dev.hivetune.syntax.grammar.HiveQlParser.MultiInsertContext;
import dev.hivetune.syntax.grammar.HiveQlParser.NegationContext;
import dev.hivetune.syntax.grammar.HiveQlParser.NewPartitionContext;
import dev.hivetune.syntax.grammar.HiveQlParser.SetStepContext;
import dev.hivetune.syntax.grammar.HiveQlParser.StatementContext;
import dev.hivetune.syntax.grammar.HiveQlParser.TableDestinationContext;
import dev.hivetune.syntax.grammar.HiveQlParser.UncacheContext;
import dev.hivetune.syntax.grammar.HiveQlParser.UseContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ValuesRowContext;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;

/** Builds the tree's statements from the grammar's. */
public final class StatementBuilder {
    private final Terminals terminals = new Terminals();
    private final QueryBuilder queries = new QueryBuilder(terminals);
    private final TableBuilder tables = new TableBuilder(terminals, queries);

    public DialectNotes notes() {
        return terminals.notes();
    }

    /** Builds a part as soon as the grammar has read it. Its own parts are built already. */
    public void build(ParserRuleContext finished) {
        if (finished instanceof NegationContext negation) {
            negation.built = queries.expressions().negation(negation);
        } else if (finished instanceof ExpressionContext expression) {
            expression.built = queries.expressions().disjunction(expression);
        } else if (finished instanceof ValuesRowContext row) {
            row.built = queries.row(row);
        } else if (finished instanceof SetStepContext step) {
            step.built = queries.step(step);
        } else if (finished instanceof CteContext table) {
            table.built = queries.cte(table);
        } else if (finished instanceof NewPartitionContext added) {
            added.built = new Alteration.NewPartition(
                    tables.partitionSpec(added.partitionSpec()), tables.location(added.location()));
        }
    }

    public Statement statement(StatementContext context) {
        Span span = span(context);
        if (context instanceof DataContext data) {
            return data(data);
        }
        if (context instanceof ExplainContext explain) {
            return new Statement.Explain(span, statement(explain.statement()));
        }
        if (context instanceof LoadContext load) {
            return new Statement.Load(
                    span,
                    load.LOCAL() != null,
                    terminals.string(load.string(0)),
                    load.OVERWRITE() != null,
                    terminals.qualifiedName(load.tableName()),
                    optional(load.partitionSpec(), tables::partitionSpec),
                    load.INPUTFORMAT() != null);
        }
        if (context instanceof UncacheContext) {
            notes().sparkOnly(
                            span(context.getStart()),
                            terminals.text(context.getStart()).toUpperCase(Locale.ROOT),
                            "Hive caches no tables, so leave it out");
            return new Statement.Opaque(span);
        }
        if (context instanceof UseContext use) {
            return new Statement.Use(span, terminals.name(use.anyName()));
        }
        if (context instanceof CreateDatabaseContext create) {
            return new Statement.CreateDatabase(
                    span,
                    terminals.name(create.anyName()),
                    create.ifNotExists() != null,
                    tables.comment(create.comment()),
                    tables.location(create.location()),
                    terminals.properties(create.properties()));
        }
        if (context instanceof DropDatabaseContext drop) {
            return new Statement.DropDatabase(
                    span, terminals.name(drop.anyName()), drop.ifExists() != null, drop.CASCADE() != null);
        }
        return function(context).orElseGet(() -> tables.statement(context));
    }

    private Optional<Statement> function(StatementContext context) {
        Span span = span(context);
        if (context instanceof CreateFunctionContext create) {
            return Optional.of(new Statement.CreateFunction(
                    span,
                    terminals.qualifiedName(create.tableName()),
                    create.TEMPORARY() != null,
                    terminals.string(create.string()),
                    each(create.resource(), resource -> terminals.string(resource.string()))));
        }
        if (context instanceof CreateMacroContext create) {
            return Optional.of(new Statement.CreateMacro(
                    span,
                    terminals.name(create.anyName()),
                    each(create.columnDefinition(), tables::column),
                    queries.expressions().expression(create.expression())));
        }
        if (context instanceof DropFunctionContext drop) {
            return Optional.of(new Statement.DropFunction(
                    span,
                    terminals.qualifiedName(drop.tableName()),
                    drop.TEMPORARY() != null,
                    drop.ifExists() != null));
        }
        return Optional.empty();
    }

    private Statement data(DataContext context) {
        Span span = span(context);
        if (context.queryBody() != null) {
            Query query = queries.query(span, context.withClause(), context.queryBody());
            return new Statement.QueryStatement(query.span(), query);
        }
        List<Query.Cte> with = queries.ctes(context.withClause());
        if (context.multiInsert() != null) {
            return multiInsert(span, with, context.multiInsert());
        }
        InsertContext insert = context.insert();
        Span rows = span(insert.queryBody());
        if (insert.withClause() != null) {
            notes().sparkOnly(span(insert.withClause().getStart()), "WITH after INSERT", "Hive wants it before INSERT");
            rows = span(insert.withClause()).through(rows);
        }
        Statement.Insert.Branch branch = new Statement.Insert.Branch(
                destination(insert.destination()), queries.query(rows, insert.withClause(), insert.queryBody()));
        return new Statement.Insert(span, with, List.of(branch));
    }

    /** Hive also takes a bare SELECT among the branches. The tree has no destination for it, so that goes unread. */
    private Statement multiInsert(Span span, List<Query.Cte> with, MultiInsertContext context) {
        List<InsertBranchContext> inserts = Stream.concat(
                        Stream.of(context.insertBranch()),
                        context.branch().stream().map(BranchContext::insertBranch))
                .toList();
        if (inserts.contains(null)) {
            return new Statement.Opaque(span);
        }
        Select.From from = queries.from(context.fromClause(), inserts.size() > 1);
        return new Statement.Insert(span, with, each(inserts, branch -> {
            Span own = from.shared() ? span(branch.fromFirstSelect()) : span(context);
            return new Statement.Insert.Branch(
                    destination(branch.destination()), queries.fromFirst(own, from, branch.fromFirstSelect()));
        }));
    }

    private Destination destination(DestinationContext context) {
        if (context instanceof TableDestinationContext table) {
            if (table.OVERWRITE() != null && table.TABLE() == null) {
                notes().sparkOnly(
                                span(table.tableName()),
                                "INSERT OVERWRITE without TABLE",
                                "Hive needs TABLE before the name");
            }
            return new Destination.IntoTable(
                    span(table),
                    terminals.qualifiedName(table.tableName()),
                    table.OVERWRITE() != null,
                    optional(table.partitionSpec(), tables::partitionSpec),
                    table.ifNotExists() != null,
                    terminals.names(table.nameList()));
        }
        DirectoryDestinationContext directory = (DirectoryDestinationContext) context;
        if (directory.provider() != null) {
            TableClauses.noteProvider(directory.provider(), notes());
        }
        return new Destination.IntoDirectory(
                span(directory),
                directory.LOCAL() != null,
                terminals.string(directory.string()),
                tables.format(directory.rowFormat(), directory.fileFormat()));
    }
}
