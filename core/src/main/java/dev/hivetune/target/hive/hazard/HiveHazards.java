package dev.hivetune.target.hive.hazard;

import dev.hivetune.target.DefaultPartitionAboveWindow;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.HiddenDefaultPartition;
import java.util.List;

/** Every hazard of Hive. Each is asked of every rewrite, whichever rule made it. */
public final class HiveHazards {
    public static final List<Hazard> ALL = List.of(
            new UnknownViewReaders(),
            new AntiJoinLosesNullKeys(),
            new FloatingPointComparison(),
            new BinaryJoinKey(),
            new ComplexGroupingKey(),
            new DecimalAverageType(),
            new VectorizationOnHive2(),
            new VectorizedTimestampKey(),
            new VectorizedNumberCast(),
            new UnusedGlobalAggregate(),
            new CostBasedPlannerOff(),
            new NotInWithoutPlanner(),
            new DistinctsWithoutMapAggregation(),
            new TupleCountWithNulls(),
            new DistinctOverGroups(),
            new InnerSortByAggregate(),
            new PinnedDecimalType(),
            new PinnedKeyUnderSets(),
            new PinnedJoinKeyInCopy(),
            new FilterThroughSets(),
            new GrandTotalPastSetLimit(),
            new GroupingSetsOverCorrelation(),
            new ConstantKeyOverCorrelation(),
            new VectorizedComplexValues(),
            new VectorizedMapJoin(),
            new VectorizedParquetCollections(),
            new UnreadFilteredSide(),
            new NumberedUnionLabels(),
            new MixedBucketingVersions(),
            new JoinOverUnselectedKey(),
            new LateralViewOverUnion(),
            new VectorizedDefaultInBranch(),
            new SetsOverUniqueRows(),
            new VectorizedNarrowingCast(),
            new VectorizedIntOverflow(),
            new FilteredFullJoin(),
            new MapJoinBesideSkewJoin(),
            new BucketMapJoinAfterShuffle(),
            new VectorizedDateAsText(),
            new VectorizedDecimalChoice(),
            new FilterAcrossLateralView(),
            new LateralViewInUnion(),
            new DistinctsUnderSkewData(),
            new JoinOverFinerGroups(),
            new GroupingBetweenJoins(),
            new GrandTotalOverNewShuffle(),
            new HiddenDefaultPartition(),
            new DefaultPartitionAboveWindow(),
            new DefaultPartitionAboveLateralView(),
            new VectorizedWindowOfItsKey(),
            new CopiedKeyOverGroups(),
            new UnreadGroupedLeftSide(),
            new InnerBesideOuterMapJoin(),
            new MergeJoinOfExtremes(),
            new JoinOverWindow(),
            new JoinOnDefaultedKey(),
            new DefaultPartitionInRange(),
            new CopyChangesValues());

    private HiveHazards() {}
}
