package dev.hivetune.rewrite;

import dev.hivetune.plan.Relation;
import dev.hivetune.rewrite.script.ScriptStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A rule that looks at one SELECT at a time, and has no strategies. */
public interface BlockRule extends StatementRule {
    /** A quick look, which rules out nearly all blocks. */
    boolean mayConcern(ScriptStatement statement, Relation.Block block);

    Stream<Finding> inspect(ScriptStatement statement, Relation.Block block);

    /** The branches of a multi-insert share a FROM clause, and what is found there is found once. */
    @Override
    default List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        List<Finding> findings = new ArrayList<>();
        for (Relation.Block block : statement.blocks()) {
            if (mayConcern(statement, block)) {
                inspect(statement, block).forEach(findings::add);
            }
        }
        return findings.size() > 1 ? findings.stream().distinct().toList() : findings;
    }
}
