package dev.hivetune.target.spark.hazard;

import dev.hivetune.dialect.SparkSetting;
import dev.hivetune.target.DefaultPartitionAboveWindow;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.HiddenDefaultPartition;
import dev.hivetune.target.spark.SparkOptimizer;
import java.util.List;
import java.util.Optional;

/** Every hazard of Spark. Each is asked of every rewrite, whichever rule made it. */
public final class SparkHazards {
    public static final List<Hazard> ALL = List.of(
            new HiddenDefaultPartition(),
            new DefaultPartitionAboveWindow(),
            new UnprunedDefaultPartition(),
            inAnsiMode(new PrunedDistinctArgument()),
            inAnsiMode(new MovedJoinCondition()),
            inAnsiMode(new DiscardedError()),
            inAnsiMode(new OverflowBeforeJoin()),
            inAnsiMode(new FallibleValueBeforeJoin()),
            inAnsiMode(new FallibleArgumentBelowFilter()),
            new ConstantKeyUnderSets(),
            new ComputedKeyBesideGrouping(),
            new TiedZeros());

    private SparkHazards() {}

    private static Hazard inAnsiMode(Hazard hazard) {
        return change -> new SparkOptimizer(change.settings()).mayBeAnsi()
                ? hazard.reasonAgainst(change)
                        .map(reason -> "in ANSI mode, " + reason + "; " + SparkSetting.ANSI + "=false rules that out")
                : Optional.empty();
    }
}
