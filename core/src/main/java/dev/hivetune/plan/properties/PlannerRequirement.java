package dev.hivetune.plan.properties;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Query;

/** Tells the statements that use something which only Hive's cost-based planner supports. */
record PlannerRequirement(BoundStatement statement) {
    boolean isCostBased() {
        return statement.relations().stream().anyMatch(this::needsCostBasedPlanner);
    }

    private boolean needsCostBasedPlanner(Relation relation) {
        if (relation instanceof Relation.Block block) {
            return !block.subqueries().isEmpty()
                    || block.syntax().qualify().isPresent()
                    || (block.syntax().projection().distinct()
                            && (Blocks.aggregates(block, statement.functions()) || Blocks.hasWindow(block)))
                    || !block.arrangement().keys().stream().allMatch(key -> isSelected(key, block));
        } else if (relation instanceof Relation.SetOperation operation) {
            return operation.syntax().steps().stream().anyMatch(step -> step.kind() != Query.SetOperation.Kind.UNION);
        }
        return (relation instanceof Relation.Join join && !join.subqueries().isEmpty())
                || (relation instanceof Relation.Nested nested
                        && nested.columns().hasRepeats());
    }

    private boolean isSelected(Expression key, Relation.Block block) {
        Lineage lineage = new Lineage(statement.bindings());
        return Conditions.isConstant(key)
                || statement
                        .bindings()
                        .column(key)
                        .filter(column -> block.columns().known().stream()
                                .anyMatch(result -> lineage.chain(result).contains(column)))
                        .isPresent();
    }
}
