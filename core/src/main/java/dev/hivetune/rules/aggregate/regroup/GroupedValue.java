package dev.hivetune.rules.aggregate.regroup;

import dev.hivetune.plan.shape.AggregationTerm;
import dev.hivetune.rewrite.build.NewExpression;
import java.util.List;
import java.util.Optional;

/** What an inner grouping groups by: one of the block's terms, or whichever of several is not NULL. */
public record GroupedValue(List<AggregationTerm> terms) {
    static GroupedValue of(AggregationTerm term) {
        return new GroupedValue(List.of(term));
    }

    Optional<AggregationTerm> single() {
        return terms.size() == 1 ? Optional.of(terms.get(0)) : Optional.empty();
    }

    boolean isColumn() {
        return single().filter(AggregationTerm::isColumn).isPresent();
    }

    public NewExpression expression() {
        List<NewExpression> kept = terms.stream()
                .map(term -> NewExpression.kept(term.syntax().withoutParentheses()))
                .toList();
        return kept.size() == 1 ? kept.get(0) : new NewExpression.Call("coalesce", false, kept);
    }
}
