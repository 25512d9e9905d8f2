package dev.hivetune.rules.selfjoin;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.QueryRule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.Shape;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.script.ScriptStatement;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Numbered rows are joined to those just before or after them.
 *
 * <pre>
 * SELECT a.x, b.x                                       SELECT a.x, a.x_before
 * FROM n a                                          →   FROM (SELECT x, if(k IS NOT NULL, lag(x) OVER (PARTITION BY k ORDER BY rn), NULL) x_before
 * LEFT JOIN n b ON a.k = b.k AND a.rn = b.rn + 1              FROM n a) a
 * </pre>
 *
 * The numbers of a partition have neither gaps nor ties, so the row with one less is the row before.
 */
@Manual(what = """
        Numbered rows that are joined to themselves on `a.rn = b.rn + 1`, to get the row before or after.
        """, why = """
        Each copy sorts and numbers the rows again, and each join shuffles and sorts them once more. `lag` and `lead` need one copy
        and no join.
        """, example = """
        The number is a `row_number()`, or a `rank()` or `dense_rank()` over all the keys of its `GROUP BY`. The join is an inner or a
        left one, on all the keys of the number's `PARTITION BY`.
        """, safety = """
        A row with a NULL key still has no match, and an inner join still drops the row at the end of each partition.
        Where `row_number()` has ties, the copies could number the rows differently. Now one numbering serves them all.

        Left alone:

        - A left join with a further condition, and a step other than 1.
        - Numbers that may have gaps, after a filter, `QUALIFY` or `LIMIT`.
        - What [own-aggregate-join](own-aggregate-join.md) leaves alone in its input, its keys and its query.
        """)
public final class NeighbourJoin implements QueryRule<SelfJoin> {
    @Override
    public String name() {
        return "neighbour-join";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return statement.blocks().size() > 1 && statement.hasBlock(NeighbourFinder::mayBeIn);
    }

    @Override
    public Shape<SelfJoin> shape() {
        return NeighbourFinder::in;
    }

    @Override
    public Optional<Fault> faultAt(SelfJoin site) {
        return Optional.of(new Fault(
                site.first().span(),
                Severity.WARNING,
                site.subject() + " is read and numbered a second time, only to find the previous or next row"));
    }

    @Override
    public List<Precondition<SelfJoin>> preconditions() {
        return SelfJoinChecks.ALL;
    }

    @Override
    public List<Strategy<SelfJoin>> rewriteStrategies() {
        return List.of(Strategy.of("lag-lead", WindowedInput::of));
    }
}
