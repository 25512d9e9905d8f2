package dev.hivetune.rules.dedup;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.reading.SubquerySorts;
import dev.hivetune.rewrite.BlockRule;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.SortKey;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Sorting a subquery to collect its values in order worked on Hive 2. Later versions drop the sort. */
@Manual(what = """
        `collect_list` or `collect_set` that counts on the order of a subquery.
        """, why = """
        From Hive 3 on, `hive.remove.orderby.in.subquery` drops the `ORDER BY` or `SORT BY` of a subquery or CTE that has no
        `LIMIT`. The values are collected as they arrive. Even a sort that stays holds only within one task.
        """, safety = """
        Only suggested, since the fix changes the result. Not reported: a list that is sorted afterwards or only counted
        or searched, a sort by nothing but the grouping keys, and a session with that setting off. For
        `collect_set(x)[0]`, see [stitched-row](stitched-row.md).
        """)
public final class UnorderedCollect implements BlockRule {
    private static final Set<String> BLIND_TO_ORDER = Set.of("sort_array", "sort_array_by", "size", "array_contains");

    @Override
    public String name() {
        return "unordered-collect";
    }

    @Override
    public boolean mayConcern(ScriptStatement statement, Relation.Block block) {
        return Blocks.calls(block, StitchedRow::collects);
    }

    @Override
    public Stream<Finding> inspect(ScriptStatement statement, Relation.Block block) {
        Set<Span> excused = Expression.withDescendants(block.syntax().resultExpressions()).stream()
                .filter(part -> StitchedRow.isPick(part)
                        || (part instanceof Expression.Call call && BLIND_TO_ORDER.contains(call.name())))
                .flatMap(part -> part.children().stream())
                .map(list -> list.withoutParentheses().span())
                .collect(toSet());
        List<SortKey> order = droppedOrder(statement, block);
        return block.resultCalls().stream()
                .filter(call -> !order.isEmpty() && StitchedRow.collects(call) && !excused.contains(call.span()))
                .limit(1)
                .map(call -> finding(statement, call, order));
    }

    /** Without the grouping keys, which order nothing within a group. */
    private static List<SortKey> droppedOrder(ScriptStatement statement, Relation.Block block) {
        Lineage lineage = new Lineage(statement.bindings());
        return block.from().stream()
                .flatMap(from -> from instanceof Relation.Nested nested && !nested.view()
                        ? Stream.of(nested.query().arrangement())
                        : Stream.empty())
                .filter(arrangement -> SubquerySorts.isDropped(arrangement, statement.settings()))
                .flatMap(arrangement -> SubquerySorts.keys(arrangement).stream())
                .filter(key -> !Conditions.isConstant(key.expression())
                        && new Determinism(statement.functions())
                                .whyNondeterministic(key.expression())
                                .isEmpty())
                .filter(key -> block.syntax().groupingKeys().stream()
                        .noneMatch(grouped -> lineage.isSame(grouped, key.expression())))
                .toList();
    }

    private static Finding finding(ScriptStatement statement, Expression.Call call, List<SortKey> order) {
        Source source = statement.source();
        String keys = Excerpt.of(source, order.stream().map(SortKey::expression).toList());
        return Finding.warning(
                call.span(),
                "from Hive 3 on the subquery's sort by " + keys + " is dropped, so " + call.name()
                        + " gathers the values in any order",
                "sort the list itself: sort_array(" + call.name() + "(struct(" + keys + ", "
                        + Excerpt.of(source, call.arguments()) + "))).col" + (order.size() + 1)
                        + (order.stream().anyMatch(SortKey::descending)
                                ? ", with a key that ascends in place of DESC"
                                : ""));
    }
}
