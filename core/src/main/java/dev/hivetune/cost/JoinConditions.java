package dev.hivetune.cost;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What ties the two sides of each join of a statement together, whether ON, USING or WHERE says it. */
final class JoinConditions {
    /** One side of an equality. USING has no expression for its columns. */
    sealed interface Operand {}

    record Written(Expression expression) implements Operand {}

    record Named(Column column) implements Operand {}

    /** The keys of the two sides correspond. {@code others} are the conditions on both sides that are no equality. */
    record Tie(List<Operand> left, List<Operand> right, List<Expression> others) {
        private Tie() {
            this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        }

        List<Operand> keysOf(JoinSide side) {
            return side == JoinSide.LEFT ? left : right;
        }
    }

    private final Usage usage;
    private final Bindings bindings;
    private final IdentityHashMap<Relation.Join, Tie> ties = new IdentityHashMap<>(1);
    private final Set<Expression> taken = Collections.newSetFromMap(new IdentityHashMap<>(1));

    JoinConditions(BoundStatement statement, Usage usage) {
        this.usage = usage;
        this.bindings = statement.bindings();
        for (Relation relation : statement.relations()) {
            if (relation instanceof Relation.Join join) {
                for (Bindings.JoinKey key : bindings.joinKeys(join.syntax())) {
                    of(join).left().add(new Named(key.left()));
                    of(join).right().add(new Named(key.right()));
                }
                Conditions.ofOn(join).forEach(condition -> add(condition, join));
            } else if (relation instanceof Relation.Block block && Blocks.hasJoin(block)) {
                Conditions.ofWhere(block.syntax())
                        .forEach(condition -> joinFor(condition, block).ifPresent(join -> add(condition, join)));
            }
        }
    }

    Tie of(Relation.Join join) {
        return ties.computeIfAbsent(join, first -> new Tie());
    }

    /** In {@code a, b, c}, the equalities of c with a and those with b are the keys of two joins, whatever the order of the list. */
    Collection<Tie> keysByTable(Relation.Join join) {
        Tie all = of(join);
        if (join.syntax().on().isPresent()) {
            return List.of(all);
        }
        Map<List<Integer>, Tie> byTable = new LinkedHashMap<>();
        for (int i = 0; i < all.left().size(); i++) {
            List<Integer> tables = all.left().get(i) instanceof Written written
                    ? usage.columnsIn(written.expression()).stream()
                            .flatMap(column -> usage.ownerOf(column).stream())
                            .map(usage::positionOf)
                            .toList()
                    : List.of();
            Tie own = byTable.computeIfAbsent(tables, first -> new Tie());
            own.left().add(all.left().get(i));
            own.right().add(all.right().get(i));
        }
        return byTable.values();
    }

    /** Whether a condition of a WHERE clause is some join's. */
    boolean contains(Expression condition) {
        return taken.contains(condition);
    }

    /** The inner join that brings in the last of the tables that a condition reads. */
    private Optional<Relation.Join> joinFor(Expression condition, Relation.Block block) {
        Relation from = block.from().orElseThrow();
        return usage.columnsIn(condition).stream()
                .filter(column -> usage.isIn(column, from))
                .flatMap(column -> usage.ownerOf(column).stream())
                .max(Comparator.comparingInt(usage::positionOf))
                .flatMap(last -> usage.readersOf(last).stream().findFirst())
                .flatMap(reader -> reader instanceof Relation.Join join ? Optional.of(join) : Optional.empty())
                .filter(join -> FromClause.paddedSides(join).isEmpty());
    }

    private void add(Expression condition, Relation.Join join) {
        List<Expression> operands = Conditions.operands(condition, Operator.EQUAL)
                .or(() -> Conditions.operands(condition, Operator.NULL_SAFE_EQUAL))
                .orElse(List.of());
        for (int first = 0; first < operands.size(); first++) {
            Expression left = operands.get(first);
            Expression right = operands.get(1 - first);
            if (mayReadOnly(left, join.left(), join.right()) && mayReadOnly(right, join.right(), join.left())) {
                of(join).left().add(new Written(left));
                of(join).right().add(new Written(right));
                taken.add(condition);
                return;
            }
        }
        if (reads(condition, join.left()) && reads(condition, join.right())) {
            of(join).others().add(condition);
            taken.add(condition);
        }
    }

    /** Without DDL, an unqualified name may be of either side. */
    private boolean mayReadOnly(Expression operand, Relation side, Relation other) {
        List<Column> columns = usage.columnsIn(operand);
        return !columns.isEmpty()
                && !reads(operand, other)
                && columns.stream()
                        .allMatch(column -> usage.isIn(column, side)
                                || usage.ownerOf(column).isEmpty());
    }

    private boolean reads(Expression expression, Relation side) {
        return usage.columnsIn(expression).stream().anyMatch(column -> usage.isIn(column, side));
    }
}
