package dev.hivetune.rules.join.keyless;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.StatementRule;
import dev.hivetune.rewrite.script.ScriptStatement;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The joins without a key for which no other rule has a cure. */
@Manual(what = """
        A join with no equality between its sides.
        """, why = """
        There is nothing to hash or shuffle by, so every row is paired with every row of the other side: a million rows
        on each make a trillion pairs. Hive runs that in one task unless a side fits in memory, and Hive 2 refuses it as
        a Cartesian product.

        | Written | With a key |
        |---|---|
        | `datediff(b.day, a.day) = 1` | `b.day = date_add(a.day, 1)` |
        | `array_contains(a.tags, b.tag)` | `LATERAL VIEW explode(a.tags)`, and a join on its element |
        | `a.path LIKE concat(b.prefix, '%')` | `AND substr(a.path, 1, 4) = substr(b.prefix, 1, 4)`, if no prefix is shorter |

        [or-join](or-join.md) and [range-join](range-join.md) cover the two forms that can be rewritten.
        """, safety = """
        Only the author knows the key, so nothing is rewritten. Not reported: a side that has one row, has a `LIMIT`,
        reads no table, or by the statistics has at most 100 rows; tables that equalities in `WHERE` join, in any order;
        and without statistics a join that says `ON 1 = 1`, or one of a table with itself that has no condition at all.
        """)
public final class KeylessJoin implements StatementRule {
    @Override
    public String name() {
        return "keyless-join";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return CartesianJoin.mayOccurIn(statement);
    }

    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        // A report that pairs the same two tables in each operand of a union needs to hear it once.
        Set<Set<String>> seen = new HashSet<>();
        return CartesianJoin.in(statement).stream()
                .filter(site -> site.alternatives().isEmpty() && site.ranges().isEmpty() && !isMeant(site))
                .filter(site -> seen.add(site.join().inputs().stream()
                        .map(side -> side instanceof Relation.Scan scan
                                ? scan.name().toString()
                                : site.join().syntax().span().toString())
                        .collect(toSet())))
                .map(KeylessJoin::finding)
                .toList();
    }

    /** Nobody writes {@code ON 1 = 1}, or joins a table to itself with no condition, by mistake. Only statistics can show that it is too much. */
    private static boolean isMeant(CartesianJoin site) {
        return !site.statement().hasStatistics()
                && (site.join().syntax().on().isPresent() || isUnfilteredSelfJoin(site))
                && site.graph().conditionsOf(site.join()).stream()
                        .noneMatch(site.statement().bindings()::readsColumn);
    }

    private static boolean isUnfilteredSelfJoin(CartesianJoin site) {
        return site.join().left() instanceof Relation.Scan left
                && site.join().right() instanceof Relation.Scan right
                && left.name().equals(right.name())
                && site.block().syntax().where().isEmpty();
    }

    private static Finding finding(CartesianJoin site) {
        Relation.Join join = site.join();
        String other = FromClause.alias(join.right())
                .map(alias -> "of " + alias.text())
                .orElse("of the other side");
        boolean hasCondition = !site.place().equals(join.syntax().right().span());
        return Finding.warning(
                site.place(),
                "the join has no key, so every row is paired with every row " + other,
                hasCondition
                        ? "add an equality with one table on each side of the =, even a coarse one such as the day"
                        : "if a condition is missing, add it; if every pair is meant, keep one side to a few rows");
    }
}
