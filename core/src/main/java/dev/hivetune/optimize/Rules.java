package dev.hivetune.optimize;

import static java.util.stream.Collectors.joining;

import dev.hivetune.rewrite.Rule;
import dev.hivetune.rules.aggregate.CubeOfRawRows;
import dev.hivetune.rules.aggregate.DiscardedGroupingSets;
import dev.hivetune.rules.aggregate.DistinctBottleneck;
import dev.hivetune.rules.bugs.AntiJoinNullKey;
import dev.hivetune.rules.bugs.PinnedGroupingKey;
import dev.hivetune.rules.bugs.RefusedForm;
import dev.hivetune.rules.bugs.TooManyGroupingKeys;
import dev.hivetune.rules.compile.CompileError;
import dev.hivetune.rules.compile.SwappedColumns;
import dev.hivetune.rules.dedup.SingleReducerWindow;
import dev.hivetune.rules.dedup.StitchedRow;
import dev.hivetune.rules.dedup.UnorderedCollect;
import dev.hivetune.rules.dedup.UnorderedDedup;
import dev.hivetune.rules.filter.CancelledOuterJoin;
import dev.hivetune.rules.filter.ChainedFullJoin;
import dev.hivetune.rules.filter.ImpossibleCondition;
import dev.hivetune.rules.filter.NullableNotIn;
import dev.hivetune.rules.filter.StringBigintJoin;
import dev.hivetune.rules.fusion.JoinedAggregates;
import dev.hivetune.rules.fusion.RepeatedSubquery;
import dev.hivetune.rules.fusion.UnitedAggregates;
import dev.hivetune.rules.fusion.UnitedScans;
import dev.hivetune.rules.join.LateFilter;
import dev.hivetune.rules.join.UnusedJoin;
import dev.hivetune.rules.join.keyless.KeylessJoin;
import dev.hivetune.rules.join.keyless.OrJoin;
import dev.hivetune.rules.join.keyless.RangeJoin;
import dev.hivetune.rules.join.manytomany.ManyToManyJoin;
import dev.hivetune.rules.join.shuffle.IgnoredHint;
import dev.hivetune.rules.join.shuffle.ShuffledSmallTable;
import dev.hivetune.rules.join.shuffle.SkewedJoin;
import dev.hivetune.rules.partition.DynamicPartition;
import dev.hivetune.rules.partition.UnprunedScan;
import dev.hivetune.rules.repeat.NeedlessDistinct;
import dev.hivetune.rules.repeat.RescannedDays;
import dev.hivetune.rules.scan.RecomputedCte;
import dev.hivetune.rules.scan.RepeatedScan;
import dev.hivetune.rules.selfjoin.NeighbourJoin;
import dev.hivetune.rules.selfjoin.OwnAggregateJoin;
import dev.hivetune.rules.settings.MisreadVariable;
import dev.hivetune.rules.settings.ReducerSettings;
import dev.hivetune.rules.spark.DisabledBroadcast;
import dev.hivetune.rules.spark.MultiColumnNotIn;
import dev.hivetune.rules.spark.SingleTaskHint;
import dev.hivetune.rules.spark.UnknownSparkSetting;
import dev.hivetune.rules.spelling.TypographicPunctuation;
import dev.hivetune.rules.storage.BlankedColumn;
import dev.hivetune.rules.storage.TextStaging;
import dev.hivetune.rules.value.MisreadPattern;
import dev.hivetune.rules.value.OverflowingLiterals;
import dev.hivetune.rules.value.SecondsAsMilliseconds;
import java.util.List;

/** Every rule, in the order in which they are applied. */
public final class Rules {
    public static final List<Rule> ALL = List.of(
            new TypographicPunctuation(),
            new UnusedJoin(),
            new NeedlessDistinct(),
            new LateFilter(),
            new OrJoin(),
            new RangeJoin(),
            new ManyToManyJoin(),
            new IgnoredHint(),
            new ShuffledSmallTable(),
            new SkewedJoin(),
            new JoinedAggregates(),
            new RepeatedSubquery(),
            new OwnAggregateJoin(),
            new NeighbourJoin(),
            new UnitedAggregates(),
            new UnitedScans(),
            new DiscardedGroupingSets(),
            new DistinctBottleneck(),
            new CubeOfRawRows(),
            new RecomputedCte(),
            new RepeatedScan(),
            new ReducerSettings(),
            new DynamicPartition(),
            new UnprunedScan(),
            new RescannedDays(),
            new KeylessJoin(),
            new StitchedRow(),
            new UnorderedDedup(),
            new SingleReducerWindow(),
            new CancelledOuterJoin(),
            new NullableNotIn(),
            new StringBigintJoin(),
            new MisreadVariable(),
            new AntiJoinNullKey(),
            new PinnedGroupingKey(),
            new TooManyGroupingKeys(),
            new TextStaging(),
            new RefusedForm(),
            new SingleTaskHint(),
            new MultiColumnNotIn(),
            new DisabledBroadcast(),
            new UnknownSparkSetting(),
            new CompileError(),
            new SwappedColumns(),
            new MisreadPattern(),
            new SecondsAsMilliseconds(),
            new OverflowingLiterals(),
            new ChainedFullJoin(),
            new ImpossibleCondition(),
            new UnorderedCollect(),
            new BlankedColumn());

    private Rules() {}

    /** An unknown name is an {@link IllegalArgumentException} with a message for the user. */
    public static Rule named(String name) {
        return ALL.stream()
                .filter(rule -> rule.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no rule '" + name + "'; the rules are: "
                        + ALL.stream().map(Rule::name).collect(joining(", "))));
    }
}
