package dev.hivetune.syntax.parse.build;

import static dev.hivetune.syntax.parse.build.Spans.span;
import static dev.hivetune.syntax.parse.build.Terminals.each;
import static dev.hivetune.syntax.parse.build.Terminals.optional;

import dev.hivetune.syntax.Limits;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.grammar.HiveQlLexer;
import dev.hivetune.syntax.grammar.HiveQlParser.FromClauseContext;
import dev.hivetune.syntax.grammar.HiveQlParser.FunctionSourceContext;
import dev.hivetune.syntax.grammar.HiveQlParser.JoinChainContext;
import dev.hivetune.syntax.grammar.HiveQlParser.JoinKindContext;
import dev.hivetune.syntax.grammar.HiveQlParser.JoinOperandContext;
import dev.hivetune.syntax.grammar.HiveQlParser.JoinStepContext;
import dev.hivetune.syntax.grammar.HiveQlParser.LateralViewContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ParenthesizedSourceContext;
import dev.hivetune.syntax.grammar.HiveQlParser.QuerySourceContext;
import dev.hivetune.syntax.grammar.HiveQlParser.SampleContext;
import dev.hivetune.syntax.grammar.HiveQlParser.SourceContext;
import dev.hivetune.syntax.grammar.HiveQlParser.TableAliasContext;
import dev.hivetune.syntax.grammar.HiveQlParser.TableSourceContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ValuesSourceContext;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.FromItem.Join;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.ParserRuleContext;

/** Builds what a FROM clause reads. */
final class FromBuilder {
    private final Terminals leaves;
    private final ExpressionBuilder expressions;
    private final QueryBuilder queries;

    FromBuilder(Terminals leaves, ExpressionBuilder expressions, QueryBuilder queries) {
        this.leaves = leaves;
        this.expressions = expressions;
        this.queries = queries;
    }

    FromItem from(FromClauseContext context) {
        if (context.joinChain() != null) {
            return bounded(joins(context.joinChain()));
        }
        List<FromItem> inputs = each(
                context.uniqueJoinSource(),
                source -> new FromItem.TableReference(
                        span(source),
                        leaves.qualifiedName(source.tableName()),
                        optional(source.bareAlias(), leaves::name),
                        Map.of(),
                        Optional.empty(),
                        Optional.empty()));
        List<FromItem.Special.Participant> participants = each(
                context.uniqueJoinSource(),
                source -> new FromItem.Special.Participant(
                        source.PRESERVE() != null, each(source.expression(), expressions::expression)));
        return new FromItem.Special(span(context), "UNIQUEJOIN", inputs, Optional.empty(), participants);
    }

    /** What a join costs to bind and to judge grows with all that stands to its left. */
    static FromItem bounded(FromItem whole) {
        Deque<FromItem> pending = new ArrayDeque<>(List.of(whole));
        for (int sources = 1; !pending.isEmpty(); ) {
            FromItem next = pending.pop();
            if (next instanceof Join join) {
                pending.addAll(List.of(join.left(), join.right()));
                sources++;
            } else if (next instanceof FromItem.LateralView view) {
                pending.add(view.input());
                sources++;
            }
            if (sources > Limits.SOURCES) {
                throw SyntaxException.pastLimit(whole.span(), Limits.SOURCES, "tables in one FROM clause");
            }
        }
        return whole;
    }

    FromItem withLateralViews(FromItem input, List<LateralViewContext> views) {
        FromItem built = input;
        for (LateralViewContext view : views) {
            built = lateralView(built, view);
        }
        return built;
    }

    private FromItem joins(JoinChainContext context) {
        FromItem built = operand(context.joinOperand());
        for (JoinStepContext step : context.joinStep()) {
            built = new Join(
                    new Span(span(context).start(), span(step).end()),
                    kind(step.joinKind()),
                    built,
                    operand(step.joinOperand()),
                    optional(step.expression(), expressions::expression),
                    leaves.names(step.nameList()));
        }
        return built;
    }

    private static Join.Kind kind(JoinKindContext context) {
        if (context.SEMI() != null || context.ANTI() != null) {
            return context.SEMI() != null ? Join.Kind.LEFT_SEMI : Join.Kind.LEFT_ANTI;
        }
        return switch (context.getStart().getType()) {
            case HiveQlLexer.LEFT -> Join.Kind.LEFT;
            case HiveQlLexer.RIGHT -> Join.Kind.RIGHT;
            case HiveQlLexer.FULL -> Join.Kind.FULL;
            case HiveQlLexer.CROSS, HiveQlLexer.COMMA -> Join.Kind.CROSS;
            default -> Join.Kind.INNER;
        };
    }

    private FromItem operand(JoinOperandContext context) {
        return withLateralViews(source(context.source()), context.lateralView());
    }

    private FromItem source(SourceContext context) {
        Span span = span(context);
        if (context instanceof TableSourceContext table) {
            ParserRuleContext version = table.asOf() != null ? table.asOf() : table.metadata;
            return new FromItem.TableReference(
                    span,
                    leaves.qualifiedName(table.tableName()),
                    optional(table.tableAlias(), this::alias),
                    leaves.properties(table.properties()),
                    optional(table.sample(), this::sample),
                    optional(version, Spans::span));
        }
        if (context instanceof QuerySourceContext derived) {
            return new FromItem.Derived(
                    span,
                    queries.query(derived.query()),
                    alias(derived.tableAlias()),
                    leaves.names(derived.nameList()));
        }
        if (context instanceof ValuesSourceContext values) {
            return new FromItem.Derived(
                    span, queries.values(values.values()), alias(values.tableAlias()), leaves.names(values.nameList()));
        }
        if (context instanceof FunctionSourceContext function) {
            String construct =
                    "the table function " + leaves.name(function.identifier()).text();
            return new FromItem.Special(
                    span,
                    construct,
                    List.of(source(function.source())),
                    optional(function.bareAlias(), leaves::name),
                    List.of());
        }
        return joins(((ParenthesizedSourceContext) context).joinChain());
    }

    private Name alias(TableAliasContext context) {
        return leaves.name(context.anyName() != null ? context.anyName() : context.bareAlias());
    }

    private FromItem.Sample sample(SampleContext context) {
        return new FromItem.Sample(
                span(context),
                optional(
                        context.BUCKET(),
                        bucket -> new FromItem.Sample.Bucket(
                                leaves.count(context.count(0)),
                                leaves.count(context.count(1)),
                                each(context.expression(), expressions::expression))),
                optional(context.ROWS(), rows -> leaves.count(context.count(0))));
    }

    private FromItem lateralView(FromItem input, LateralViewContext context) {
        List<Name> names = each(context.identifier(), leaves::name);
        List<Name> columns = new ArrayList<>(leaves.names(context.nameList()));
        optional(context.anyName(), leaves::name).ifPresent(columns::add);
        columns.addAll(names.subList(1, names.size()));
        Expression.Call function = context.call() != null
                ? expressions.calls().call(context.call())
                : inline(queries.values(context.values()));
        return new FromItem.LateralView(
                input.span().through(span(context)),
                input,
                context.OUTER() != null,
                function,
                names.get(0),
                List.copyOf(columns));
    }

    private static Expression.Call inline(Query.Values values) {
        Span span = values.span();
        List<Expression> rows =
                each(values.rows(), row -> CallBuilder.implied(span, "struct", each(row, Select.Item::expression)));
        return CallBuilder.implied(span, "inline", List.of(CallBuilder.implied(span, "array", rows)));
    }
}
