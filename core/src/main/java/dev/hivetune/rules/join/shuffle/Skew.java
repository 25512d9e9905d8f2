package dev.hivetune.rules.join.shuffle;

import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.cost.Amounts;
import dev.hivetune.cost.Estimator;
import dev.hivetune.cost.Load;
import dev.hivetune.cost.Usage;
import dev.hivetune.cost.Volume;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.DeclaredTypes;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.syntax.tree.Expression;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;

/** The side of a join on which one key has too many rows. */
record Skew(JoinSite site, JoinSide side, ColumnValues values, Volume heavy, Volume light) {
    /** A column spreads rows well if no value of it, NULL included, has more of them than this. */
    private static final double EVEN_SHARE = 0.05;

    private static final double LEAST_IMBALANCE = 2;

    static final Precondition<Skew> HAS_SPREADER = Precondition.refusing(
            skew -> skew.spreader().isEmpty(),
            "the skewed table has no other column with many evenly spread values, by which its rows could be spread");

    /** Of the two sides, the one with the largest group. Empty unless the key is one column with statistics. */
    static Optional<Skew> at(JoinSite site) {
        return Arrays.stream(JoinSide.values())
                .flatMap(side -> on(site, side).stream())
                .max(Comparator.comparingDouble(skew -> skew.heavy.rows() * skew.share()));
    }

    private static Optional<Skew> on(JoinSite site, JoinSide side) {
        Estimator estimator = site.estimator();
        return estimator
                .volume(side.of(site.join()))
                .flatMap(heavy -> estimator
                        .volume(side.other().of(site.join()))
                        .flatMap(light ->
                                site.keyValues(side).map(values -> new Skew(site, side, values, heavy, light))));
    }

    JoinSite.Key key() {
        return site.keys().get(0);
    }

    Expression heavyKey() {
        return key().of(side);
    }

    Optional<String> keyType(JoinSide which) {
        return new DeclaredTypes(site.bindings()).of(key().of(which));
    }

    double nullShare() {
        return site.shuffledNullShare(side, values);
    }

    double share() {
        return Math.max(nullShare(), values.heaviestShare());
    }

    boolean isOfNulls() {
        return nullShare() > values.heaviestShare();
    }

    String describe() {
        return "%s of about %s rows have %s in %s, and one reducer gets them all"
                .formatted(
                        Amounts.share(share()),
                        Amounts.rows(heavy.rows()),
                        isOfNulls() ? "NULL" : "the same value",
                        Excerpt.of(site.source(), key().of(side).span()));
    }

    long reducers() {
        return site.cluster().reduceTasks(heavy.bytes() + light.bytes());
    }

    /** Whether its reducer gets so many rows, and so many more than an even share, that the job waits for it. */
    boolean holdsUpTheJoin() {
        double largest = heavy.rows() * share();
        return largest >= Load.NEGLIGIBLE_ROWS
                && largest * (double) reducers() >= LEAST_IMBALANCE * (heavy.rows() + light.rows());
    }

    /**
     * A stored column of the heavy side with many even values, qualified. Its hash sends a row to the same reducer
     * when a task is run again, which {@code rand()} does not. A column that is read anyway comes first.
     */
    Optional<NewExpression> spreader() {
        Usage usage = site.estimator().usage();
        Optional<Column> key = usage.stored(key().of(side));
        Relation rows = side.of(site.join());
        // Only the side's first table is sure to have a row, and a name, in everything that the side yields.
        Relation first = FromClause.parts(rows).get(0);
        Optional<Column> even = FromClause.columns(first).stream()
                .filter(column -> usage.stored(column)
                        .filter(stored -> !stored.isPartitionKey() && !key.equals(Optional.of(stored)))
                        .isPresent())
                .sorted(Comparator.comparing(column -> !usage.isUsed(column)))
                .filter(column -> site.estimator()
                        .valuesIn(rows, column)
                        .filter(Skew::isEven)
                        .isPresent())
                .findFirst();
        return FromClause.alias(first)
                .flatMap(table -> even.map(
                        column -> new NewExpression.Qualified(table, new NewExpression.StoredName(column.name()))));
    }

    private static boolean isEven(ColumnValues values) {
        return values.largestGroupShare() <= EVEN_SHARE && values.distinct() * EVEN_SHARE >= 1;
    }
}
