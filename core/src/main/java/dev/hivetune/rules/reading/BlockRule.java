package dev.hivetune.rules.reading;

import dev.hivetune.plan.Relation;
import dev.hivetune.rules.Finding;
import dev.hivetune.rules.ScriptStatement;
import dev.hivetune.rules.StatementRule;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A rule that looks at one SELECT at a time, and has no strategies. */
public interface BlockRule extends StatementRule {
    Stream<Finding> inspect(ScriptStatement statement, Relation.Block block);

    /** The branches of a multi-insert share a FROM clause, and what is found there is found once. */
    @Override
    default List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        return statement.bound().blocks().stream()
                .flatMap(block -> inspect(statement, block))
                .distinct()
                .toList();
    }

    /** The calls in the select list and in the clauses after GROUP BY. */
    static Stream<Expression.Call> resultCalls(Relation.Block block) {
        return block.syntax().resultExpressions().stream()
                .flatMap(Expression::descendants)
                .filter(Expression.Call.class::isInstance)
                .map(Expression.Call.class::cast);
    }
}
