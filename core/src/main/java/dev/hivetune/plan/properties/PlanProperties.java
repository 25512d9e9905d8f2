package dev.hivetune.plan.properties;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.tree.Query;

/** The properties of one statement. Each is derived when it is first asked for. */
public final class PlanProperties {
    private final BoundStatement statement;
    private final Lazy<RoughTypes> types;
    private final Lazy<RequiredColumns> required;
    private final Lazy<Boolean> hasAntiJoinOnNullableKey;
    private final Lazy<Boolean> needsCostBasedPlanner;

    public PlanProperties(BoundStatement statement) {
        this.statement = statement;
        this.types = new Lazy<>(() -> new RoughTypes(statement));
        this.required = new Lazy<>(() -> new RequiredColumns(statement));
        this.hasAntiJoinOnNullableKey = new Lazy<>(() -> new AntiJoins(statement).mayHaveNullKey());
        this.needsCostBasedPlanner =
                new Lazy<>(() -> statement.relations().stream().anyMatch(PlanProperties::isBeyondOldPlanner));
    }

    public BoundStatement statement() {
        return statement;
    }

    public RoughTypes types() {
        return types.get();
    }

    public RequiredColumns required() {
        return required.get();
    }

    public boolean hasAntiJoinOnNullableKey() {
        return hasAntiJoinOnNullableKey.get();
    }

    /** Whether it has a subquery in an expression, INTERSECT, EXCEPT or QUALIFY, through views too. */
    public boolean needsCostBasedPlanner() {
        return needsCostBasedPlanner.get();
    }

    private static boolean isBeyondOldPlanner(Relation relation) {
        if (relation instanceof Relation.Block block) {
            return !block.subqueries().isEmpty() || block.syntax().qualify().isPresent();
        } else if (relation instanceof Relation.SetOperation operation) {
            return operation.syntax().steps().stream().anyMatch(step -> step.kind() != Query.SetOperation.Kind.UNION);
        }
        return relation instanceof Relation.Join join && !join.subqueries().isEmpty();
    }
}
