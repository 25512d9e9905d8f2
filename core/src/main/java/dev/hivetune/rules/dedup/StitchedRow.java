package dev.hivetune.rules.dedup;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.BlockRule;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.SortKey;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * {@code collect_set(x)[0]} is meant as "x of the first row". But each call skips the NULLs of its own column, so two of
 * them can take their values from two rows, and Hive 4 removes the subquery's sort that was to say which row is first.
 */
@Manual(what = """
        `collect_set(x)[0]` used to take the columns of one row. The rule reports two or more in one `SELECT`, or one
        over a sorted subquery. `collect_list` counts too.
        """, why = """
        Each call skips the NULLs of its own column. If the first row's `city` is NULL, the result has that
        row's `name` and another row's `city`. Nor is there a first row: Hive 4 removes the subquery's
        `SORT BY`, and Hive 2 keeps its order only while `hive.map.aggr` is on.
        """, example = """
        `hivetune generate dedup snapshots --key id --order-by 'day desc'` writes this, and breaks ties.
        """, safety = """
        Only suggested, since the fix changes the result. Not reported: a single pick from unsorted rows, which asks for
        any value; `sort_array(collect_set(x))[0]`; and a pick of `if` or `CASE`, which is a pivot.
        """)
public final class StitchedRow implements BlockRule {
    private static final Set<String> COLLECTORS = Set.of("collect_set", "collect_list");

    private record Pick(Expression whole, Expression value) {}

    @Override
    public String name() {
        return "stitched-row";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement, Relation.Block block) {
        return Blocks.calls(block, StitchedRow::collects);
    }

    @Override
    public Stream<Finding> inspect(ScriptStatement statement, Relation.Block block) {
        List<Pick> picks = Expression.withDescendants(block.syntax().resultExpressions()).stream()
                .flatMap(part -> pick(part).stream())
                .toList();
        long columns = picks.stream()
                .map(pick -> statement.bindings().canonical(pick.value()))
                .distinct()
                .count();
        List<SortKey> order = inputOrder(block);
        // One pick from unsorted rows asks for any value, and gets one.
        if (columns < (order.isEmpty() ? 2 : 1)) {
            return Stream.empty();
        }
        Source source = statement.source();
        String first = Excerpt.of(source, picks.get(0).whole().span());
        String message = columns > 1
                ? first + " and " + (columns - 1)
                        + " more like it each skip NULLs and take values in any order, so one result row can mix several input rows"
                : first + " skips NULLs, and " + statement.engineName() + " does not keep the subquery's order for it";
        return Stream.of(Finding.error(
                picks.get(0).whole().span(),
                message,
                rowNumberForm(source, block, order)
                        + (statement.settings().target().isSpark()
                                ? ""
                                : ", which hivetune generate dedup writes in full")));
    }

    /** A conditional argument makes it a pivot, which is meant to gather values from several rows. */
    private static Optional<Pick> pick(Expression expression) {
        return expression instanceof Expression.Operation index
                        && index.operator() == Operator.INDEX
                        && index.operands().get(0).withoutParentheses() instanceof Expression.Call call
                        && collects(call)
                        && index.operands().get(1) instanceof Expression.Literal position
                        && position.value().equals("0")
                        && !isConditional(call.arguments().get(0).withoutParentheses())
                ? Optional.of(new Pick(expression, call.arguments().get(0)))
                : Optional.empty();
    }

    static boolean isPick(Expression expression) {
        return pick(expression).isPresent();
    }

    static boolean collects(Expression.Call call) {
        return call.over().isEmpty() && call.arguments().size() == 1 && COLLECTORS.contains(call.name());
    }

    private static boolean isConditional(Expression value) {
        return value instanceof Expression.Case
                || (value instanceof Expression.Call call && call.name().equals("if"));
    }

    private static List<SortKey> inputOrder(Relation.Block block) {
        return FromClause.parts(block).stream()
                .flatMap(part -> part instanceof Relation.Nested nested && !nested.view()
                        ? Stream.of(nested.query().arrangement())
                        : Stream.empty())
                .map(arrangement -> arrangement.sortBy().isEmpty() ? arrangement.orderBy() : arrangement.sortBy())
                .filter(keys -> !keys.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static String rowNumberForm(Source source, Relation.Block block, List<SortKey> order) {
        List<Expression> keys = block.syntax().groupingKeys();
        String orderBy = order.isEmpty()
                ? "<what makes a row first>"
                : order.stream()
                        .map(key -> Excerpt.of(source, key.expression().span()) + (key.descending() ? " DESC" : ""))
                        .collect(joining(", "));
        return "take the columns of one row: SELECT … FROM (SELECT …, row_number() OVER ("
                + (keys.isEmpty() ? "" : "PARTITION BY " + Excerpt.of(source, keys) + " ")
                + "ORDER BY " + orderBy
                + ") AS n FROM …) ranked WHERE n = 1";
    }
}
