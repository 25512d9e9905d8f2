package dev.hivetune.rules.bugs;

import dev.hivetune.catalog.Settings;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.rewrite.BlockRule;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.target.hive.hazard.AntiJoinLosesNullKeys;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Hive 4 makes an anti join of {@code LEFT JOIN … IS NULL} and of NOT EXISTS, and first drops the rows whose key is NULL. */
@Manual(what = """
        `LEFT JOIN … WHERE r.k IS NULL` or `NOT EXISTS` on Hive 4, with a left key that may be NULL.
        """, why = """
        A left row whose key is NULL matches nothing, so both forms must return it. Hive 4.0.1 converts them to an anti
        join and drops that row. Hive 2 and 3 are right.
        """, safety = """
        Only suggested, since the fix changes the result. Not reported: a key that a filter or statistics show to be
        free of NULLs, a subquery that is joined on that key, a query that selects a column of the right side, and a
        script that turns the conversion or `hive.cbo.enable` off. Nor is an `INSERT INTO` of the rows that its own
        target lacks, which would otherwise add the rows with a NULL key again on every run.
        """)
public final class AntiJoinNullKey implements BlockRule {

    @Override
    public String name() {
        return "anti-join-null-key";
    }

    @Override
    public boolean mayConcern(ScriptStatement statement, Relation.Block block) {
        Settings settings = statement.settings();
        return block.syntax().where().isPresent()
                && (Blocks.hasJoin(block) || !block.subqueries().isEmpty())
                && AntiJoinLosesNullKeys.mayHappenUnder(settings)
                && settings.isOn(HiveSetting.COST_BASED_OPTIMIZER);
    }

    @Override
    public Stream<Finding> inspect(ScriptStatement statement, Relation.Block block) {
        // A load of the rows that its target lacks would otherwise add those with a NULL key again on every run.
        if (statement.syntax() instanceof Statement.Insert insert
                && insert.branches().stream().allMatch(branch -> appendsToItsInput(statement, branch.destination()))) {
            return Stream.empty();
        }
        return Conditions.ofWhere(block.syntax()).stream()
                .flatMap(filter -> Stream.concat(
                                leftJoinKeys(statement, block, filter), notExistsKeys(statement, filter))
                        .filter(key -> !statement.nullability().excludesNull(block, key)
                                && !isDroppedLater(statement, block, key))
                        .limit(1)
                        .map(key -> finding(filter, Excerpt.of(statement, key))))
                .limit(1);
    }

    /** Whether the block's only reader joins on the key, and so has no use for the rows in which it is NULL. */
    private static boolean isDroppedLater(ScriptStatement statement, Relation.Block block, Expression key) {
        Lineage lineage = new Lineage(statement.bindings());
        Optional<Column> column = statement.bindings().column(key);
        Predicate<Expression> isKey = part -> statement.bindings().column(part).stream()
                .anyMatch(read -> column.filter(lineage.chain(read)::contains).isPresent());
        return !Blocks.hasWindow(block)
                && block.arrangement().limit().isEmpty()
                && statement.bound().relations().stream()
                        .anyMatch(relation -> relation instanceof Relation.Join join
                                && join.syntax().kind() == FromItem.Join.Kind.INNER
                                && join.inputs().stream().anyMatch(side -> isWrittenAs(side, block))
                                && Conditions.ofOn(join).stream()
                                        .anyMatch(on -> Conditions.isNullRejecting(on, isKey)));
    }

    private static boolean isWrittenAs(Relation side, Relation.Block block) {
        return side instanceof Relation.Nested nested
                && nested.syntax() instanceof FromItem.Derived
                && nested.query().columns().equals(block.columns());
    }

    private static boolean appendsToItsInput(ScriptStatement statement, Destination destination) {
        return destination instanceof Destination.IntoTable into
                && !into.overwrite()
                && statement.reads().contains(statement.resolve(into.table()));
    }

    private static Stream<Expression> leftJoinKeys(ScriptStatement statement, Relation.Block block, Expression filter) {
        Bindings bindings = statement.bindings();
        return Conditions.testedForNull(filter).stream()
                .flatMap(tested -> FromClause.joins(block).stream()
                        .filter(join -> join.syntax().kind() == FromItem.Join.Kind.LEFT
                                && FromClause.namesColumnOf(join.right(), bindings)
                                        .test(tested)
                                && !usesRightSide(block, join, bindings)))
                .flatMap(join -> {
                    Predicate<Expression> isRight = FromClause.namesColumnOf(join.right(), bindings);
                    return keys(
                            Conditions.ofOn(join), side -> side.descendants().anyMatch(isRight));
                });
    }

    /** An anti join has no right columns to give, so Hive leaves such a join as it is. */
    private static boolean usesRightSide(Relation.Block block, Relation.Join join, Bindings bindings) {
        Predicate<Expression> isRight = FromClause.namesColumnOf(join.right(), bindings);
        Optional<String> alias = FromClause.alias(join.right()).map(Name::key);
        Select select = block.syntax();
        return select.items().stream()
                        .anyMatch(item -> item.expression() instanceof Expression.Star star
                                && (star.table().isEmpty()
                                        || star.table().map(Name::key).equals(alias)))
                || Stream.of(
                                select.resultExpressions().stream(),
                                select.groupingKeys().stream(),
                                Conditions.ofWhere(select).stream()
                                        .filter(other ->
                                                Conditions.testedForNull(other).isEmpty()))
                        .flatMap(Function.identity())
                        .flatMap(Expression::descendants)
                        .anyMatch(isRight);
    }

    private static Stream<Expression> notExistsKeys(ScriptStatement statement, Expression filter) {
        Bindings bindings = statement.bindings();
        return Conditions.negated(filter).stream()
                .flatMap(negated -> negated instanceof Expression.Exists exists
                        ? bindings.subquery(exists).stream()
                        : Stream.empty())
                .flatMap(query -> query instanceof Relation.Block inner
                        ? keys(
                                Conditions.ofWhere(inner.syntax()),
                                side -> bindings.referencesIn(side)
                                        .noneMatch(reference -> reference.reach() == Reference.Reach.OUTER))
                        : Stream.empty());
    }

    /** Of each equality with exactly one inner side, the other. */
    private static Stream<Expression> keys(List<Expression> conditions, Predicate<Expression> isInner) {
        return conditions.stream()
                .flatMap(condition -> Conditions.operands(condition, Operator.EQUAL).stream())
                .filter(sides -> isInner.test(sides.get(0)) != isInner.test(sides.get(1)))
                .map(sides -> sides.get(isInner.test(sides.get(0)) ? 1 : 0))
                .filter(key -> !Conditions.isConstant(key));
    }

    private static Finding finding(Expression filter, String key) {
        return Finding.error(
                filter.span(),
                "Hive 4 wrongly drops the rows in which " + key + " is NULL, although they match nothing",
                "to keep them, SET " + HiveSetting.ANTI_JOIN + "=false; if they are to go, add " + key
                        + " IS NOT NULL");
    }
}
