package dev.hivetune.target;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.properties.RoughTypes;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.plan.shape.GroupedSides;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Operator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A rewrite of one statement, as a {@link Hazard} sees it.
 *
 * @param blocks those that will run in another way: the ones that are edited, or all of them if a setting changes
 * @param editedJoins those that get another condition or another input
 * @param changedSettings their keys
 * @param replaced the statement as written; of a huge one, only the block
 * @param after the same, rewritten and bound again
 * @param copiedColumns those that the statement will read from a copy of their table
 */
public record PlanChange(
        PlanProperties before,

        List<Relation.Block> blocks,
        List<Relation.Join> editedJoins,
        List<String> changedSettings,
        PlanProperties replaced,
        PlanProperties after,
        List<RoughType> copiedColumns) {
    private static final Set<Operator> EQUALITIES = Set.of(Operator.EQUAL, Operator.NULL_SAFE_EQUAL, Operator.IN);

    private static final List<HiveSetting> ALLOWING_MAP_JOINS = List.of(
            HiveSetting.AUTO_CONVERT_JOIN,
            HiveSetting.UNCONDITIONAL_MAP_JOIN,
            HiveSetting.UNCONDITIONAL_MAP_JOIN_SIZE,
            HiveSetting.SMALL_TABLE_FILE_SIZE);

    public Settings settings() {
        return before.statement().settings();
    }

    public Bindings bindings() {
        return before.statement().bindings();
    }

    public boolean mayRunOn(Target version) {
        return settings().target().mayBe(version);
    }

    /** Many clusters switch vectorization on for everybody, so only the script can rule it out. */
    public boolean mayVectorizeOn(Target version) {
        return mayRunOn(version) && !settings().isSwitchedOff(HiveSetting.VECTORIZATION);
    }

    public boolean allowsMoreMapJoins() {
        return ALLOWING_MAP_JOINS.stream().map(HiveSetting::key).anyMatch(changedSettings::contains);
    }

    /** How many the statement has as written. Hive makes a join of a subquery too. */
    public long joins() {
        return before.statement().relations().stream()
                .mapToLong(relation -> relation instanceof Relation.Block block
                        ? block.subqueries().size()
                        : relation instanceof Relation.Join ? 1 : 0)
                .sum();
    }

    /** Whether the rewritten plan has more such relations. */
    public boolean adds(Predicate<Relation> kind) {
        return count(after, kind) > count(replaced, kind);
    }

    /** Whether the rewritten plan has fewer such relations. */
    public boolean removes(Predicate<Relation> kind) {
        return count(after, kind) < count(replaced, kind);
    }

    private static long count(PlanProperties plan, Predicate<Relation> kind) {
        return plan.statement().relations().stream().filter(kind).count();
    }

    /** How many more sides of joins are grouped after the rewrite. Negative if there are fewer. */
    public long addedGroupedSides() {
        return GroupedSides.in(after).count() - GroupedSides.in(replaced).count();
    }

    public boolean addsBlock(Predicate<Relation.Block> kind) {
        return adds(relation -> relation instanceof Relation.Block block && kind.test(block));
    }

    public boolean addsGrouping() {
        return addsBlock(block -> block.syntax().groupBy().isPresent()) || addsBlock(PlanChange::regroups);
    }

    /** Whether it groups the groups of a subquery. */
    private static boolean regroups(Relation.Block block) {
        return block.syntax().groupBy().isPresent()
                && block.from().orElse(null) instanceof Relation.Lateral lateral
                && lateral.input() instanceof Relation.Nested nested
                && nested.query() instanceof Relation.Block inner
                && inner.syntax().groupBy().isPresent();
    }

    /** Whether one block now does the work of several, so that fewer read a table or a CTE. */
    public boolean fusesBlocks() {
        return changedSettings.isEmpty() && readersOfTables(after) < readersOfTables(replaced);
    }

    private static long readersOfTables(PlanProperties plan) {
        return plan.statement().blocks().stream()
                .filter(block -> FromClause.parts(block).stream()
                        .anyMatch(part -> part instanceof Relation.Scan
                                || (part instanceof Relation.Nested nested
                                        && nested.syntax() instanceof FromItem.TableReference)))
                .count();
    }

    public boolean addsUnion() {
        return adds(Relation.SetOperation.class::isInstance);
    }

    public boolean addsLateralView() {
        // A fusion may drop some of the user's, so the new one is told by its name.
        return adds(Relation.Lateral.class::isInstance)
                || !lateralViewsIn(replaced).containsAll(lateralViewsIn(after));
    }

    private static Set<String> lateralViewsIn(PlanProperties plan) {
        return plan.statement().relations().stream()
                .flatMap(relation -> relation instanceof Relation.Lateral lateral
                        ? Stream.of(lateral.syntax().alias().key())
                        : Stream.empty())
                .collect(toSet());
    }

    /** The blocks that change and have grouping sets of their own. */
    public Stream<Aggregation> cubes() {
        return blocks.stream().filter(Blocks::hasGroupingSets).flatMap(block -> Aggregation.of(before, block).stream());
    }

    /** The blocks that change, and all that they read. */
    public List<Relation> relations() {
        return Relation.withDescendants(blocks);
    }

    /** The types on the two sides of each equality that joins, in the blocks that change and in what they read. */
    public Stream<List<RoughType>> joinKeys() {
        RoughTypes types = before.types();
        Stream<List<RoughType>> using = relations().stream()
                .flatMap(relation -> relation instanceof Relation.Join join
                        ? bindings().joinKeys(join.syntax()).stream()
                        : Stream.empty())
                .map(key -> List.of(types.of(key.left()), types.of(key.right())));
        return Stream.concat(
                using,
                relations().stream()
                        .flatMap(relation -> relation instanceof Relation.Block block
                                ? Conditions.ofWhereAndOn(block).stream()
                                : Stream.empty())
                        .flatMap(Expression::descendants)
                        .map(this::comparedIn)
                        .filter(sides -> sides.size() >= 2));
    }

    /** Hive makes a join of a comma with a filter, and of IN with a subquery. */
    private List<RoughType> comparedIn(Expression condition) {
        RoughTypes types = before.types();
        if (condition instanceof Expression.Quantified in) {
            return Stream.concat(
                            Stream.of(types.of(in.subject())),
                            bindings().subquery(in).stream()
                                    .flatMap(query -> query.columns().known().stream())
                                    .map(types::of))
                    .toList();
        }
        boolean isEquality =
                condition instanceof Expression.Operation operation && EQUALITIES.contains(operation.operator());
        return isEquality
                ? condition.children().stream()
                        .filter(bindings()::readsColumn)
                        .map(types::of)
                        .toList()
                : List.of();
    }

    /** Of the keys and the distinct arguments of the blocks that change. */
    public Stream<RoughType> groupedTypes() {
        return blocks.stream()
                .flatMap(block -> Stream.of(
                                Blocks.distinctBy(block).stream(),
                                block.syntax().groupingKeys().stream(),
                                aggregatesOf(block).stream()
                                        .filter(Expression.Call::distinct)
                                        .flatMap(call -> call.arguments().stream()))
                        .flatMap(Function.identity()))
                .map(before.types()::of);
    }

    /** The aggregates of a block, without its window functions. */
    public List<Expression.Call> aggregatesOf(Relation.Block block) {
        return block.resultCalls().stream()
                .filter(before.statement().functions()::isGroupAggregate)
                .toList();
    }
}
