package dev.hivetune.rewrite;

import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rewrite.script.ScriptStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A rule that looks at one statement at a time. */
public interface StatementRule extends Rule {
    /** A quick look. Most rules are about a SELECT. */
    default boolean mayConcern(ScriptStatement statement) {
        return !statement.blocks().isEmpty();
    }

    List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy);

    @Override
    default List<Finding> inspect(BoundScript script, Optional<String> forcedStrategy) {
        List<Finding> findings = new ArrayList<>();
        for (ScriptStatement statement : script.statements()) {
            if (mayConcern(statement)) {
                findings.addAll(inspect(statement, forcedStrategy));
            }
        }
        return findings;
    }
}
