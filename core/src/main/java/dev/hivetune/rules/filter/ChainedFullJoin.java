package dev.hivetune.rules.filter;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.BlockRule;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Operator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** After {@code a FULL JOIN b ON a.k = b.k}, the key is in {@code a.k} or in {@code b.k}. A later join must look in both. */
@Manual(what = """
        A `FULL JOIN` on a key that an earlier `FULL JOIN` can make NULL.
        """, why = """
        A key that only the second table has leaves the first table's key NULL. It then matches nothing in the third table,
        and comes out as two rows, each with a part of its values.
        """, safety = """
        Only suggested, since the fix changes the result. Not reported: an `ON` that mentions the key of each earlier
        side, and a `WHERE` that drops the rows in which the key is NULL.
        """)
public final class ChainedFullJoin implements BlockRule {
    @Override
    public String name() {
        return "chained-full-join";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement, Relation.Block block) {
        return FromClause.joins(block).stream().filter(ChainedFullJoin::isFull).count() > 1;
    }

    private static boolean isFull(Relation.Join join) {
        return join.syntax().kind() == FromItem.Join.Kind.FULL;
    }

    /** One finding for a chain, since whoever mends its first link sees the others. */
    @Override
    public Stream<Finding> inspect(ScriptStatement statement, Relation.Block block) {
        Bindings bindings = statement.bindings();
        // For each column that a join equated, all that may hold its value, and how they are written.
        Map<Column, Map<Column, Expression>> twins = new HashMap<>();
        for (Relation.Join join :
                FromClause.joins(block).stream().filter(ChainedFullJoin::isFull).toList()) {
            List<Map<Column, Expression>> equalities = Conditions.ofOn(join).stream()
                    .filter(condition -> Conditions.is(condition, Operator.EQUAL)
                            || Conditions.is(condition, Operator.NULL_SAFE_EQUAL))
                    .map(condition -> keysIn(condition, bindings))
                    .filter(keys -> keys.size() > 1)
                    .toList();
            Set<Column> mentioned = join.syntax().on().stream()
                    .flatMap(bindings::referencesIn)
                    .map(Reference::column)
                    .collect(toSet());
            for (Map<Column, Expression> keys : equalities) {
                for (Map.Entry<Column, Expression> written : keys.entrySet()) {
                    Column key = written.getKey();
                    Map<Column, Expression> all = twins.getOrDefault(key, Map.of());
                    if (!mentioned.containsAll(all.keySet()) && !dropsNulls(block, key, bindings)) {
                        return Stream.of(finding(statement, written.getValue(), List.copyOf(all.values())));
                    }
                }
            }
            equalities.forEach(keys -> keys.keySet().forEach(key -> twins.put(key, keys)));
        }
        return Stream.empty();
    }

    /** The columns of an equality between columns, or between choices of them. None for any other. */
    private static Map<Column, Expression> keysIn(Expression equality, Bindings bindings) {
        Map<Column, Expression> keys = new LinkedHashMap<>();
        return equality.children().stream().allMatch(side -> collect(side.withoutParentheses(), bindings, keys))
                ? keys
                : Map.of();
    }

    private static boolean collect(Expression side, Bindings bindings, Map<Column, Expression> keys) {
        bindings.column(side).ifPresent(column -> keys.put(column, side));
        return bindings.column(side).isPresent()
                || (side instanceof Expression.Call call
                        && call.isCoalesce()
                        && call.arguments().stream()
                                .allMatch(choice -> Conditions.isConstant(choice) || collect(choice, bindings, keys)));
    }

    private static boolean dropsNulls(Relation.Block block, Column key, Bindings bindings) {
        return Conditions.ofWhere(block.syntax()).stream()
                .anyMatch(filter -> Conditions.isNullRejecting(
                        filter, part -> bindings.column(part).equals(Optional.of(key))));
    }

    private static Finding finding(ScriptStatement statement, Expression key, List<Expression> twins) {
        return Finding.warning(
                key.span(),
                "an earlier FULL JOIN leaves " + Excerpt.of(statement, key)
                        + " NULL for a key that only another side has, so that key is not matched here, and comes out as two rows",
                "join on coalesce(" + Excerpt.of(statement.source(), twins) + ")");
    }
}
