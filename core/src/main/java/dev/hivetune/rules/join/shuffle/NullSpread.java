package dev.hivetune.rules.join.shuffle;

import static dev.hivetune.rewrite.Precondition.refusing;

import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewExpression.NewOperator;
import dev.hivetune.rewrite.build.QueryChange;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Gives each row with a NULL key a made-up one, which only picks its reducer. The added test keeps such a row from
 * matching, whatever the made-up key happens to equal.
 *
 * <pre>
 * ON t.k = v.k    →    ON coalesce(t.k, cast(hash(t.other) AS string)) = v.k AND t.k IS NOT NULL
 * </pre>
 */
final class NullSpread implements Strategy<Skew> {
    private static final Pattern HOLDS_A_HASH = Pattern.compile("string|int|bigint|varchar\\(\\d\\d+\\)");

    private static final List<Precondition<Skew>> PRECONDITIONS = List.of(
            refusing(
                    skew -> !skew.side().isPreserved(skew.site().join()),
                    "Hive drops this side's NULL keys before the join"),
            refusing(
                    skew -> skew.keyType(skew.side())
                            .filter(HOLDS_A_HASH.asMatchPredicate())
                            .isEmpty(),
                    "spread-nulls needs a key that is a string or an integer"),
            Skew.HAS_SPREADER);

    @Override
    public String name() {
        return "spread-nulls";
    }

    @Override
    public boolean suits(Skew skew, boolean measured) {
        return skew.isOfNulls();
    }

    @Override
    public Offer offer(Skew skew) {
        return Offer.unless(Precondition.firstUnmet(PRECONDITIONS, skew), () -> candidate(skew));
    }

    private static Candidate candidate(Skew skew) {
        NewExpression key = NewExpression.kept(skew.heavyKey());
        NewExpression madeUp = new NewExpression.Cast(
                NewExpression.call("hash", skew.spreader().orElseThrow()),
                skew.keyType(skew.side()).orElseThrow());
        return Candidate.of(
                "all reducers share the rows with a NULL key",
                new QueryChange.ReplaceExpression(skew.heavyKey(), NewExpression.call("coalesce", key, madeUp)),
                new QueryChange.AddCondition(skew.key().conjunct(), key.apply(NewOperator.IS_NOT_NULL)));
    }
}
