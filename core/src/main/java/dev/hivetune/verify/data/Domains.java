package dev.hivetune.verify.data;

import dev.hivetune.catalog.TableName;
import dev.hivetune.hive.HiveType;
import dev.hivetune.verify.table.InputTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** What to try for a variable: mostly what the queries compare its column with, and what lies just beside that. */
final class Domains implements Candidates {
    private static final int TRIES = 10;

    private record Place(TableName table, int column) {}

    private final Map<Place, List<Seed>> seeds = new HashMap<>();
    private final Map<Place, List<Object>> favoured = new HashMap<>();
    private final Map<Node, List<Seed>> seedsOfCondition = new HashMap<>();

    /** Learns from an expression what its columns may hold, and that they are read. */
    void learn(Node expression) {
        for (Node node : expression.descendants()) {
            List<Seed> own = Seeds.of(node);
            // A long UNION has as many variables as constants, and none of these is about all of those.
            List<Seed> taught = LongLists.isLong(node.variables) && LongLists.isLong(own) ? List.of() : own;
            for (Variable variable : node.variables) {
                if (variable instanceof Variable.Cell cell) {
                    learn(cell.table, cell.column, taught);
                }
            }
        }
    }

    void learn(InputTable table, int column, List<Seed> more) {
        seeds.computeIfAbsent(new Place(table.name(), column), place -> new ArrayList<>())
                .addAll(more);
    }

    void favour(TableName table, int column, Object value) {
        favoured.computeIfAbsent(new Place(table, column), place -> new ArrayList<>())
                .add(value);
    }

    List<Seed> seedsOf(Variable.Cell cell) {
        return seeds.getOrDefault(new Place(cell.table.name(), cell.column), List.of());
    }

    boolean isRead(InputTable table, int column) {
        return seeds.containsKey(new Place(table.name(), column));
    }

    @Nullable
    Object draw(Variable variable, Random random) {
        if (variable instanceof Variable.Cell cell) {
            return draw(cell.table, cell.column, random);
        }
        Variable.Switch choice = (Variable.Switch) variable;
        return choice.prefersFirst && random.nextBoolean() ? 0 : random.nextInt(choice.positions);
    }

    /** A column that nothing reads stays NULL if it may, so that a counterexample shows only what matters. */
    @Nullable
    Object draw(InputTable table, int column, Random random) {
        if (table.allows(column, null) && (!isRead(table, column) || random.nextInt(7) == 0)) {
            return null;
        }
        List<Seed> own = seeds.getOrDefault(new Place(table.name(), column), List.of());
        HiveType type = table.shape().type(column);
        List<Object> first = favoured.getOrDefault(new Place(table.name(), column), List.of());
        Object favourite =
                first.isEmpty() || random.nextBoolean() ? null : Values.convert(Values.pick(first, random), type);
        if (favourite != null && table.allows(column, favourite)) {
            return favourite;
        }
        for (int attempt = 0; attempt < TRIES; attempt++) {
            Object value = own.isEmpty() || random.nextInt(4) == 0
                    ? Values.any(type, random)
                    : Values.near(Values.pick(own, random).grow(random), type, random);
            if (value != null && table.allows(column, value)) {
                return value;
            }
        }
        return Values.fresh(type, 1);
    }

    @Override
    public @Nullable Object candidate(
            Variable variable, Node condition, Map<Variable, @Nullable Object> values, Random random) {
        if (!(variable instanceof Variable.Cell cell) || random.nextInt(6) == 0) {
            return draw(variable, random);
        }
        Object value = Values.near(inspiration(cell, condition, values, true, random), cell.type(), random);
        return cell.table.allows(cell.column, value) ? value : draw(cell, random);
    }

    @Nullable
    Object inspiration(
            Variable.Cell cell,
            Node condition,
            Map<Variable, @Nullable Object> values,
            boolean inPieces,
            Random random) {
        List<Seed> own = seedsOfCondition.computeIfAbsent(
                condition,
                node -> node.descendants().stream()
                        .flatMap(part -> Seeds.of(part).stream())
                        .toList());
        if (own.isEmpty() || random.nextBoolean()) {
            // The other side of a comparison, or one of the columns in it.
            List<Node> others = (random.nextBoolean() ? condition.operands : condition.descendants())
                    .stream().filter(node -> !node.variables.contains(cell)).toList();
            return others.isEmpty() ? null : Values.pick(others, random).value(values);
        }
        Object grown = Values.pick(own, random).grow(random);
        // Two patterns on one column are met by a piece for each.
        if (inPieces
                && grown instanceof String piece
                && values.get(cell) instanceof String current
                && random.nextInt(3) == 0) {
            return random.nextBoolean() ? current + piece : piece + current;
        }
        return grown;
    }
}
