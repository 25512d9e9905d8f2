package dev.hivetune.rules.join.manytomany;

import dev.hivetune.plan.properties.DuplicateRows;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.properties.SumTypes;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.build.JoinChange;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.QueryChange;
import dev.hivetune.rewrite.build.RollUp;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Where rows are counted or summed, each side is grouped and says how many rows each group had. A joined row stands for
 * the product of those numbers, and a side that a join pads counts once.
 *
 * <pre>
 * SELECT count(*), sum(b.x)         →    SELECT coalesce(sum(a.a_rows * b.b_rows), 0), sum(b.x * a.a_rows)
 * FROM t a JOIN t b ON a.k = b.k         FROM (SELECT a.k, count(*) AS a_rows FROM t a GROUP BY a.k) a
 *                                        JOIN (SELECT b.k, sum(b.x) AS x, count(*) AS b_rows FROM t b GROUP BY b.k) b ON a.k = b.k
 * </pre>
 */
final class AggregateSides implements Strategy<ManyToMany> {
    /** A product of decimals that needs more than 38 digits keeps only so many after the point. */
    private static final Pattern EXACT_IN_PRODUCTS = Pattern.compile("decimal\\(\\d+,[0-6]\\)");

    @Override
    public String name() {
        return "aggregate-sides";
    }

    @Override
    public boolean suits(ManyToMany site, boolean measured) {
        return !site.ignoresDuplicates();
    }

    @Override
    public Offer offer(ManyToMany site) {
        ScriptStatement statement = site.statement();
        if (site.ignoresDuplicates()) {
            return new Offer.Inapplicable("aggregate-sides is for a query that counts or sums the joined rows");
        } else if (mayBecomeInner(site)) {
            return new Offer.Inapplicable(
                    "Hive 2 may fail to plan an aggregated side of an outer join that a later condition turns into an inner join");
        } else if (statement.properties().duplicateRows().mayTellCopiesApart(site.block())) {
            return new Offer.Inapplicable(
                    "it calls a function that may be an aggregate, or give another result each time");
        }
        List<Expression.Call> additive = site.block().resultCalls().stream()
                .filter(call -> statement.functions().isGroupAggregate(call) && !DuplicateRows.areIgnoredBy(call))
                .toList();
        return additive.stream()
                .filter(call -> !canBeWeighed(call, site))
                .findFirst()
                .<Offer>map(call -> new Offer.Inapplicable(Excerpt.of(statement, call)
                        + (call.name().equals("sum")
                                ? " can be summed before the join only for integers, doubles and decimals of known precision"
                                : " cannot be computed if the sides are grouped before the join")))
                .orElseGet(() -> candidate(site, additive));
    }

    /** Hive 2 can fail to plan the count of a padded side once a later condition has made its join an inner one. */
    private static boolean mayBecomeInner(ManyToMany site) {
        return site.groupable().stream().anyMatch(source -> site.graph().isPadded(source.relation()))
                && (site.graph().joins().size() > 1
                        || site.block().syntax().where().isPresent()
                        || !site.statement()
                                .properties()
                                .readers()
                                .of(site.block())
                                .isEmpty());
    }

    private static boolean canBeWeighed(Expression.Call call, ManyToMany site) {
        if (call.children().size() != 1
                || call.arguments().size() != 1
                || !site.block().subqueries().isEmpty()) {
            return false;
        }
        Expression argument = call.arguments().get(0);
        if (!call.name().equals("sum")) {
            return call.name().equals("count")
                    && !(argument instanceof Expression.Star star
                            && star.table().isPresent());
        }
        SumTypes sums = new SumTypes(site.statement().bound());
        RoughType type = site.statement().properties().types().of(argument);
        return sums.decimalSumOf(argument)
                        .filter(EXACT_IN_PRODUCTS.asMatchPredicate())
                        .isPresent()
                || (sums.isNeverDecimal(argument)
                        && (type.is(RoughType.Family.INTEGER) || type.number().equals(Optional.of("double"))));
    }

    private static Candidate candidate(ManyToMany site, List<Expression.Call> additive) {
        Map<RepeatedSource, NewColumn> weights = new LinkedHashMap<>();
        for (RepeatedSource source : site.groupable()) {
            weights.put(source, new NewColumn(Optional.empty(), FromClause.alias(source.relation()), "side", "rows"));
        }
        List<QueryChange> changes = new ArrayList<>();
        Set<RepeatedSource> counted = new HashSet<>();
        SumTypes sums = new SumTypes(site.statement().bound());
        for (Expression.Call call : additive) {
            List<NewExpression> factors = new ArrayList<>(valueOf(call).stream().toList());
            weights.forEach((source, weight) -> {
                if (!source.folded().contains(call)) {
                    counted.add(source);
                    factors.add(rowsOf(source, weight, site));
                }
            });
            boolean isCount = call.name().equals("count");
            changes.add(new JoinChange.SumProduct(
                    site.block(),
                    call,
                    factors,
                    isCount && (site.block().syntax().groupBy().isEmpty() || Blocks.hasGroupingSets(site.block())),
                    isCount
                            ? Optional.empty()
                            : sums.decimalSumOf(call.arguments().get(0))));
        }
        changes.add(new JoinChange.GroupSources(
                site.block(),
                weights.entrySet().stream()
                        .map(side -> side.getKey()
                                .grouped(Optional.of(side.getValue()).filter(any -> counted.contains(side.getKey()))))
                        .toList()));
        return new Candidate(
                "each side is aggregated before the join, so fewer rows are joined",
                changes,
                Optional.empty(),
                List.of());
    }

    /** What one joined row adds. Empty where that is 1. */
    private static Optional<NewExpression> valueOf(Expression.Call call) {
        Expression argument = call.arguments().get(0);
        if (call.name().equals("sum")) {
            return Optional.of(NewExpression.kept(argument));
        }
        return RollUp.countsRows(call)
                ? Optional.empty()
                : Optional.of(NewExpression.call(
                        "if",
                        NewExpression.kept(argument).apply(NewExpression.NewOperator.IS_NULL),
                        NewExpression.number(0),
                        NewExpression.number(1)));
    }

    private static NewExpression rowsOf(RepeatedSource source, NewColumn weight, ManyToMany site) {
        NewExpression rows =
                new NewExpression.Qualified(FromClause.alias(source.relation()).orElseThrow(), weight);
        return site.graph().isPadded(source.relation())
                ? NewExpression.call("coalesce", rows, NewExpression.number(1))
                : rows;
    }
}
