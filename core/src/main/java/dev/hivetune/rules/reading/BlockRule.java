package dev.hivetune.rules.reading;

import dev.hivetune.plan.Relation;
import dev.hivetune.rules.Finding;
import dev.hivetune.rules.ScriptStatement;
import dev.hivetune.rules.StatementRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A rule that looks at one SELECT at a time, and has no strategies. */
public interface BlockRule extends StatementRule {
    Stream<Finding> inspect(ScriptStatement statement, Relation.Block block);

    @Override
    default List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        return inEachBlock(statement, block -> inspect(statement, block));
    }

    /** The branches of a multi-insert share a FROM clause, and what is found there is found once. */
    static List<Finding> inEachBlock(ScriptStatement statement, Function<Relation.Block, Stream<Finding>> inspection) {
        List<Finding> findings = new ArrayList<>();
        for (Relation.Block block : statement.bound().blocks()) {
            inspection.apply(block).forEach(findings::add);
        }
        return findings.size() > 1 ? findings.stream().distinct().toList() : findings;
    }
}
