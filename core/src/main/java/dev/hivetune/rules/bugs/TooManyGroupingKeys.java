package dev.hivetune.rules.bugs;

import dev.hivetune.dialect.Dialect;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.rewrite.BlockRule;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.script.ScriptStatement;
import java.util.stream.Stream;

/** Hive 2 numbers grouping sets with the bits of an INT, so a 33rd key shares its bit with another. */
@Manual(what = """
        More than 32 keys in `ROLLUP`, `CUBE` or `GROUPING SETS` on Hive 2.
        """, why = """
        Hive 2 numbers the sets with the bits of an `INT`. From the 33rd key on, keys share bits, and the rows
        are wrong without any error.
        """, example = """
        Each of those queries selects NULL for the keys that it does not group by.
        """, safety = """
        Only suggested, since the fix changes the result. Hive 3 and 4 are right.
        """)
public final class TooManyGroupingKeys implements BlockRule {
    private static final int BITS = 32;

    @Override
    public String name() {
        return "too-many-grouping-keys";
    }

    @Override
    public boolean mayConcern(ScriptStatement statement, Relation.Block block) {
        return statement.settings().target().onAnyVersion(Dialect::hasIntGroupingId)
                && Blocks.hasGroupingSets(block)
                && block.syntax().groupingKeys().size() > BITS;
    }

    @Override
    public Stream<Finding> inspect(ScriptStatement statement, Relation.Block block) {
        return block.syntax().groupBy().stream()
                .map(groupBy -> Finding.error(
                        groupBy.span(),
                        "with " + groupBy.keys().size()
                                + " keys, Hive 2 mixes the grouping sets up and gives wrong rows without an error",
                        "split the sets over several queries of at most " + BITS + " keys each, and UNION ALL them"));
    }
}
