package dev.hivetune.rules.aggregate.strategy;

import dev.hivetune.catalog.Settings;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Offer;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.build.QueryChange;
import dev.hivetune.rewrite.build.ScopedSettings;
import java.util.List;

/** Leaves a query that Hive refuses for its many sets as it is, and raises the limit for its statement. */
public final class RaiseSetLimit implements Strategy<Aggregation> {
    /** A cube of more keys than twelve is a mistake, and the limit is what stops it. */
    private static final long MOST_SETS = 4096;

    /** Whether Hive refuses a distinct aggregate under so many sets. */
    public static boolean isNeededBy(Aggregation aggregation) {
        Settings settings = aggregation.settings();
        return settings.target().dialect().limitsGroupingSets()
                && aggregation.sets().count() > settings.number(HiveSetting.GROUPING_SET_CARDINALITY)
                && !settings.isUndecided(HiveSetting.GROUPING_SET_CARDINALITY);
    }

    @Override
    public String name() {
        return "more-sets";
    }

    @Override
    public boolean suits(Aggregation aggregation, boolean measured) {
        return isNeededBy(aggregation);
    }

    @Override
    public Offer offer(Aggregation aggregation) {
        long sets = aggregation.sets().count();
        if (!isNeededBy(aggregation) || sets > MOST_SETS) {
            return new Offer.Inapplicable(
                    "more-sets is for a query that Hive refuses, with at most " + MOST_SETS + " grouping sets");
        }
        ScopedSettings.Setting limit =
                new ScopedSettings.Setting(HiveSetting.GROUPING_SET_CARDINALITY, String.valueOf(sets));
        return Candidate.of("the query compiles", new QueryChange.SetForStatement(List.of(limit)));
    }
}
