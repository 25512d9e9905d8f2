package dev.hivetune.rules.join;

import dev.hivetune.cost.Load;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.DeclaredTypes;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.rewrite.build.Comments;
import dev.hivetune.rewrite.build.Sql;
import dev.hivetune.rewrite.build.Style;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A row with a NULL key has no partner, so it can be padded with NULLs without going through the join.
 *
 * <pre>
 * FROM t LEFT JOIN v ON t.k = v.k    →    FROM (SELECT t.a, v.b FROM t LEFT JOIN v ON t.k = v.k WHERE t.k IS NOT NULL
 *                                               UNION ALL
 *                                               SELECT t.a, NULL FROM t WHERE t.k IS NULL) t
 * </pre>
 *
 * The subquery takes over the heavy side's alias, so that clients label that side's columns as before.
 */
record NullBypass(Skew skew) implements Remedy {
    static final String NAME = "bypass-nulls";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Optional<String> obstacle() {
        if (!isWholeFromClause() || !skew.side().other().canBeCopied(site().join()) || !keepsUnmatchedRows()) {
            return Optional.of(NAME + " needs a FROM clause that is one LEFT or RIGHT JOIN from a table");
        }
        // Nor is the bypass itself bypassed, however heavy its other keys are.
        if (site().statement()
                .nullability()
                .excludesNull(site().block(), skew.key().of(skew.side()))) {
            return Optional.of("the key is never NULL here");
        }
        if (!filtersOnlyTheHeavySide() || !namesStayApart()) {
            return Optional.of(
                    NAME + " needs a WHERE clause on the outer table alone, and results with distinct names");
        }
        return isPlainText()
                ? Optional.empty()
                : Optional.of(NAME + " cannot move a star, hint, subquery, grouping set or comment");
    }

    @Override
    public Load load() {
        double rows = skew.heavy().rows();
        return skew.shuffle()
                .load(
                        rows * (site().cluster().sharesScans() ? 1 : 2)
                                + skew.light().rows(),
                        rows * (1 - skew.nullShare()) + skew.light().rows(),
                        skew.values().heaviestShare());
    }

    @Override
    public String effect() {
        return "the rows with a NULL key skip the join";
    }

    @Override
    public Edits edits() {
        Style style = site().style();
        String alias = site().source().text(heavyAlias().span());
        List<Expression> columns = columns();
        Sql union = Sql.stack(List.of(
                style.sql(
                        "select ?", style.list(columns.stream().map(this::copy).toList())),
                site().copy(from().span()),
                where("is not null"),
                style.sql("union all"),
                Sql.of("-- A NULL key has no partner, so these rows need no join."),
                style.sql(
                        "select ?",
                        style.list(columns.stream().map(this::padded).toList())),
                style.sql("from ?", site().copy(site().spanOf(skew.side()))),
                where("is null")));
        List<Edit> edits = new ArrayList<>();
        edits.add(style.replaceClause(site().source(), input(), style.from(union, alias), site().select()));
        for (Expression use : uses()) {
            if (use instanceof Expression.Field field && !isHeavy(use)) {
                edits.add(new Edit(field.base().span(), alias));
            }
        }
        return new Edits(edits);
    }

    private Sql where(String test) {
        Style style = site().style();
        Sql own = style.sql("? " + test, skew.heavyKey());
        return site().select()
                .where()
                .map(Select.Condition::expression)
                .map(condition -> style.sql("where ? and ?", copy(condition).asOperandOfAnd(condition), own))
                .orElseGet(() -> style.sql("where ?", own));
    }

    private Sql padded(Expression column) {
        return isHeavy(column)
                ? copy(column)
                : site().style()
                        .sql(
                                "cast(null as " + typeOf(column).orElseThrow() + ") as ?",
                                site().copy(ResultColumns.ownName(column)
                                        .orElseThrow()
                                        .span()));
    }

    /** Each place after the join where one of its columns is named. */
    private List<Expression> uses() {
        return laterParts()
                .filter(part -> site().bindings()
                        .reference(part)
                        .filter(reference -> reference.reach() != Reference.Reach.RESULT)
                        .isPresent())
                .distinct()
                .toList();
    }

    /** One use of each column, or the key where there is none. */
    private List<Expression> columns() {
        Map<Optional<Column>, Expression> first = new LinkedHashMap<>();
        uses().forEach(use -> first.putIfAbsent(site().bindings().column(use), use));
        return first.isEmpty() ? List.of(skew.key().of(skew.side()).withoutParentheses()) : List.copyOf(first.values());
    }

    private Stream<Expression> laterParts() {
        return Stream.concat(site().select().resultExpressions().stream(), site().select().groupingKeys().stream())
                .flatMap(Expression::descendants);
    }

    private boolean isWholeFromClause() {
        return site().block().from().orElseThrow() == site().join()
                && skew.side().of(site().join()) instanceof Relation.Scan
                && !from().shared()
                && from().span().start() > site().select().projection().span().start();
    }

    private boolean keepsUnmatchedRows() {
        return skew.side().isPreserved(site().join());
    }

    private boolean filtersOnlyTheHeavySide() {
        return site().select().where().stream()
                .flatMap(where -> site().bindings().referencesIn(where.expression()))
                .allMatch(reference -> heavyColumns().contains(reference.column()));
    }

    private boolean namesStayApart() {
        List<Expression> columns = columns();
        List<Column> joined = FromClause.columns(site().join());
        long names = columns.stream()
                .map(column -> site().bindings().column(column).orElseThrow())
                .filter(joined::contains)
                .map(Column::name)
                .distinct()
                .count();
        return names == columns.size()
                && columns.stream()
                        .allMatch(column -> isHeavy(column) || typeOf(column).isPresent())
                && !labelsTheLightSide();
    }

    /** A client labels the result {@code v.b} with its qualifier, which would change. */
    private boolean labelsTheLightSide() {
        boolean isSubquery = site().statement().bound().relations().stream()
                .anyMatch(relation -> relation instanceof Relation.Nested nested && nested.query() == site().block());
        return site().statement().syntax() instanceof Statement.QueryStatement
                && !isSubquery
                && site().select().items().stream()
                        .filter(item -> item.aliases().isEmpty())
                        .map(item -> item.expression().withoutParentheses())
                        .anyMatch(item -> item instanceof Expression.Field && !isHeavy(item));
    }

    private boolean isPlainText() {
        return !Stars.in(site().select())
                && site().select().projection().hint().isEmpty()
                && site().block().subqueries().isEmpty()
                && !site().statement().hasGroupingSets()
                && Comments.in(site().source(), input()).isEmpty();
    }

    /** A NULL can be cast only to a simple type. */
    private Optional<String> typeOf(Expression column) {
        return new DeclaredTypes(site().bindings()).of(column).filter(type -> type.matches("[a-z]+(\\([0-9,]+\\))?"));
    }

    private boolean isHeavy(Expression column) {
        return site().readsOnly(skew.side(), column);
    }

    private List<Column> heavyColumns() {
        return FromClause.columns(skew.side().of(site().join()));
    }

    private Name heavyAlias() {
        return FromClause.alias(skew.side().of(site().join())).orElseThrow();
    }

    private Span input() {
        return from().span()
                .through(site().select().where().map(Select.Condition::span).orElse(from().span()));
    }

    private Select.From from() {
        return site().select().from().orElseThrow();
    }

    private Sql copy(Expression expression) {
        return site().copy(expression.span());
    }

    private JoinSite site() {
        return skew.site();
    }
}
