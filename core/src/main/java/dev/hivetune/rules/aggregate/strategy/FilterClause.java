package dev.hivetune.rules.aggregate.strategy;

import static java.util.Objects.requireNonNull;

import dev.hivetune.plan.reading.Branches;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.plan.shape.AggregationTerm;
import dev.hivetune.plan.shape.Measure;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.QueryChange;
import dev.hivetune.rules.aggregate.regroup.SharedValues;
import dev.hivetune.syntax.tree.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Spark copies each row once for each different distinct argument. Counts of one value share a copy, whatever their
 * FILTER clauses say.
 *
 * <pre>
 * count(DISTINCT x),                     count(DISTINCT x),
 * count(DISTINCT if(paid, x, NULL))  →   count(DISTINCT x) FILTER (WHERE paid)
 * </pre>
 */
public final class FilterClause implements Strategy<Aggregation> {
    /** Each count repeats the value, so a longer coalesce would not be read. */
    private static final int MOST_COALESCED = 2;

    @Override
    public String name() {
        return "filter-clause";
    }

    @Override
    public boolean suits(Aggregation aggregation, boolean measured) {
        return aggregation.settings().target().dialect().hasFilterClause() && offer(aggregation) instanceof Candidate;
    }

    @Override
    public Offer offer(Aggregation aggregation) {
        if (!aggregation.settings().target().dialect().hasFilterClause()) {
            return new Offer.Inapplicable("only Spark has the FILTER clause");
        }
        SharedValues shared = SharedValues.in(aggregation);
        Map<AggregationTerm, NewExpression> counts = new HashMap<>();
        for (Measure measure : aggregation.distinctMeasures()) {
            shared.flagOf(measure)
                    .filter(flag -> measure.isCount() && flag.base().terms().size() <= MOST_COALESCED)
                    .ifPresent(flag -> counts.put(
                            measure.term(),
                            SharedValues.countWhere(
                                    flag.base().expression(), conditionOf(measure, flag, aggregation))));
        }
        if (counts.isEmpty()) {
            return new Offer.Inapplicable(
                    "filter-clause needs a conditional distinct count, such as count(DISTINCT if(condition, column, NULL))");
        }
        return new Candidate(
                "Spark copies each row once for all distinct counts of one value",
                aggregation.uses().stream()
                        .filter(counts::containsKey)
                        .<QueryChange>map(
                                use -> new QueryChange.ReplaceExpression(use.syntax(), requireNonNull(counts.get(use))))
                        .toList(),
                Optional.of(aggregation.block()),
                shared.assumptions());
    }

    /** The user's own condition, where the argument has just one, for the value itself. Otherwise a test for NULL. */
    private static NewExpression conditionOf(Measure measure, SharedValues.Flag flag, Aggregation aggregation) {
        Expression argument = measure.arguments().get(0).syntax().withoutParentheses();
        List<Expression> results = Branches.of(argument);
        boolean choosesBase =
                !results.isEmpty() && flag.base().terms().equals(List.of(aggregation.term(results.get(0))));
        // A condition, the value, and perhaps NULL.
        boolean hasOneCondition = argument.children().size() == results.size() + 1
                && results.stream().skip(1).allMatch(Conditions::isNull);
        return choosesBase && hasOneCondition
                ? NewExpression.kept(argument.children().get(0))
                : NewExpression.kept(argument).apply(NewExpression.NewOperator.IS_NOT_NULL);
    }
}
