package dev.hivetune.plan.properties;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Query;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Finds the relations whose duplicate rows cannot change the statement's answer. */
public final class DuplicateRows {
    private final BoundStatement statement;
    private final Readers readers;
    private final IdentityHashMap<Relation, Boolean> ignored = new IdentityHashMap<>();
    private final IdentityHashMap<Relation.Block, Boolean> ignoredInInput = new IdentityHashMap<>();

    DuplicateRows(BoundStatement statement, Readers readers) {
        this.statement = statement;
        this.readers = readers;
    }

    /** Whether an aggregate has the same value however often each of its rows is repeated. */
    public static boolean areIgnoredBy(Expression.Call aggregate) {
        return Set.of("min", "max").contains(aggregate.name())
                || (aggregate.distinct() && Set.of("count", "sum", "avg").contains(aggregate.name()));
    }

    /** Whether the statement has the same answer however often each row of a block's FROM clause is repeated. */
    public boolean areIgnoredInInputOf(Relation.Block block) {
        Boolean known = ignoredInInput.get(block);
        if (known == null) {
            known = judgeInput(block);
            ignoredInInput.put(block, known);
        }
        return known;
    }

    private boolean judgeInput(Relation.Block block) {
        if (block.syntax().projection().transform().isPresent() || mayTellCopiesApart(block)) {
            return false;
        }
        if (Blocks.aggregates(block, statement.functions())) {
            return block.resultCalls().stream()
                    .filter(statement.functions()::isGroupAggregate)
                    .allMatch(DuplicateRows::areIgnoredBy);
        }
        return !Blocks.hasWindow(block) && (block.syntax().projection().distinct() || areIgnoredIn(block));
    }

    private boolean areIgnoredIn(Relation relation) {
        Boolean known = ignored.get(relation);
        if (known == null) {
            List<Relation> own = readers.of(relation);
            known = !own.isEmpty() && relation.arrangement().limit().isEmpty();
            for (Relation reader : own) {
                known = known && ignores(reader, relation);
            }
            ignored.put(relation, known);
        }
        return known;
    }

    private boolean ignores(Relation reader, Relation input) {
        if (reader instanceof Relation.Block block) {
            return block.from().orElse(null) == input ? areIgnoredInInputOf(block) : isOnlySearched(input, reader);
        } else if (reader instanceof Relation.SetOperation operation) {
            List<Query.SetOperation.Step> steps = operation.syntax().steps();
            return steps.stream().allMatch(step -> !step.all() || step.kind() == Query.SetOperation.Kind.UNION)
                    && (!steps.get(steps.size() - 1).all() || areIgnoredIn(operation));
        } else if (reader instanceof Relation.Join join && join.left() != input && join.right() != input) {
            return isOnlySearched(input, reader);
        }
        boolean isFilter = reader instanceof Relation.Join join && join.right() == input && join.isSemiOrAnti();
        return !(reader instanceof Relation.Special)
                && !mayTellCopiesApart(reader)
                && (isFilter || areIgnoredIn(reader));
    }

    /** Whether it is the subquery of an IN or an EXISTS. */
    private boolean isOnlySearched(Relation subquery, Relation reader) {
        return Expression.withDescendants(reader.expressions()).stream()
                .noneMatch(part -> part instanceof Expression.ScalarSubquery scalar
                        && statement.bindings().subquery(scalar).orElse(null) == subquery);
    }

    /** {@code rand()} gives each copy of a row a value of its own, and a user's function may count them. */
    public boolean mayTellCopiesApart(Relation relation) {
        return Expression.withDescendants(relation.expressions()).stream()
                .anyMatch(new Determinism(statement.functions())::isVolatile);
    }
}
