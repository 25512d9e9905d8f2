package dev.hivetune.syntax.parse.build;

import static dev.hivetune.syntax.parse.build.Spans.span;
import static dev.hivetune.syntax.parse.build.Terminals.each;
import static dev.hivetune.syntax.parse.build.Terminals.optional;

import dev.hivetune.syntax.Limits;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.grammar.HiveQlLexer;
import dev.hivetune.syntax.grammar.HiveQlParser.FromClauseContext;
import dev.hivetune.syntax.grammar.HiveQlParser.FunctionSourceContext;
import dev.hivetune.syntax.grammar.HiveQlParser.GeneratorSourceContext;
import dev.hivetune.syntax.grammar.HiveQlParser.JoinChainContext;
import dev.hivetune.syntax.grammar.HiveQlParser.JoinKindContext;
import dev.hivetune.syntax.grammar.HiveQlParser.JoinOperandContext;
import dev.hivetune.syntax.grammar.HiveQlParser.JoinStepContext;
import dev.hivetune.syntax.grammar.HiveQlParser.LateralViewContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ParenthesizedSourceContext;
import dev.hivetune.syntax.grammar.HiveQlParser.PivotContext;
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
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;

/** Builds what a FROM clause reads. */
final class FromBuilder {
    private static final Set<String> JOIN_WORDS = Set.of("anti", "semi", "natural");

    private final Terminals terminals;
    private final ExpressionBuilder expressions;
    private final QueryBuilder queries;

    FromBuilder(Terminals terminals, ExpressionBuilder expressions, QueryBuilder queries) {
        this.terminals = terminals;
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
                        terminals.qualifiedName(source.tableName()),
                        optional(source.bareAlias(), terminals::name),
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
            } else if (next instanceof FromItem.Special special) {
                pending.addAll(special.inputs());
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
        boolean afterComma = false;
        for (JoinStepContext step : context.joinStep()) {
            Span span = new Span(span(context).start(), span(step).end());
            built = step.pivot() != null ? pivot(span, built, step.pivot()) : join(span, built, step);
            if (afterComma
                    && built instanceof Join join
                    && (join.kind() == Join.Kind.RIGHT || join.kind() == Join.Kind.FULL)) {
                terminals
                        .notes()
                        .differsOnSpark(
                                span(step.joinKind()),
                                "Spark evaluates this join before the comma join, unlike Hive; write CROSS JOIN, or add parentheses");
            }
            afterComma |= step.getStart().getType() == HiveQlLexer.COMMA;
        }
        return built;
    }

    private FromItem join(Span span, FromItem left, JoinStepContext step) {
        JoinKindContext kind = step.joinKind();
        if (kind.LEFT() == null && (kind.SEMI() != null || kind.ANTI() != null)) {
            terminals.notes().sparkOnly(span(kind), "SEMI or ANTI JOIN without LEFT", "Hive needs LEFT before it");
        }
        FromItem right = operand(step.joinOperand());
        Optional<Expression> on = optional(step.expression(), expressions::expression);
        List<Name> using = terminals.names(step.nameList());
        if (step.lateralView().isEmpty()) {
            return new Join(span, kind(kind), left, right, on, using);
        }
        terminals
                .notes()
                .sparkOnly(
                        span(step.lateralView(0).LATERAL().getSymbol()),
                        "LATERAL VIEW after a join's condition",
                        "Hive wants it right after its table, or the join in a subquery");
        Span joined = span.through(on.map(Expression::span).orElseGet(() -> span(step.nameList())));
        return withLateralViews(new Join(joined, kind(kind), left, right, on, using), step.lateralView());
    }

    private FromItem pivot(Span span, FromItem input, PivotContext context) {
        String construct = context.PIVOT() != null ? "PIVOT" : "UNPIVOT";
        terminals
                .notes()
                .sparkOnly(
                        span(context.getStart()),
                        construct,
                        context.PIVOT() != null
                                ? "in Hive, write an aggregate of a CASE for each column"
                                : "Hive has LATERAL VIEW stack(…)");
        return new FromItem.Special(
                span, construct, List.of(input), optional(context.tableAlias(), this::alias), List.of());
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
                    terminals.qualifiedName(table.tableName()),
                    optional(table.tableAlias(), this::alias),
                    terminals.properties(table.properties()),
                    optional(table.sample(), this::sample),
                    optional(version, Spans::span));
        }
        if (context instanceof QuerySourceContext derived) {
            if (derived.tableAlias() == null) {
                terminals
                        .notes()
                        .sparkOnly(
                                span(derived.getStop()),
                                "a subquery without an alias",
                                "Hive needs a name after this parenthesis");
            }
            return new FromItem.Derived(
                    span,
                    queries.query(derived.query()),
                    optional(derived.tableAlias(), this::alias),
                    terminals.names(derived.nameList()));
        }
        if (context instanceof GeneratorSourceContext generator) {
            terminals
                    .notes()
                    .sparkOnly(
                            span(generator.getStart()),
                            "a function in FROM",
                            "Hive wants it in a subquery's select list, or in a LATERAL VIEW");
            return new FromItem.Special(
                    span,
                    "the table function " + terminals.text(generator.getStart()),
                    List.of(),
                    optional(generator.tableAlias(), this::alias),
                    List.of());
        }
        if (context instanceof ValuesSourceContext values) {
            if (values.TABLE() == null) {
                terminals
                        .notes()
                        .sparkOnly(
                                span(values.getStart()), "VALUES in FROM", "Hive needs TABLE (VALUES …) and an alias");
            }
            return new FromItem.Derived(
                    span,
                    queries.values(values.values()),
                    optional(values.tableAlias(), this::alias),
                    terminals.names(values.nameList()));
        }
        if (context instanceof FunctionSourceContext function) {
            String construct = "the table function "
                    + terminals.name(function.identifier()).text();
            return new FromItem.Special(
                    span,
                    construct,
                    List.of(source(function.source())),
                    optional(function.bareAlias(), terminals::name),
                    List.of());
        }
        return joins(((ParenthesizedSourceContext) context).joinChain());
    }

    private Name alias(TableAliasContext context) {
        if (context.AS() == null
                && JOIN_WORDS.contains(terminals.name(context).key())
                && context.bareAlias().QUOTED_NAME() == null) {
            terminals
                    .notes()
                    .differsOnSpark(
                            span(context), "to Spark this word starts a join; write LEFT SEMI, LEFT ANTI or USING");
        }
        return terminals.name(context.anyName() != null ? context.anyName() : context.bareAlias());
    }

    private FromItem.Sample sample(SampleContext context) {
        return new FromItem.Sample(
                span(context),
                optional(
                        context.BUCKET(),
                        bucket -> new FromItem.Sample.Bucket(
                                terminals.count(context.count(0)),
                                terminals.count(context.count(1)),
                                each(context.expression(), expressions::expression))),
                optional(context.ROWS(), rows -> terminals.count(context.count(0))));
    }

    private FromItem lateralView(FromItem input, LateralViewContext context) {
        List<Name> names = new ArrayList<>(each(context.identifier(), terminals::name));
        if (context.column != null) {
            terminals
                    .notes()
                    .sparkOnly(
                            span(context.column),
                            "this form of LATERAL VIEW",
                            "Hive needs an alias, then AS, then the columns");
            if (context.table == null) {
                // Spark takes the word AS for the alias.
                names.add(
                        0,
                        terminals.name(
                                context.AS().getSymbol(), span(context.AS().getSymbol())));
            }
            names.add(1, terminals.name(context.column));
        }
        List<Name> columns = new ArrayList<>(terminals.names(context.nameList()));
        optional(context.anyName(), terminals::name).ifPresent(columns::add);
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
