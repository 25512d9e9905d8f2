package dev.hivetune.cost;

import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Some of a block's grouping sets that have equally many keys, with one of them standing for all. */
public record GroupingSet(List<Expression> keys, double count) {
    /** The sets of a larger cube are not listed one by one. */
    private static final int MOST_LISTED_KEYS = 5;

    /** A block without grouping sets has one. */
    public static List<GroupingSet> of(Relation.Block block, StatementReading reading) {
        List<Expression> keys = reading.groupingKeys(block);
        return switch (block.syntax().groupBy().map(Select.GroupBy::kind).orElse(Select.GroupBy.Kind.PLAIN)) {
            case PLAIN -> List.of(new GroupingSet(keys, 1));
            case GROUPING_SETS ->
                block.syntax().groupBy().orElseThrow().sets().stream()
                        .map(set -> new GroupingSet(set, 1))
                        .toList();
            case ROLLUP ->
                IntStream.rangeClosed(0, keys.size())
                        .mapToObj(size -> new GroupingSet(keys.subList(0, size), 1))
                        .toList();
            case CUBE -> keys.size() <= MOST_LISTED_KEYS ? subsets(keys) : subsetsBySize(keys);
        };
    }

    public static double count(List<GroupingSet> sets) {
        return sets.stream().mapToDouble(GroupingSet::count).sum();
    }

    public GroupingSet with(List<Expression> more) {
        return new GroupingSet(Stream.concat(keys.stream(), more.stream()).toList(), count);
    }

    private static List<GroupingSet> subsets(List<Expression> keys) {
        return IntStream.range(0, 1 << keys.size())
                .mapToObj(bits -> new GroupingSet(
                        IntStream.range(0, keys.size())
                                .filter(i -> (bits >> i & 1) == 1)
                                .mapToObj(keys::get)
                                .toList(),
                        1))
                .toList();
    }

    private static List<GroupingSet> subsetsBySize(List<Expression> keys) {
        List<GroupingSet> sets = new ArrayList<>();
        double ways = 1;
        for (int size = 0; size <= Math.min(keys.size(), Long.SIZE); size++) {
            sets.add(new GroupingSet(keys.subList(0, size), ways));
            ways = Math.min(Volume.MOST, ways * (keys.size() - size) / (size + 1));
        }
        return sets;
    }
}
