package dev.hivetune.syntax.parse.build;

import static dev.hivetune.syntax.parse.build.Spans.span;
import static dev.hivetune.syntax.parse.build.Terminals.each;
import static dev.hivetune.syntax.parse.build.Terminals.optional;

import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.grammar.HiveQlParser.AlterTableContext;
import dev.hivetune.syntax.grammar.HiveQlParser.AnyNameContext;
import dev.hivetune.syntax.grammar.HiveQlParser.BucketingContext;
import dev.hivetune.syntax.grammar.HiveQlParser.CacheContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ColumnConstraintContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ColumnDefinitionContext;
import dev.hivetune.syntax.grammar.HiveQlParser.CommentContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ConstraintOptionContext;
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
import dev.hivetune.syntax.grammar.HiveQlParser.TableConstraintContext;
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
    private final Terminals leaves;
    private final QueryBuilder queries;
    private final ExpressionBuilder expressions;

    TableBuilder(Terminals leaves, QueryBuilder queries) {
        this.leaves = leaves;
        this.queries = queries;
        this.expressions = queries.expressions();
    }

    Statement statement(StatementContext context) {
        Span span = span(context);
        QualifiedName name = leaves.qualifiedName(context.getRuleContext(TableNameContext.class, 0));
        if (context instanceof CreateTableContext create) {
            return createTable(create, name);
        }
        if (context instanceof CacheContext cache) {
            leaves.notes().sparkOnly(span(cache.getStart()), "CACHE TABLE", "Hive has CREATE TEMPORARY TABLE … AS");
            return cache.query() == null
                    ? new Statement.Opaque(span)
                    : new Statement.CreateView(
                            span, name, false, false, true, List.of(), List.of(), queries.query(cache.query()));
        }
        if (context instanceof CreateViewContext view) {
            if (view.lifetime != null) {
                leaves.notes()
                        .sparkOnly(
                                span(view.lifetime),
                                "a temporary view",
                                "Hive has WITH, and CREATE TEMPORARY TABLE … AS");
            }
            boolean replace = view.REPLACE() != null || view.ALTER() != null;
            List<Name> columns = each(view.viewColumn(), column -> leaves.name(column.anyName()));
            return new Statement.CreateView(
                    span,
                    view.GLOBAL() == null
                            ? name
                            : new QualifiedName(name.span(), Optional.of(Name.unwritten("global_temp")), name.name()),
                    view.ifNotExists() != null,
                    replace,
                    view.lifetime != null,
                    columns,
                    leaves.names(view.nameList()),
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
                    leaves.names(truncate.nameList()));
        }
        AlterTableContext alter = (AlterTableContext) context;
        return new Statement.AlterTable(
                span,
                name,
                optional(alter.partitionSpec(), this::partitionSpec),
                new AlterationBuilder(leaves, this).alteration(alter.alteration()));
    }

    PartitionSpec partitionSpec(PartitionSpecContext context) {
        return new PartitionSpec(
                span(context),
                each(
                        context.partitionValue(),
                        entry -> new PartitionSpec.Entry(
                                leaves.name(entry.anyName()),
                                optional(entry.operator, ExpressionBuilder::operator)
                                        .orElse(Operator.EQUAL),
                                optional(entry.value(), expressions::value))));
    }

    ColumnDefinition column(ColumnDefinitionContext context) {
        Name name = leaves.name(context.anyName());
        return new ColumnDefinition(
                name,
                leaves.type(context.type()),
                comment(context.comment()),
                each(context.columnConstraint(), constraint -> constraint(name, constraint)));
    }

    Optional<String> comment(@Nullable CommentContext context) {
        return optional(context, comment -> leaves.string(comment.string()));
    }

    Optional<String> location(@Nullable LocationContext context) {
        return optional(context, location -> leaves.string(location.string()));
    }

    StorageFormat format(@Nullable RowFormatContext row, @Nullable FileFormatContext file) {
        Map<String, String> properties = new LinkedHashMap<>();
        if (row != null) {
            properties.putAll(leaves.properties(row.properties()));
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
            properties.putAll(leaves.properties(file.properties()));
            handler = optional(file.string(), leaves::string)
                    .or(() -> optional(file.anyName(), name -> leaves.name(name).key()));
        }
        return new StorageFormat(
                optional(row == null ? null : row.serde, leaves::string),
                Collections.unmodifiableMap(properties),
                row != null && row.DELIMITED() != null,
                optional(file == null ? null : file.formatName(), this::fileFormat),
                handler);
    }

    private void putString(Map<String, String> properties, String key, @Nullable StringContext value) {
        if (value != null) {
            properties.put(key, leaves.string(value));
        }
    }

    StorageFormat.FileFormat fileFormat(FormatNameContext context) {
        if (context.anyName() != null) {
            return new StorageFormat.NamedFormat(leaves.name(context.anyName()));
        }
        return new StorageFormat.FormatClasses(
                leaves.string(context.input), leaves.string(context.output), optional(context.serde, leaves::string));
    }

    private Statement createTable(CreateTableContext context, QualifiedName name) {
        List<ColumnDefinition> columns = new ArrayList<>();
        List<Constraint> constraints = new ArrayList<>();
        for (TableElementContext element : context.tableElement()) {
            optional(element.columnDefinition(), this::column).ifPresent(columns::add);
            optional(element.tableConstraint(), this::constraint).ifPresent(constraints::add);
        }
        TableClauses clauses = TableClauses.of(context, leaves.notes());
        Map<String, String> properties = new LinkedHashMap<>(leaves.properties(clauses.find(PropertiesContext.class)));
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
                partitioning == null ? List.of() : leaves.names(partitioning.nameList()),
                List.copyOf(constraints),
                optional(clauses.find(BucketingContext.class), this::bucketing),
                format(clauses.find(RowFormatContext.class), clauses.find(FileFormatContext.class)),
                location(clauses.find(LocationContext.class)),
                comment(clauses.find(CommentContext.class)),
                Collections.unmodifiableMap(properties),
                optional(context.like, leaves::qualifiedName),
                optional(context.query(), queries::query));
    }

    Statement.CreateTable.Bucketing bucketing(BucketingContext context) {
        return new Statement.CreateTable.Bucketing(
                leaves.names(context.nameList()),
                each(context.sortKey(), expressions::sortKey),
                leaves.count(context.count()));
    }

    private Constraint constraint(Name column, ColumnConstraintContext context) {
        Constraint.Declaration declared = declaration(context.anyName(), context.constraintOption());
        if (context.NULL() != null) {
            return new Constraint.NotNull(column, isEnforced(context.constraintOption()), declared);
        }
        if (context.REFERENCES() != null) {
            return new Constraint.ForeignKey(
                    List.of(column),
                    leaves.qualifiedName(context.tableName()),
                    leaves.names(context.nameList()),
                    declared);
        }
        if (context.DEFAULT() != null) {
            return new Constraint.Default(column, expressions.value(context.value()), declared);
        }
        if (context.CHECK() != null) {
            return new Constraint.Check(
                    expressions.expression(context.expression()), isEnforced(context.constraintOption()), declared);
        }
        return new Constraint.Key(
                List.of(column), context.PRIMARY() != null, saysRely(context.constraintOption()), declared);
    }

    Constraint constraint(TableConstraintContext context) {
        Constraint.Declaration declared = declaration(context.anyName(), context.constraintOption());
        if (context.CHECK() != null) {
            return new Constraint.Check(
                    expressions.expression(context.expression()), isEnforced(context.constraintOption()), declared);
        }
        if (context.FOREIGN() != null) {
            return new Constraint.ForeignKey(
                    leaves.names(context.own),
                    leaves.qualifiedName(context.tableName()),
                    leaves.names(context.referenced),
                    declared);
        }
        return new Constraint.Key(
                leaves.names(context.own), context.PRIMARY() != null, saysRely(context.constraintOption()), declared);
    }

    private Constraint.Declaration declaration(@Nullable AnyNameContext name, List<ConstraintOptionContext> options) {
        return new Constraint.Declaration(optional(name, leaves::name), each(options, option -> span(option)));
    }

    private static boolean saysRely(List<ConstraintOptionContext> options) {
        return options.stream().anyMatch(option -> option.RELY() != null);
    }

    private static boolean isEnforced(List<ConstraintOptionContext> options) {
        return options.stream().noneMatch(option -> option.DISABLE() != null || option.NOT() != null);
    }
}
