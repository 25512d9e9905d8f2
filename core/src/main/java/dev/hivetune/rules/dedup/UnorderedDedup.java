package dev.hivetune.rules.dedup;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.StatementRule;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Window;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * {@code row_number() … = 1} over a window whose order does not tell its rows apart keeps whichever row arrives first.
 * That is harmless only if nothing but the window's keys is read from the row.
 */
@Manual(what = """
        `row_number() = 1` over a window that does not order its rows. An order by constants or by the
        partition keys counts as none.
        """, why = """
        The row that reaches the reducer first is kept. On the same file, Hive 4 kept the first row of each
        key and Hive 2 the last. On a cluster, and on Spark, it also depends on which task finishes first.
        """, safety = """
        Only you know which row is right, so the order is only suggested. `hivetune generate dedup` writes one
        that leaves no ties. Not reported: a query that reads nothing but the keys, and `ORDER BY rand()`. The
        rule can't tell whether an order that is given has ties.
        """)
public final class UnorderedDedup implements StatementRule {
    private static final Set<Operator> COMPARISONS = EnumSet.of(
            Operator.EQUAL, Operator.LESS, Operator.LESS_OR_EQUAL, Operator.GREATER, Operator.GREATER_OR_EQUAL);

    @Override
    public String name() {
        return "unordered-dedup";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return statement.hasBlock(Blocks::hasWindow);
    }

    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        IdentityHashMap<Expression, Relation.Block> ranks = new IdentityHashMap<>();
        for (Relation.Block block : statement.blocks()) {
            block.resultCalls().stream()
                    .filter(call -> call.name().equals("row_number"))
                    .forEach(rank -> ranks.put(rank, block));
        }
        return statement.blocks().stream()
                .flatMap(block -> inspect(statement, block, ranks))
                .distinct()
                .toList();
    }

    /** {@code ranks} lacks those in a view, which are reported where the view is made. */
    private static Stream<Finding> inspect(
            ScriptStatement statement, Relation.Block block, IdentityHashMap<Expression, Relation.Block> ranks) {
        Lineage lineage = new Lineage(statement.bindings());
        return Stream.concat(
                        Conditions.ofWhereAndOn(block).stream(),
                        Conditions.of(block.syntax().qualify()).stream())
                .flatMap(filter -> comparedWithNumber(filter).stream())
                .map(lineage::definition)
                .flatMap(rank -> rank instanceof Expression.Call call && ranks.containsKey(call)
                        ? inspect(statement, block, call, ranks.get(call)).stream()
                        : Stream.empty());
    }

    private static Optional<Finding> inspect(
            ScriptStatement statement, Relation.Block reader, Expression.Call rank, Relation.Block block) {
        Lineage lineage = new Lineage(statement.bindings());
        boolean onSpark = statement.settings().target().isSpark();
        return NamedWindows.of(rank, block.syntax())
                .filter(window -> !window.partitionBy().isEmpty()
                        && window.orderBy().stream().allMatch(key -> isFixed(key.expression(), window, lineage))
                        && readsMoreThanKeys(block, rank, window, lineage)
                        && readsMoreThanKeys(reader, rank, window, lineage))
                .map(window -> Finding.error(
                        rank.span(),
                        "nothing orders the rows with the same " + Excerpt.of(statement.source(), window.partitionBy())
                                + ", so which of them is kept differs between runs"
                                + (onSpark ? "" : " and between Hive versions"),
                        "add ORDER BY with what makes a row the right one, such as the latest time or a unique id"
                                + (onSpark ? "" : "; hivetune generate dedup also settles ties and NULLs")));
    }

    private static Optional<Expression> comparedWithNumber(Expression filter) {
        return filter instanceof Expression.Operation comparison
                        && COMPARISONS.contains(comparison.operator())
                        && comparison.operands().stream().anyMatch(Conditions::isConstant)
                ? comparison.operands().stream()
                        .filter(operand -> !Conditions.isConstant(operand))
                        .findFirst()
                : Optional.empty();
    }

    private static boolean readsMoreThanKeys(
            Relation.Block block, Expression.Call rank, Window window, Lineage lineage) {
        return block.syntax().items().stream()
                .map(Select.Item::expression)
                .anyMatch(item -> item instanceof Expression.Star
                        || !(lineage.definition(item).equals(rank) || isFixed(item, window, lineage)));
    }

    /** Whether all rows of one window partition agree on it. The star of {@code count(*)} reads nothing. */
    private static boolean isFixed(Expression expression, Window window, Lineage lineage) {
        Set<Expression> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Expression> pending = new ArrayDeque<>(List.of(expression));
        while (!pending.isEmpty()) {
            Expression next = pending.pop();
            Expression definition = lineage.definition(next);
            if (seen.add(definition) && window.partitionBy().stream().noneMatch(key -> lineage.isSame(key, next))) {
                if (variesByItself(definition, lineage.bindings())) {
                    return false;
                }
                pending.addAll(definition.children());
            }
        }
        return true;
    }

    private static boolean variesByItself(Expression expression, Bindings bindings) {
        return bindings.column(expression).isPresent()
                || bindings.unresolved(expression).isPresent()
                || expression instanceof Expression.Placeholder
                || (expression instanceof Expression.Call call && call.name().equals("rand"));
    }
}
