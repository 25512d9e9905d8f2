package dev.hivetune.target;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A rewrite of one statement, as a {@link Hazard} sees it.
 *
 * @param blocks those that will run in another way: the ones that are edited, or all of them if a setting changes
 * @param addedKeywords those that the new text has more often than the old, in lower case
 * @param copiedColumns those that the statement will read from a copy of their table
 */
public record PlanChange(
        PlanProperties before,
        List<Relation.Block> blocks,
        Supplier<Set<String>> addedKeywords,
        List<RoughType> copiedColumns) {
    public Settings settings() {
        return before.statement().settings();
    }

    public boolean mayRunOn(Target version) {
        return settings().target().mayBe(version);
    }

    /** The aggregates of a block, without its window functions. */
    public List<Expression.Call> aggregatesOf(Relation.Block block) {
        return block.resultCalls().stream()
                .filter(before.statement().functions()::isGroupAggregate)
                .toList();
    }
}
