package dev.hivetune.syntax.parse.build;

import static dev.hivetune.syntax.parse.build.Spans.span;
import static dev.hivetune.syntax.parse.build.Terminals.each;
import static dev.hivetune.syntax.parse.build.Terminals.optional;

import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.grammar.HiveQlParser.AlterTableContext;
import dev.hivetune.syntax.grammar.HiveQlParser.BucketingContext;
import dev.hivetune.syntax.grammar.HiveQlParser.CacheContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ColumnDefinitionContext;
import dev.hivetune.syntax.grammar.HiveQlParser.CommentContext;
import dev.hivetune.syntax.grammar.HiveQlParser.CreateTableContext;
import dev.hivetune.syntax.grammar.HiveQlParser.CreateViewContext;
import dev.hivetune.syntax.grammar.HiveQlParser.DropTableContext;
import dev.hivetune.syntax.grammar.HiveQlParser.FileFormatContext;
import dev.hivetune.syntax.grammar.HiveQlParser.FormatNameContext;
import dev.hivetune.syntax.grammar.HiveQlParser.LocationContext;
import dev.hivetune.syntax.grammar.HiveQlParser.PartitionSpecContext;
import dev.hivetune.syntax.grammar.HiveQlParser.PartitioningContext;
import dev.hivetune.syntax.grammar.HiveQlParser.PropertiesContext;
import dev.hivetune.syntax.grammar.HiveQlParser.RowFormatContext;
import dev.hivetune.syntax.grammar.HiveQlParser.StatementContext;
import dev.hivetune.syntax.grammar.HiveQlParser.StringContext;
import dev.hivetune.syntax.grammar.HiveQlParser.TableElementContext;
import dev.hivetune.syntax.grammar.HiveQlParser.TableNameContext;
import dev.hivetune.syntax.grammar.HiveQlParser.TruncateContext;
import dev.hivetune.syntax.tree.ColumnDefinition;
import dev.hivetune.syntax.tree.Constraint;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.PartitionSpec;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.syntax.tree.StorageFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds the statements that define tables and views, and their parts. */
final class TableBuilder {
    private final Terminals terminals;
    private final QueryBuilder queries;
    private final ExpressionBuilder expressions;
    private final ConstraintBuilder constraints;

    TableBuilder(Terminals terminals, QueryBuilder queries) {
        this.terminals = terminals;
        this.queries = queries;
        this.expressions = queries.expressions();
        this.constraints = new ConstraintBuilder(terminals, expressions);
    }

    ConstraintBuilder constraints() {
        return constraints;
    }

    Statement statement(StatementContext context) {
        Span span = span(context);
        QualifiedName name = terminals.qualifiedName(context.getRuleContext(TableNameContext.class, 0));
        if (context instanceof CreateTableContext create) {
            return createTable(create, name);
        }
        if (context instanceof CacheContext cache) {
            terminals.notes().sparkOnly(span(cache.getStart()), "CACHE TABLE", "Hive has CREATE TEMPORARY TABLE … AS");
            return cache.query() == null
                    ? new Statement.Opaque(span)
                    : new Statement.CreateView(
                            span, name, false, false, true, List.of(), List.of(), queries.query(cache.query()));
        }
        if (context instanceof CreateViewContext view) {
            if (view.lifetime != null) {
                terminals
                        .notes()
                        .sparkOnly(
                                span(view.lifetime),
                                "a temporary view",
                                "Hive has WITH, and CREATE TEMPORARY TABLE … AS");
            }
            boolean replace = view.REPLACE() != null || view.ALTER() != null;
            List<Name> columns = each(view.viewColumn(), column -> terminals.name(column.anyName()));
            return new Statement.CreateView(
                    span,
                    view.GLOBAL() == null
                            ? name
                            : new QualifiedName(name.span(), Optional.of(Name.unwritten("global_temp")), name.name()),
                    view.ifNotExists() != null,
                    replace,
                    view.lifetime != null,
                    columns,
                    terminals.names(view.nameList()),
                    queries.query(view.query()));
        }
        if (context instanceof DropTableContext drop) {
            return new Statement.DropTable(span, name, drop.VIEW() != null, drop.ifExists() != null);
        }
        if (context instanceof TruncateContext truncate) {
            return new Statement.Truncate(
                    span,
                    name,
                    optional(truncate.partitionSpec(), this::partitionSpec),
                    terminals.names(truncate.nameList()));
        }
        AlterTableContext alter = (AlterTableContext) context;
        return new Statement.AlterTable(
                span,
                name,
                optional(alter.partitionSpec(), this::partitionSpec),
                new AlterationBuilder(terminals, this).alteration(alter.alteration()));
    }

    PartitionSpec partitionSpec(PartitionSpecContext context) {
        return new PartitionSpec(
                span(context),
                each(
                        context.partitionValue(),
                        entry -> new PartitionSpec.Entry(
                                terminals.name(entry.anyName()),
                                optional(entry.operator, ExpressionBuilder::operator)
                                        .orElse(Operator.EQUAL),
                                optional(entry.value(), expressions::value))));
    }

    ColumnDefinition column(ColumnDefinitionContext context) {
        Name name = terminals.name(context.anyName());
        return new ColumnDefinition(
                name,
                terminals.type(context.type()),
                comment(context.comment()),
                each(context.columnConstraint(), constraint -> constraints.ofColumn(name, constraint)));
    }

    Optional<String> comment(@Nullable CommentContext context) {
        return optional(context, comment -> terminals.string(comment.string()));
    }

    Optional<String> location(@Nullable LocationContext context) {
        return optional(context, location -> terminals.string(location.string()));
    }

    StorageFormat format(@Nullable RowFormatContext row, @Nullable FileFormatContext file) {
        Map<String, String> properties = new LinkedHashMap<>();
        if (row != null) {
            properties.putAll(terminals.properties(row.properties()));
            putString(properties, "field.delim", row.fields);
            putString(properties, "serialization.format", row.fields);
            putString(properties, "escape.delim", row.escape);
            putString(properties, "collection.delim", row.items);
            putString(properties, "mapkey.delim", row.keys);
            putString(properties, "line.delim", row.lines);
            putString(properties, "serialization.null.format", row.nulls);
        }
        Optional<String> handler = Optional.empty();
        if (file != null) {
            properties.putAll(terminals.properties(file.properties()));
            handler = optional(file.string(), terminals::string)
                    .or(() -> optional(
                            file.anyName(), name -> terminals.name(name).key()));
        }
        return new StorageFormat(
                optional(row == null ? null : row.serde, terminals::string),
                Collections.unmodifiableMap(properties),
                row != null && row.DELIMITED() != null,
                optional(file == null ? null : file.formatName(), this::fileFormat),
                handler);
    }

    private void putString(Map<String, String> properties, String key, @Nullable StringContext value) {
        if (value != null) {
            properties.put(key, terminals.string(value));
        }
    }

    StorageFormat.FileFormat fileFormat(FormatNameContext context) {
        if (context.anyName() != null) {
            return new StorageFormat.NamedFormat(terminals.name(context.anyName()));
        }
        return new StorageFormat.FormatClasses(
                terminals.string(context.input),
                terminals.string(context.output),
                optional(context.serde, terminals::string));
    }

    private Statement createTable(CreateTableContext context, QualifiedName name) {
        List<ColumnDefinition> columns = new ArrayList<>();
        List<Constraint> tableConstraints = new ArrayList<>();
        for (TableElementContext element : context.tableElement()) {
            optional(element.columnDefinition(), this::column).ifPresent(columns::add);
            optional(element.tableConstraint(), constraints::ofTable).ifPresent(tableConstraints::add);
        }
        TableClauses clauses = TableClauses.of(context, terminals.notes());
        Map<String, String> properties =
                new LinkedHashMap<>(terminals.properties(clauses.find(PropertiesContext.class)));
        if (context.TRANSACTIONAL() != null) {
            properties.put("transactional", "true");
        }
        PartitioningContext partitioning = clauses.find(PartitioningContext.class);
        return new Statement.CreateTable(
                span(context),
                name,
                context.ifNotExists() != null,
                context.TEMPORARY() != null,
                context.EXTERNAL() != null,
                List.copyOf(columns),
                partitioning == null ? List.of() : each(partitioning.columnDefinition(), this::column),
                partitioning == null ? List.of() : terminals.names(partitioning.nameList()),
                List.copyOf(tableConstraints),
                optional(clauses.find(BucketingContext.class), this::bucketing),
                format(clauses.find(RowFormatContext.class), clauses.find(FileFormatContext.class)),
                location(clauses.find(LocationContext.class)),
                comment(clauses.find(CommentContext.class)),
                Collections.unmodifiableMap(properties),
                optional(context.like, terminals::qualifiedName),
                optional(context.query(), queries::query));
    }

    Statement.CreateTable.Bucketing bucketing(BucketingContext context) {
        return new Statement.CreateTable.Bucketing(
                terminals.names(context.nameList()),
                each(context.sortKey(), expressions::sortKey),
                terminals.count(context.count()));
    }
}
