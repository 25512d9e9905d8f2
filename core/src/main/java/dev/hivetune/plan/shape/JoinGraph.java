package dev.hivetune.plan.shape;

import static java.util.Objects.requireNonNull;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.syntax.tree.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A block's FROM clause taken apart: which source each name reads, and which conditions tie the sides of each join. */
public final class JoinGraph {
    /** An equality between something of a join's left side and something of its right. */
    public record Equality(Expression left, Expression right) {
        public Expression of(JoinSide side) {
            return side == JoinSide.LEFT ? left : right;
        }
    }

    /** The positions of a part and of the parts inside it. */
    record PartRange(int first, int last) {}

    private final BoundStatement statement;
    private final Relation.Block block;
    private final List<Relation> parts;
    private final IdentityHashMap<Relation, PartRange> ranges = new IdentityHashMap<>();
    private final IdentityHashMap<Relation, Relation> parents = new IdentityHashMap<>();
    private final Map<Column, Integer> owners;
    private final IdentityHashMap<Relation, List<Expression>> conditions = new IdentityHashMap<>();

    public JoinGraph(BoundStatement statement, Relation.Block block) {
        this.statement = statement;
        this.block = block;
        this.parts = FromClause.parts(block);
        this.owners = FromClause.ownerPositions(parts);
        for (int position = 0; position < parts.size(); position++) {
            place(parts.get(position), position);
        }
        joins().forEach(join -> conditions.put(join, new ArrayList<>(Conditions.ofOn(join))));
        for (Expression filter : Conditions.ofWhere(block.syntax())) {
            firstToJoin(filter).map(conditions::get).ifPresent(own -> own.add(filter));
        }
    }

    private void place(Relation part, int position) {
        int first = position;
        if (part instanceof Relation.Join join) {
            parents.put(join.left(), join);
            parents.put(join.right(), join);
            first = rangeOf(join.left()).first();
        } else if (part instanceof Relation.Lateral lateral) {
            parents.put(lateral.input(), lateral);
            first = rangeOf(lateral.input()).first();
        }
        ranges.put(part, new PartRange(first, position));
    }

    /** The lowest part that holds all of the several sources which a condition reads. */
    private Optional<Relation> firstToJoin(Expression condition) {
        List<Integer> read = positionsIn(condition);
        if (read.size() < 2) {
            return Optional.empty();
        }
        Relation part = parts.get(Collections.max(read));
        while (rangeOf(part).first() > Collections.min(read)) {
            part = requireNonNull(parents.get(part));
        }
        return Optional.of(part);
    }

    public BoundStatement statement() {
        return statement;
    }

    public Relation.Block block() {
        return block;
    }

    public List<Relation> parts() {
        return parts;
    }

    public List<Relation.Join> joins() {
        return FromClause.joins(block);
    }

    /** Empty for a column of an enclosing query, and for one that only DDL could place. */
    public Optional<Relation> ownerOf(Column column) {
        return Optional.ofNullable(owners.get(column)).map(parts::get);
    }

    /** The one source whose columns an expression reads, if there is just one and that is sure. */
    public Optional<Relation> onlySourceOf(Expression expression) {
        List<Integer> read = positionsIn(expression);
        return read.size() == 1 && columnsIn(expression).allMatch(owners::containsKey)
                ? Optional.of(parts.get(read.get(0)))
                : Optional.empty();
    }

    /** Whether an expression surely reads some column of a part, and no other. */
    public boolean readsOnly(Relation part, Expression expression) {
        return columnsIn(expression).findAny().isPresent()
                && columnsIn(expression).allMatch(column -> isIn(column, part));
    }

    /** The conjuncts of a join's ON, then those of WHERE that read both of its sides. */
    public List<Expression> conditionsOf(Relation.Join join) {
        return Collections.unmodifiableList(requireNonNull(conditions.get(join)));
    }

    /** Without those of USING, which have no expressions. */
    public List<Equality> keysOf(Relation.Join join) {
        return conditionsOf(join).stream()
                .flatMap(condition -> asKey(condition, join).stream())
                .toList();
    }

    /** Empty unless a condition is an equality between the two sides of a join. */
    public Optional<Equality> asKey(Expression condition, Relation.Join join) {
        return Conditions.equated(condition).stream()
                .flatMap(both ->
                        Stream.of(new Equality(both.get(0), both.get(1)), new Equality(both.get(1), both.get(0))))
                .filter(key -> readsOnly(join.left(), key.left()) && readsOnly(join.right(), key.right()))
                .findFirst();
    }

    /** Whether a condition is a key of a join, or an equality that only DDL could show not to be one. */
    public boolean mayBeKey(Expression condition, Relation.Join join) {
        return asKey(condition, join).isPresent() || equatesUnplacedColumns(condition);
    }

    boolean equatesUnplacedColumns(Expression condition) {
        return Conditions.equated(condition).stream()
                        .anyMatch(both -> both.stream()
                                .allMatch(
                                        operand -> columnsIn(operand).findAny().isPresent()))
                && !columnsIn(condition).allMatch(owners::containsKey);
    }

    /** Those that are cross products, however the engine orders them. */
    public List<Relation.Join> keylessJoins() {
        return new KeylessJoins(this).find();
    }

    /** The joins above a part, the nearest first, each with the side that holds the part. */
    public List<Map.Entry<Relation.Join, JoinSide>> joinsAbove(Relation part) {
        List<Map.Entry<Relation.Join, JoinSide>> above = new ArrayList<>();
        Relation below = part;
        for (Relation parent = parents.get(part); parent != null; parent = parents.get(parent)) {
            if (parent instanceof Relation.Join join) {
                above.add(Map.entry(join, join.left() == below ? JoinSide.LEFT : JoinSide.RIGHT));
            }
            below = parent;
        }
        return above;
    }

    /** Whether a join above a part may fill its columns with NULL. */
    public boolean isPadded(Relation part) {
        return joinsAbove(part).stream().anyMatch(step -> step.getValue().isPadded(step.getKey()));
    }

    /** Whether a part is in the right side of a semi or an anti join, whose rows the block never sees. */
    public boolean onlyFilters(Relation part) {
        return joinsAbove(part).stream()
                .anyMatch(step ->
                        step.getValue() == JoinSide.RIGHT && step.getKey().isSemiOrAnti());
    }

    private boolean isIn(Column column, Relation part) {
        int position = owners.getOrDefault(column, -1);
        return rangeOf(part).first() <= position && position <= rangeOf(part).last();
    }

    List<Integer> positionsIn(Expression expression) {
        return columnsIn(expression)
                .flatMap(column -> Stream.ofNullable(owners.get(column)))
                .distinct()
                .toList();
    }

    private Stream<Column> columnsIn(Expression expression) {
        return statement.bindings().referencesIn(expression).map(Reference::column);
    }

    PartRange rangeOf(Relation part) {
        return requireNonNull(ranges.get(part));
    }
}
