package dev.hivetune.rules.spark;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.cost.Amounts;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.rewrite.BlockRule;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.rules.dedup.SmallInputs;
import dev.hivetune.syntax.tree.Select;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A hint that is meant to give one file, and takes real work into that one task. */
@Manual(what = """
        A `COALESCE(1)` or `REPARTITION(1)` hint that forces a job's work through one task.
        """, why = """
        | Hint | One task does | Reported |
        |---|---|---|
        | `COALESCE(1)` | Everything since the last shuffle: the scan, a join or a window | Unless the rows are few |
        | `REPARTITION(1)` in a subquery | The grouping or window that reads it, since one partition needs no further shuffle | Unless the rows are few |
        | `REPARTITION(1)` on the result | Only the writing | If statistics show more than 1 GB |
        """, safety = """
        Nothing is rewritten, since the number of files may matter to whoever reads them. Rows count as few after
        `GROUP BY` or `LIMIT`, or if statistics show their tables to be under 64 MB.
        """)
public final class SingleTaskHint implements BlockRule {
    private static final Pattern ONE_PARTITION =
            Pattern.compile("(?i)\\b(coalesce|repartition)\\s*+\\(\\s*+1\\s*+[,)]");
    private static final long LARGE_FILE_BYTES = 1024 * Amounts.MEGABYTE;

    @Override
    public String name() {
        return "single-task-hint";
    }

    @Override
    public Set<EngineFamily> engines() {
        return Set.of(EngineFamily.SPARK);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement, Relation.Block block) {
        return block.syntax().projection().hint().isPresent() && block.from().isPresent();
    }

    @Override
    public Stream<Finding> inspect(ScriptStatement statement, Relation.Block block) {
        Select.Hint hint = block.syntax().projection().hint().orElseThrow();
        Matcher found = ONE_PARTITION.matcher(hint.text());
        if (!found.find()) {
            return Stream.empty();
        }
        if (block.arrangement().limit().isPresent()
                || block.syntax().projection().distinct()
                || new SmallInputs(statement).yieldsFewRowsBeforeLimit(block)) {
            return Stream.empty();
        }
        if (found.group(1).equalsIgnoreCase("coalesce")) {
            return finding(
                    hint,
                    "COALESCE(1) adds no shuffle, so one task does the " + lastStep(block) + " too",
                    "write REPARTITION(1), which also gives one file, and leaves that work to all tasks");
        }
        if (statement.hasBlock(reader -> regroups(statement, reader) && readsOnly(reader, block))) {
            return finding(
                    hint,
                    "after REPARTITION(1), one task computes the whole GROUP BY or window over these rows",
                    "move the hint to the outermost SELECT");
        }
        return statement.hasStatistics() && statement.bound().results().contains(block)
                ? statement.estimator().volume(block).filter(volume -> volume.bytes() > LARGE_FILE_BYTES).stream()
                        .flatMap(volume -> finding(
                                hint,
                                "after REPARTITION(1), one task writes about " + Amounts.bytes(volume.bytes()),
                                "write REBALANCE, which sizes the files by the data"))
                : Stream.empty();
    }

    private static String lastStep(Relation.Block block) {
        if (Blocks.hasWindow(block)) {
            return "window";
        }
        return Blocks.hasJoin(block) ? "join" : "reading and filtering";
    }

    private static boolean regroups(ScriptStatement statement, Relation.Block reader) {
        return Blocks.aggregates(reader, statement.functions()) || Blocks.hasWindow(reader);
    }

    /** A join shuffles its sides anew, and so spreads the rows again. */
    private static boolean readsOnly(Relation.Block reader, Relation.Block block) {
        return reader.from()
                .filter(from -> from instanceof Relation.Nested nested
                        && nested.query() instanceof Relation.Block inner
                        && inner.syntax().span().equals(block.syntax().span())
                        && !nested.view())
                .isPresent();
    }

    private static Stream<Finding> finding(Select.Hint hint, String message, String remedy) {
        return Stream.of(Finding.warning(hint.span(), message, remedy));
    }
}
