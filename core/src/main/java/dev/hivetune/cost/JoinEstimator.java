package dev.hivetune.cost;

import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Estimates the rows of one join, and how they fall to its keys. */
record JoinEstimator(Cardinality rows, Scenario scenario, Relation.Join join) {
    /** A guess at how many times the average a row's key has in a table of events, where a few visitors make most rows. */
    private static final double UNEVENNESS = 4;

    /** {@code matchable} are the rows whose key is not NULL, and {@code heaviest} those of the commonest such key. */
    private record Side(List<ValueSpread> keys, double matchable, double values, double heaviest, double keptNulls) {
        boolean repeatsKeys() {
            return matchable > values;
        }
    }

    Cardinality.JoinEstimate estimate() {
        Volume left = rows.of(join.left());
        Volume right = rows.of(join.right());
        JoinConditions.Tie tie = rows.reading().joins().of(join);
        if (tie.left().isEmpty()) {
            boolean isLoop = rows.reading().isNestedLoop(join);
            double lookups = Math.max(left.rows(), right.rows());
            double pairs = isLoop ? left.rows() * right.rows() : lookups;
            double both = left.rows() + right.rows();
            // A condition that is no equality mostly finds one partner too, such as the range that a time lies in.
            return new Cardinality.JoinEstimate(
                    output(left, right, tie.others().isEmpty() ? pairs : lookups),
                    pairs,
                    both,
                    isLoop ? both : 0,
                    isLoop ? 1 : 0);
        }
        Side one = side(JoinSide.LEFT, tie);
        Side other = side(JoinSide.RIGHT, tie);
        double heavyPairs = one.heaviest() * other.heaviest();
        double pairs =
                Math.max(pairs(one, other) * unevenness(one, other, tie), isSelfJoin(one, other) ? heavyPairs : 0);
        Volume output = output(left, right, pairs * rows.selectivity().ofAll(tie.others()));
        double nulls = one.keptNulls() + other.keptNulls();
        double largest = Math.max(nulls, Math.max(one.heaviest(), other.heaviest()));
        return new Cardinality.JoinEstimate(
                output,
                pairs,
                one.matchable() + other.matchable() + nulls,
                largest,
                Math.min(
                        1,
                        Math.max(largest, isSelfJoin(one, other) ? heavyPairs : 0)
                                / Math.max(1, Math.max(pairs, output.rows()))));
    }

    /** Where the keys' values are guessed, two different tables are taken to meet on a key of the smaller. */
    private static double pairs(Side one, Side other) {
        boolean isGuessed = Stream.concat(one.keys().stream(), other.keys().stream())
                .anyMatch(key -> key.has(ValueSpread.Source.GUESSED));
        return isGuessed && !isSelfJoin(one, other)
                ? Math.max(one.matchable(), other.matchable())
                : one.matchable() * other.matchable() / Math.max(1, Math.max(one.values(), other.values()));
    }

    /** A key with many rows on one side of a self-join has many on the other. An even spread leaves that out. */
    private double unevenness(Side one, Side other, JoinConditions.Tie tie) {
        if (!isSelfJoin(one, other) || one.keys().stream().noneMatch(key -> key.has(ValueSpread.Source.GUESSED))) {
            return 1;
        }
        boolean isLeftRaw = isOfRawRows(tie.left());
        boolean isRightRaw = isOfRawRows(tie.right());
        boolean bothRepeat = (isLeftRaw || one.repeatsKeys()) && (isRightRaw || other.repeatsKeys());
        return bothRepeat ? (isLeftRaw ? UNEVENNESS : 1) * (isRightRaw ? UNEVENNESS : 1) : 1;
    }

    /** Whether no subquery has grouped or ranked the rows on their way from the table. */
    private boolean isOfRawRows(List<JoinConditions.Operand> keys) {
        Usage usage = rows.reading().usage();
        return new Lineage(rows.reading().statement().bindings())
                        .ingredients(keys.stream()
                                .flatMap(key -> key instanceof JoinConditions.Written written
                                        ? usage.columnsIn(written.expression()).stream()
                                        : Stream.of(((JoinConditions.Named) key).column()))
                                .toList())
                        .stream()
                        .noneMatch(column -> usage.ownerOf(column).orElse(null) instanceof Relation.Nested nested
                                && nested.query() instanceof Relation.Block block
                                && (!Blocks.distinctBy(block).isEmpty() || Blocks.hasWindow(block)));
    }

    private static boolean isSelfJoin(Side one, Side other) {
        return ValueSpread.factorsOf(one.keys())
                .keySet()
                .equals(ValueSpread.factorsOf(other.keys()).keySet());
    }

    private Side side(JoinSide side, JoinConditions.Tie tie) {
        double all = rows.of(side.of(join)).rows();
        List<JoinConditions.Operand> plain = new ArrayList<>();
        double salted = 1;
        for (JoinConditions.Operand key : tie.keysOf(side)) {
            Optional<Expression> salt = saltOfNamedKeys(key);
            if (salt.isPresent()) {
                salted *= rows.spreads().of(salt.get()).heaviestShare();
            } else {
                plain.add(key);
            }
        }
        List<ValueSpread> keys = rows.spreadsOf(plain);
        double valued = keys.stream().mapToDouble(key -> 1 - key.nullShare()).reduce(1, (one, other) -> one * other);
        List<ValueSpread> nonNull = keys.stream().map(ValueSpread::withoutNulls).toList();
        return new Side(
                keys,
                all * valued,
                Math.min(all * valued, scenario.combinations(keys)),
                all * valued * scenario.largestShare(nonNull) * salted,
                side.isPreserved(join) && valued < 1 ? keptNulls(keys, all * (1 - valued)) : 0);
    }

    /** The other keys spread the rows in which one is NULL. */
    private double keptNulls(List<ValueSpread> keys, double nulls) {
        ValueSpread emptiest = Collections.max(keys, Comparator.comparingDouble(ValueSpread::nullShare));
        return nulls
                * scenario.largestShare(
                        keys.stream().filter(key -> !key.equals(emptiest)).toList());
    }

    /** The {@code salt} of {@code if(key IN (…), salt, 0)}, which parts the heavy keys' rows and leaves the others. */
    private static Optional<Expression> saltOfNamedKeys(JoinConditions.Operand key) {
        return key instanceof JoinConditions.Written written
                        && written.expression().withoutParentheses() instanceof Expression.Call call
                        && call.name().equals("if")
                        && call.arguments().size() == 3
                        && Conditions.is(call.arguments().get(0), Operator.IN)
                        && Conditions.isConstant(call.arguments().get(2))
                ? Optional.of(call.arguments().get(1))
                : Optional.empty();
    }

    private Volume output(Volume left, Volume right, double matches) {
        double count =
                switch (join.syntax().kind()) {
                    case INNER, CROSS -> matches;
                    case LEFT -> Math.max(left.rows(), matches);
                    case RIGHT -> Math.max(right.rows(), matches);
                    case FULL -> Math.max(Math.max(left.rows(), right.rows()), matches);
                    case LEFT_SEMI -> Math.min(left.rows(), matches);
                    case LEFT_ANTI -> left.rows();
                };
        return new Volume(count, left.rowBytes() + right.rowBytes(), left.diskBytes() + right.diskBytes());
    }
}
