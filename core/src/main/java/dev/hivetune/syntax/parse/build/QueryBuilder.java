package dev.hivetune.syntax.parse.build;

import static dev.hivetune.syntax.parse.build.Spans.span;
import static dev.hivetune.syntax.parse.build.Terminals.each;
import static dev.hivetune.syntax.parse.build.Terminals.optional;

import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.grammar.HiveQlLexer;
import dev.hivetune.syntax.grammar.HiveQlParser.ArrangementContext;
import dev.hivetune.syntax.grammar.HiveQlParser.CteContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ExpressionContext;
import dev.hivetune.syntax.grammar.HiveQlParser.FromClauseContext;
import dev.hivetune.syntax.grammar.HiveQlParser.FromFirstSelectContext;
import dev.hivetune.syntax.grammar.HiveQlParser.FromFirstTermContext;
import dev.hivetune.syntax.grammar.HiveQlParser.LimitClauseContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ListClauseContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ParenthesizedTermContext;
import dev.hivetune.syntax.grammar.HiveQlParser.QueryBodyContext;
import dev.hivetune.syntax.grammar.HiveQlParser.QueryContext;
import dev.hivetune.syntax.grammar.HiveQlParser.QueryTermContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ScriptContext;
import dev.hivetune.syntax.grammar.HiveQlParser.SelectClauseContext;
import dev.hivetune.syntax.grammar.HiveQlParser.SelectFiltersContext;
import dev.hivetune.syntax.grammar.HiveQlParser.SelectItemContext;
import dev.hivetune.syntax.grammar.HiveQlParser.SelectTermContext;
import dev.hivetune.syntax.grammar.HiveQlParser.SetStepContext;
import dev.hivetune.syntax.grammar.HiveQlParser.TransformClauseContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ValuesContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ValuesRowContext;
import dev.hivetune.syntax.grammar.HiveQlParser.ValuesTermContext;
import dev.hivetune.syntax.grammar.HiveQlParser.WindowClauseContext;
import dev.hivetune.syntax.grammar.HiveQlParser.WithClauseContext;
import dev.hivetune.syntax.tree.Arrangement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds the tree's queries from the grammar's. */
final class QueryBuilder {
    private final Terminals terminals;
    private final ExpressionBuilder expressions;
    private final FromBuilder sources;
    private final GroupByBuilder groupings;

    QueryBuilder(Terminals terminals) {
        this.terminals = terminals;
        this.expressions = new ExpressionBuilder(terminals, this::query);
        this.sources = new FromBuilder(terminals, expressions, this);
        this.groupings = new GroupByBuilder(terminals, expressions);
    }

    ExpressionBuilder expressions() {
        return expressions;
    }

    Query query(QueryContext context) {
        return query(span(context), context.withClause(), context.queryBody());
    }

    Query query(Span span, @Nullable WithClauseContext with, QueryBodyContext body) {
        return with == null ? body(body) : new Query.With(span, ctes(with), body(body));
    }

    List<Query.Cte> ctes(@Nullable WithClauseContext context) {
        return context == null ? List.of() : each(context.cte(), table -> table.built);
    }

    Query.Cte cte(CteContext context) {
        if (context.AS() == null) {
            terminals.notes().sparkOnly(span(context.identifier()), "a CTE without AS", "Hive needs AS after its name");
        }
        return new Query.Cte(
                span(context),
                terminals.name(context.identifier()),
                terminals.names(context.nameList()),
                query(context.query()));
    }

    Query body(QueryBodyContext context) {
        Arrangement arrangement = arrangement(context.arrangement());
        if (context.setStep().isEmpty()) {
            return term(span(context), context.queryTerm(), arrangement);
        }
        List<Query.SetOperation.Step> steps = each(context.setStep(), step -> step.built);
        steps.stream()
                .dropWhile(QueryBuilder::intersects)
                .filter(QueryBuilder::intersects)
                .findFirst()
                .ifPresent(step -> terminals
                        .notes()
                        .differsOnSpark(
                                step.operand().span(),
                                "Spark evaluates INTERSECT before UNION and EXCEPT, unlike Hive; add parentheses"));
        return new Query.SetOperation(span(context), operand(context.queryTerm()), steps, arrangement);
    }

    private static boolean intersects(Query.SetOperation.Step step) {
        return step.kind() == Query.SetOperation.Kind.INTERSECT;
    }

    Select.From from(FromClauseContext context, boolean shared) {
        return new Select.From(span(context), sources.from(context), shared);
    }

    /** A block whose FROM clause was written before it. */
    Select fromFirst(Span span, Select.From from, FromFirstSelectContext context) {
        FromItem item = FromBuilder.bounded(sources.withLateralViews(from.item(), context.lateralView()));
        Select.From own = new Select.From(from.span(), item, from.shared());
        return select(
                span,
                context.selectClause(),
                Optional.of(own),
                context.selectFilters(),
                arrangement(context.arrangement()));
    }

    Query.Values values(ValuesContext context) {
        return new Query.Values(span(context), each(context.valuesRow(), row -> row.built));
    }

    List<Select.Item> row(ValuesRowContext context) {
        return each(context.selectItem(), this::item);
    }

    Query.SetOperation.Step step(SetStepContext context) {
        Query.SetOperation.Kind kind =
                switch (context.operator.getType()) {
                    case HiveQlLexer.UNION -> Query.SetOperation.Kind.UNION;
                    case HiveQlLexer.INTERSECT -> Query.SetOperation.Kind.INTERSECT;
                    default -> Query.SetOperation.Kind.EXCEPT;
                };
        return new Query.SetOperation.Step(kind, context.ALL() != null, operand(context.queryTerm()));
    }

    private Query operand(QueryTermContext context) {
        return term(span(context), context, Arrangement.NONE);
    }

    private Query term(Span span, QueryTermContext context, Arrangement arrangement) {
        if (context instanceof SelectTermContext term) {
            Optional<Select.From> from = optional(term.fromClause(), clause -> from(clause, false));
            return select(span, term.selectClause(), from, term.selectFilters(), arrangement);
        }
        if (context instanceof ParenthesizedTermContext term) {
            return new Query.Parenthesized(span, query(term.query()), arrangement);
        }
        Query query = context instanceof FromFirstTermContext term
                ? fromFirst(span(term), from(term.fromClause(), false), term.fromFirstSelect())
                : values(((ValuesTermContext) context).values());
        return arrangement.isEmpty() ? query : new Query.Parenthesized(span, query, arrangement);
    }

    private Select select(
            Span span,
            SelectClauseContext clause,
            Optional<Select.From> from,
            SelectFiltersContext filters,
            Arrangement arrangement) {
        return new Select(
                span,
                projection(clause),
                from,
                optional(filters.whereClause(), where -> condition(where, where.expression())),
                optional(filters.groupByClause(), groupings::groupBy),
                optional(filters.havingClause(), having -> condition(having, having.expression())),
                optional(filters.windowClause(), this::windows).orElse(List.of()),
                optional(filters.qualifyClause(), qualify -> condition(qualify, qualify.expression())),
                arrangement);
    }

    private Select.Projection projection(SelectClauseContext context) {
        Optional<Select.Hint> hint = hint(each(context.getTokens(HiveQlLexer.HINT), token -> token.getSymbol()));
        if (context instanceof ListClauseContext list) {
            return new Select.Projection(
                    span(list), hint, list.DISTINCT() != null, each(list.selectItem(), this::item), Optional.empty());
        }
        TransformClauseContext clause = (TransformClauseContext) context;
        ScriptContext script = clause.script();
        List<Select.Item> inputs =
                each(clause.argument(), input -> new Select.Item(span(input), expressions.argument(input), List.of()));
        List<Name> columns = each(script.scriptColumn(), column -> terminals.name(column.identifier()));
        Select.Transform transform = new Select.Transform(span(script), columns);
        return new Select.Projection(span(clause), hint, false, inputs, Optional.of(transform));
    }

    /** Several hints in a row are one. */
    private Optional<Select.Hint> hint(List<Token> hints) {
        if (hints.isEmpty()) {
            return Optional.empty();
        }
        if (hints.size() > 1) {
            terminals.notes().sparkOnly(span(hints.get(1)), "a second hint comment", "Hive wants all hints in one");
        }
        return Optional.of(new Select.Hint(
                span(hints.get(0)).through(span(hints.get(hints.size() - 1))),
                String.join(" ", each(hints, terminals::text))));
    }

    private Select.Item item(SelectItemContext context) {
        if (context.star() != null) {
            return new Select.Item(span(context), expressions.star(context.star()), List.of());
        }
        ParserRuleContext alias = context.anyName() != null ? context.anyName() : context.bareAlias();
        if (context.sparkAlias() != null) {
            alias = context.sparkAlias();
            terminals.notes().sparkOnly(span(alias), "this word as an alias", "Hive needs backticks around it");
        }
        List<Name> aliases = alias != null ? List.of(terminals.name(alias)) : terminals.names(context.nameList());
        Expression expression = expressions.expression(context.expression());
        return new Select.Item(aliases.isEmpty() ? expression.span() : span(context), expression, aliases);
    }

    private Select.Condition condition(ParserRuleContext clause, ExpressionContext expression) {
        return new Select.Condition(span(clause), expressions.expression(expression));
    }

    private List<Select.NamedWindow> windows(WindowClauseContext context) {
        return IntStream.range(0, context.window().size())
                .mapToObj(i -> new Select.NamedWindow(
                        terminals.name(context.identifier(i)),
                        expressions.calls().window(context.window(i))))
                .toList();
    }

    private Arrangement arrangement(ArrangementContext context) {
        if (context.getChildCount() == 0) {
            return Arrangement.NONE;
        }
        LimitClauseContext limited = context.limitClause();
        if (limited != null && limited.ALL() != null) {
            terminals.notes().sparkOnly(span(limited), "LIMIT ALL", "in Hive, leave it out");
            limited = null;
        }
        return new Arrangement(
                expressions.sortKeys(context.order),
                expressions.keys(context.cluster),
                expressions.keys(context.distribute),
                expressions.sortKeys(context.sort),
                optional(
                        limited,
                        limit -> new Arrangement.Limit(
                                span(limit), terminals.count(limit.rows), optional(limit.offset, terminals::count))));
    }
}
