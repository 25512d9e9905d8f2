package dev.hivetune.cost;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The data that a statement's shuffles move. Those whose size cannot be estimated are left out. */
public final class Shuffles {
    /** {@code diskBytes} is what Hive on MapReduce takes for its size: the files that it reads. */
    public record Shuffle(Span span, double rowsRead, double rows, double bytes, double diskBytes) {
        public Load load(Cluster cluster, long reducers) {
            return Load.of(
                    Stage.spread("scan", rowsRead, cluster.mapTasks(diskBytes)),
                    Stage.spread("shuffle and reduce", rows, reducers));
        }
    }

    private Shuffles() {}

    public static Optional<Shuffle> largest(BoundStatement statement, Estimator estimator) {
        return statement.blocks().stream()
                .filter(block -> block.from().isPresent() && estimator.usage().evaluations(block) > 0)
                .flatMap(block -> block.from().stream()
                        .flatMap(from -> Stream.concat(
                                FromClause.parts(from).stream().flatMap(part -> ofJoin(part, estimator).stream()),
                                estimator.volume(from).flatMap(input -> ofBlock(block, input, estimator)).stream())))
                .max(Comparator.comparingDouble(Shuffle::bytes));
    }

    /** The most that any block reads, which bounds the shuffles that were left out too. Infinite if that is not known. */
    public static double largestInput(BoundStatement statement, Estimator estimator) {
        return statement.blocks().stream()
                .flatMap(block -> block.from().stream())
                .mapToDouble(
                        from -> estimator.volume(from).map(Volume::diskBytes).orElse(Double.POSITIVE_INFINITY))
                .max()
                .orElse(0);
    }

    private static Optional<Shuffle> ofJoin(Relation relation, Estimator estimator) {
        if (!(relation instanceof Relation.Join join)
                || Broadcast.waysOf(join, estimator).stream()
                        .anyMatch(way -> way.broadcast().happensAlready())) {
            return Optional.empty();
        }
        return estimator
                .volume(join.left())
                .flatMap(left -> estimator
                        .volume(join.right())
                        .map(right -> new Shuffle(
                                join.syntax().span(),
                                left.rows() + right.rows(),
                                left.rows() + right.rows(),
                                left.bytes() + right.bytes(),
                                left.diskBytes() + right.diskBytes())));
    }

    /** Each map task sends a group only once. Without statistics on the keys, nothing can be said. */
    private static Optional<Shuffle> ofBlock(Relation.Block block, Volume input, Estimator estimator) {
        Select select = block.syntax();
        List<Expression.Call> calls = block.resultCalls();
        List<Expression> keys = Blocks.distinctBy(block);
        if (keys.isEmpty()) {
            boolean partitions = calls.stream()
                    .anyMatch(call -> call.over()
                            .filter(window -> !window.partitionBy().isEmpty())
                            .isPresent());
            return partitions || !select.arrangement().distributeBy().isEmpty()
                    ? Optional.of(
                            new Shuffle(select.span(), input.rows(), input.rows(), input.bytes(), input.diskBytes()))
                    : Optional.empty();
        }
        double groups = estimator.combinations(Stream.concat(
                        keys.stream(),
                        calls.stream().filter(Expression.Call::distinct).flatMap(call -> call.arguments().stream()))
                .toList());
        if (Double.isInfinite(groups)) {
            return Optional.empty();
        }
        double rows =
                Math.min(input.rows(), groups * (double) estimator.cluster().mapTasks(input.diskBytes()));
        return Optional.of(new Shuffle(select.span(), input.rows(), rows, rows * input.rowBytes(), input.diskBytes()));
    }
}
