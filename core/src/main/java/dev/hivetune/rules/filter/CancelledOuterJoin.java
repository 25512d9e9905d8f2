package dev.hivetune.rules.filter;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.BlockRule;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** An outer join keeps unmatched rows with NULLs, and a WHERE that NULL cannot pass then drops them all. */
@Manual(what = """
        A `WHERE` condition that drops every row which an outer join fills with NULL.
        """, why = """
        A comparison with NULL is never true. The unmatched rows that the `LEFT`, `RIGHT` or `FULL JOIN` was
        written to keep are gone, and it acts as an inner join.
        """, safety = """
        Only suggested, since the fix changes the result. Not reported: a condition that NULL can pass
        (`… OR o.id IS NULL`, `coalesce`), a `WHERE` that says `IS NOT NULL` for that side, a side that a later inner
        join needs, and an unqualified column of a table without DDL.
        """)
public final class CancelledOuterJoin implements BlockRule {
    @Override
    public String name() {
        return "cancelled-outer-join";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement, Relation.Block block) {
        return block.syntax().where().isPresent() && Blocks.hasJoin(block);
    }

    @Override
    public Stream<Finding> inspect(ScriptStatement statement, Relation.Block block) {
        // Beside IS NULL the condition leaves no row at all, which another rule says.
        if (new Contradictions(statement).ofAntiJoin(block).isPresent()) {
            return Stream.empty();
        }
        List<Expression> filters = Conditions.ofWhere(block.syntax());
        return FromClause.joins(block).stream()
                .flatMap(join -> FromClause.paddedSides(join).stream()
                        .filter(side ->
                                !isJoinedInward(block, join, FromClause.namesColumnOf(side, statement.bindings())))
                        .flatMap(side ->
                                cancelling(filters, FromClause.namesColumnOf(side, statement.bindings())).stream())
                        .map(filter -> finding(statement.source(), join, filter)));
    }

    /** A later inner join on that side drops the unmatched rows, wherever the condition stands. */
    private static boolean isJoinedInward(Relation.Block block, Relation.Join outer, Predicate<Expression> isPadded) {
        return FromClause.joins(block).stream()
                .filter(later -> later.syntax().kind() == FromItem.Join.Kind.INNER
                        && later.syntax().span().contains(outer.syntax().span()))
                .flatMap(later -> Conditions.ofOn(later).stream())
                .anyMatch(condition -> Conditions.isNullRejecting(condition, isPadded));
    }

    /** {@code IS NOT NULL} says that the unmatched rows are meant to go. */
    private static Optional<Expression> cancelling(List<Expression> filters, Predicate<Expression> isPadded) {
        boolean isMeant = filters.stream()
                .anyMatch(filter ->
                        Conditions.testedForValue(filter).filter(isPadded).isPresent());
        return filters.stream()
                .filter(filter -> !isMeant && Conditions.isNullRejecting(filter, isPadded))
                .findFirst();
    }

    private static Finding finding(Source source, Relation.Join join, Expression filter) {
        FromItem.Join.Kind kind = join.syntax().kind();
        return Finding.warning(
                filter.span(),
                Excerpt.of(source, filter.span()) + " is never true for the rows that the " + kind
                        + " JOIN fills with NULL, so it drops them",
                kind == FromItem.Join.Kind.FULL
                        ? "to keep them, filter that side in a subquery; if they are to go, write a LEFT or RIGHT JOIN"
                        : "to keep them, move the condition into the join's ON; if they are to go, write an inner JOIN");
    }
}
