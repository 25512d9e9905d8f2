package dev.hivetune.target.hive.hazard;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Target;
import dev.hivetune.cost.Cluster;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.plan.properties.RoughTypes;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Hive 3's vectorized map join fails on an array, a map or a struct that passes through it. It fails on a decimal too
 * once it spills, which its hybrid hash table does for the smallest input. Decimal keys of two precisions never match.
 * A setting can make a join a map join, and a rewrite can let Hive vectorize one that it did not before.
 */
final class VectorizedMapJoin implements Hazard {
    private static final String DECIMAL_KEYS = "Hive 3 loses rows of a vectorized map join on decimals";

    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean mayConvert = new Cluster(change.settings()).convertsJoins()
                || change.changedSettings().contains(HiveSetting.AUTO_CONVERT_JOIN.key());
        if (!mayConvert || !change.mayVectorizeOn(Target.HIVE3)) {
            return Optional.empty();
        }
        Set<Family> keys =
                change.joinKeys().flatMap(List::stream).map(RoughType::family).collect(toSet());
        if (keys.contains(Family.DECIMAL)) {
            return Optional.of(DECIMAL_KEYS);
        }
        if (keys.contains(Family.UNKNOWN) && change.changedSettings().contains(HiveSetting.AUTO_CONVERT_JOIN.key())) {
            return Optional.of(DECIMAL_KEYS + ", and only --schema or --target could rule that out");
        }
        Set<Family> joined = change.relations().stream()
                .flatMap(
                        relation -> relation instanceof Relation.Block block ? joinedIn(block, change) : Stream.empty())
                .collect(toSet());
        if (joined.contains(Family.COMPLEX)) {
            return Optional.of("Hive 3 fails on an array, a map or a struct in a vectorized map join");
        }
        return joined.contains(Family.DECIMAL)
                        && !keepsItsJoinsVectorized(change)
                        && change.after().statement().settings().mayBeOn(HiveSetting.HYBRID_GRACE_HASH_JOIN)
                ? Optional.of("Hive 3 can fail on a decimal in a vectorized map join, unless "
                        + HiveSetting.HYBRID_GRACE_HASH_JOIN + "=false")
                : Optional.empty();
    }

    /** Fused blocks run a join that each of them ran, and only a distinct aggregate would have kept that from being vectorized. */
    private static boolean keepsItsJoinsVectorized(PlanChange change) {
        return change.fusesBlocks()
                && !change.adds(Relation.Join.class::isInstance)
                && change.blocks().stream().noneMatch(block -> Blocks.calls(block, Expression.Call::distinct));
    }

    /** Hive makes a join of a subquery too. */
    private static Stream<Family> joinedIn(Relation.Block block, PlanChange change) {
        if (!Blocks.hasJoin(block) && block.subqueries().isEmpty()) {
            return Stream.empty();
        }
        RoughTypes types = change.before().types();
        List<Expression> parts = new ArrayList<>(Expression.withDescendants(block.expressions()));
        parts.addAll(Expression.withDescendants(Conditions.ofWhereAndOn(block)));
        Stream<Column> starred =
                block.columns().known().stream().filter(column -> !(column.origin() instanceof Origin.Computed));
        Stream<Column> named = parts.stream()
                .flatMap(part -> change.bindings().reference(part).stream())
                .map(Reference::column);
        return Stream.concat(
                Stream.concat(starred, named).map(column -> types.of(column).family()),
                parts.stream().filter(part -> showsComplexColumn(part, change)).map(part -> Family.COMPLEX));
    }

    /** An element or a field of a column, which needs no DDL to be told. */
    private static boolean showsComplexColumn(Expression expression, PlanChange change) {
        return (Conditions.is(expression, Operator.INDEX) || expression instanceof Expression.Field)
                && change.bindings().column(expression.children().get(0)).isPresent();
    }
}
