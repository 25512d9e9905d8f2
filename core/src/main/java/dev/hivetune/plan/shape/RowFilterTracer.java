package dev.hivetune.plan.shape;

import static dev.hivetune.plan.shape.KnownValue.Special.NULL;
import static dev.hivetune.plan.shape.KnownValue.Special.UNKNOWN;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Columns;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.syntax.tree.Expression;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Follows a row of which some values are known up through a statement, to see whether every reader drops it. */
final class RowFilterTracer {
    /** Reused CTEs can hand a row on in a million ways. */
    private static final int MOST_STEPS = 100;

    private final PlanProperties properties;
    private int steps;

    RowFilterTracer(PlanProperties properties) {
        this.properties = properties;
    }

    /** Whether any reader has a condition at all. If none has, no row needs to be followed. */
    boolean meetsFilter(Relation relation) {
        return ++steps > MOST_STEPS
                || properties.readers().of(relation).stream()
                        .anyMatch(reader -> reader instanceof Relation.Join
                                || (reader instanceof Relation.Block block
                                        && block.syntax().where().isPresent())
                                || meetsFilter(reader));
    }

    /** Whether all readers drop the row that a block makes of an input row with these known values. */
    boolean isDropped(Relation.Block block, PartialEvaluator evaluator, Map<Column, KnownValue> input) {
        Map<Column, KnownValue> row = passedOnBy(block.columns(), input);
        for (Column column : block.columns().known()) {
            if (column.origin() instanceof Origin.Computed computed) {
                row.put(column, evaluator.of(computed.expression()));
            }
        }
        return block.syntax().projection().transform().isEmpty() && isDropped(block, row);
    }

    private boolean isDropped(Relation relation, Map<Column, KnownValue> row) {
        List<Relation> readers = properties.readers().of(relation);
        return ++steps <= MOST_STEPS
                && relation.arrangement().limit().isEmpty()
                && !readers.isEmpty()
                && readers.stream().allMatch(reader -> drops(reader, relation, row));
    }

    private boolean drops(Relation reader, Relation input, Map<Column, KnownValue> row) {
        if (reader instanceof Relation.Nested nested) {
            return isDropped(nested, passedOnBy(nested.columns(), row));
        } else if (reader instanceof Relation.Block block && block.from().orElse(null) == input) {
            PartialEvaluator evaluator = evaluator(row);
            return block.syntax()
                            .where()
                            .filter(where -> evaluator.rejects(where.expression()))
                            .isPresent()
                    || (takesRowsOneByOne(block) && isDropped(block, evaluator, row));
        } else if (reader instanceof Relation.Join join) {
            return Arrays.stream(JoinSide.values()).anyMatch(side -> side.of(join) == input && drops(join, side, row));
        } else if (reader instanceof Relation.SetOperation operation
                && operation.syntax().isUnion()) {
            Map<Column, KnownValue> united = passedOnBy(operation.columns(), row);
            united.entrySet().removeIf(entry -> !keepsInUnion(entry.getValue(), entry.getKey()));
            return isDropped(operation, united);
        }
        return (reader instanceof Relation.Arranged || reader instanceof Relation.Lateral) && isDropped(reader, row);
    }

    /** Where a join pads this side, a missing row makes another that a filter may keep. */
    private boolean drops(Relation.Join join, JoinSide side, Map<Column, KnownValue> row) {
        boolean neverMatches =
                join.syntax().on().filter(evaluator(row)::rejects).isPresent();
        return (neverMatches && !side.isPreserved(join)) || (!side.isPadded(join) && isDropped(join, row));
    }

    /** A union may convert a value to the type of another operand's. */
    private boolean keepsInUnion(KnownValue value, Column united) {
        return value.equals(NULL)
                || (value instanceof KnownValue.Text
                        && properties.types().of(united).is(RoughType.Family.TEXT));
    }

    /** A bare placeholder may stand for a window or an aggregate. */
    private boolean takesRowsOneByOne(Relation.Block block) {
        Functions functions = properties.statement().functions();
        return block.syntax().groupBy().isEmpty()
                && Expression.withDescendants(block.syntax().resultExpressions()).stream()
                        .noneMatch(Expression.Placeholder.class::isInstance)
                && !Blocks.calls(
                        block, call -> call.over().isPresent() || functions.kindOf(call) != Functions.Kind.SCALAR);
    }

    private PartialEvaluator evaluator(Map<Column, KnownValue> row) {
        return new PartialEvaluator(
                properties.statement().functions(),
                expression -> properties
                        .statement()
                        .bindings()
                        .column(expression)
                        .map(column -> row.getOrDefault(column, UNKNOWN)));
    }

    private static Map<Column, KnownValue> passedOnBy(Columns columns, Map<Column, KnownValue> row) {
        Map<Column, KnownValue> passedOn = new HashMap<>();
        for (Column column : columns.known()) {
            if (column.origin() instanceof Origin.Passed passed) {
                passed.from().stream()
                        .filter(row::containsKey)
                        .findFirst()
                        .ifPresent(from -> passedOn.put(column, row.getOrDefault(from, UNKNOWN)));
            }
        }
        return passedOn;
    }
}
