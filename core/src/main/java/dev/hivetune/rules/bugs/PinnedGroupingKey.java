package dev.hivetune.rules.bugs;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.shape.GroupingSets;
import dev.hivetune.rewrite.BlockRule;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Select;
import java.util.stream.Stream;

/** Hive replaces a key that it knows to be constant by that constant, even in the grouping sets that should blank it. */
@Manual(what = """
        A key of `ROLLUP`, `CUBE` or `GROUPING SETS` that has only one value. It is fixed by
        `WHERE key = constant`, or is a literal in a subquery.
        """, why = """
        Hive 2, 3 and 4 replace the key by its constant, also in the sets where it should be NULL. The total
        rows then look like duplicates of the others, and a later sum counts them twice.
        """, safety = """
        Only suggested, since the fix changes the result. Not reported: a key that is in every set, or that is selected
        only in expressions which also test `grouping()` or `grouping__id`.
        """)
public final class PinnedGroupingKey implements BlockRule {
    @Override
    public String name() {
        return "pinned-grouping-key";
    }

    @Override
    public boolean mayConcern(ScriptStatement statement, Relation.Block block) {
        return Blocks.hasGroupingSets(block);
    }

    @Override
    public Stream<Finding> inspect(ScriptStatement statement, Relation.Block block) {
        Bindings bindings = statement.bindings();
        return block.syntax().groupBy().stream()
                .flatMap(groupBy -> groupBy.keys().stream()
                        .filter(key -> isSometimesBlank(key, groupBy, bindings)
                                && isPinned(key, block, bindings)
                                && isShown(key, statement, block)))
                .map(key -> finding(key, Excerpt.of(statement, key)));
    }

    private static boolean isSometimesBlank(Expression key, Select.GroupBy groupBy, Bindings bindings) {
        return switch (groupBy.kind()) {
            case PLAIN -> false;
            case ROLLUP, CUBE -> true;
            case GROUPING_SETS ->
                groupBy.sets().stream()
                        .anyMatch(set ->
                                set.stream().map(bindings::canonical).noneMatch(bindings.canonical(key)::equals));
        };
    }

    private static boolean isPinned(Expression key, Relation.Block block, Bindings bindings) {
        Lineage lineage = new Lineage(bindings);
        Expression definition = lineage.definition(key);
        boolean isLiteral = lineage.root(key).isPresent()
                && definition instanceof Expression.Literal
                && !FromClause.mayPad(block, key, bindings);
        return isLiteral
                || filters(block, key, bindings)
                        .flatMap(filter -> Conditions.pinnedBy(filter).stream())
                        .anyMatch(pinned -> lineage.isSame(pinned, key));
    }

    /** A filter below an outer join that pads the key leaves it two values. */
    private static Stream<Expression> filters(Relation.Block block, Expression key, Bindings bindings) {
        return FromClause.mayPad(block, key, bindings)
                ? Conditions.ofWhere(block.syntax()).stream()
                : Conditions.ofEveryWhere(block);
    }

    /** An item that asks {@code grouping} has its own way to tell the sets apart. */
    private static boolean isShown(Expression key, ScriptStatement statement, Relation.Block block) {
        return block.syntax().resultExpressions().stream()
                .anyMatch(expression -> expression.descendants().noneMatch(GroupingSets::isSetTest)
                        && reads(expression, key, statement));
    }

    private static boolean reads(Expression expression, Expression key, ScriptStatement statement) {
        if (statement.functions().isGroupAggregate(expression)) {
            return false;
        }
        return statement
                        .bindings()
                        .canonical(expression)
                        .equals(statement.bindings().canonical(key))
                || expression.children().stream().anyMatch(child -> reads(child, key, statement));
    }

    private static Finding finding(Expression key, String text) {
        return Finding.error(
                key.span(),
                text
                        + " has only one value here, and Hive shows that value instead of NULL in the total rows, which then look like duplicates",
                "tell the rows apart by grouping(" + text + ") or grouping__id, or take " + text
                        + " out of the grouping");
    }
}
