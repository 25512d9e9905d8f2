package dev.hivetune.cost;

import static java.util.Objects.requireNonNull;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.Readers;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * How one statement uses its tables: which scan a column comes from, and how often each relation is evaluated. Most
 * statements are asked little or nothing, so each table here is made when it is first needed.
 */
public final class Usage {
    /** Of a part of a FROM clause and the parts inside it. */
    private record Positions(int first, int last) {}

    private final BoundStatement statement;
    private final Bindings bindings;
    private final Lazy<Readers> readers;
    private final Lazy<IdentityHashMap<Relation, Positions>> positions = new Lazy<>(this::findPositions);
    private final Lazy<Map<Column, Relation>> owners = new Lazy<>(this::findOwners);
    private final Lazy<Map<Column, List<Span>>> mentions = new Lazy<>(this::findMentions);
    private final Lazy<Set<Column>> used = new Lazy<>(this::findUsed);
    private final IdentityHashMap<Relation, Double> evaluations = new IdentityHashMap<>(1);

    Usage(BoundStatement statement) {
        this.statement = statement;
        this.bindings = statement.bindings();
        this.readers = new Lazy<>(() -> new Readers(statement));
    }

    /** Everything that the statement evaluates, each once. */
    List<Relation> relations() {
        return statement.relations();
    }

    /** Hive inlines a CTE wherever it is named, so its relations can run several times, or never. */
    public double evaluations(Relation relation) {
        Double known = evaluations.get(relation);
        if (known == null) {
            known = statement.results().stream().anyMatch(result -> result == relation) ? 1.0 : 0.0;
            for (Relation reader : readersOf(relation)) {
                known += evaluations(reader);
            }
            evaluations.put(relation, known);
        }
        return known;
    }

    /** A relation and all that read it, directly or not. */
    Set<Relation> withReaders(Relation relation) {
        Set<Relation> found = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Relation> pending = new ArrayDeque<>(List.of(relation));
        while (!pending.isEmpty()) {
            Relation next = pending.pop();
            if (found.add(next)) {
                pending.addAll(readersOf(next));
            }
        }
        return found;
    }

    /** Whether the statement names a column, or yields it. */
    public boolean isUsed(Column column) {
        return used.get().contains(column);
    }

    /** Where expressions name a column. The place of a key in USING is its whole join. */
    public List<Span> mentionsOf(Column column) {
        return mentions.get().getOrDefault(column, List.of());
    }

    /** The table's column whose values this one has, unchanged. */
    public Optional<Column> stored(Column column) {
        return Optional.of(new Lineage(bindings).root(column))
                .filter(root -> owners.get().get(root) instanceof Relation.Scan);
    }

    public Optional<Column> stored(Expression expression) {
        return bindings.column(expression).flatMap(this::stored);
    }

    Relation.Scan scanOf(Column stored) {
        return (Relation.Scan) ownerOf(stored).orElseThrow();
    }

    List<Relation> readersOf(Relation relation) {
        return readers.get().of(relation);
    }

    /** The table, subquery or lateral view that brings a column into a FROM clause. */
    Optional<Relation> ownerOf(Column column) {
        return Optional.ofNullable(owners.get().get(column));
    }

    /** Of a part of a FROM clause: a later one has a higher position. */
    int positionOf(Relation part) {
        Positions own = positions.get().get(part);
        return own == null ? -1 : own.last();
    }

    /** Whether a column is brought in by a part of a FROM clause, or by a part inside that. */
    boolean isIn(Column column, Relation part) {
        Positions all = positions.get().get(part);
        int position = ownerOf(column).map(this::positionOf).orElse(-1);
        return all != null && all.first() <= position && position <= all.last();
    }

    /** Whether a filter on a column stops above a window, as it does unless it drops whole partitions. */
    public boolean isBehindWindow(Column column) {
        Lineage lineage = new Lineage(bindings);
        Optional<Column> root = Optional.of(lineage.root(column));
        return lineage.chain(column).stream()
                .flatMap(link -> ownerOf(link).orElse(null) instanceof Relation.Nested nested
                                && nested.query() instanceof Relation.Block block
                        ? block.resultCalls().stream()
                        : Stream.empty())
                .flatMap(call -> call.over().stream())
                .anyMatch(window ->
                        window.partitionBy().stream().map(lineage::root).noneMatch(root::equals));
    }

    /** Whether a condition reads nothing but partition keys. */
    boolean prunes(Expression condition) {
        List<Column> columns = storedIn(condition);
        return !columns.isEmpty() && columns.stream().allMatch(Column::isPartitionKey);
    }

    List<Column> columnsIn(Expression expression) {
        return bindings.referencesIn(expression).map(Reference::column).toList();
    }

    /** The stored columns that an expression reads. Empty if it reads anything else too. */
    List<Column> storedIn(Expression expression) {
        List<Optional<Column>> columns = bindings.referencesIn(expression)
                .map(reference -> stored(reference.column()))
                .distinct()
                .toList();
        return columns.contains(Optional.<Column>empty())
                ? List.of()
                : columns.stream().flatMap(Optional::stream).toList();
    }

    private Map<Column, Relation> findOwners() {
        Map<Column, Relation> found = new HashMap<>();
        for (Relation relation : relations()) {
            FromClause.ownColumnList(relation)
                    .ifPresent(own -> own.inUse().forEach(column -> found.put(column, relation)));
        }
        return found;
    }

    /** The parts of each FROM clause in a row, with each join after its sides. */
    private IdentityHashMap<Relation, Positions> findPositions() {
        IdentityHashMap<Relation, Positions> found = new IdentityHashMap<>();
        for (Relation relation : relations()) {
            if (relation instanceof Relation.Block block
                    && block.from().filter(found::containsKey).isEmpty()) {
                for (Relation part : FromClause.parts(block)) {
                    int position = found.size();
                    boolean hasParts = part instanceof Relation.Join || part instanceof Relation.Lateral;
                    found.put(
                            part,
                            new Positions(
                                    hasParts
                                            ? requireNonNull(found.get(
                                                            part.inputs().get(0)))
                                                    .first()
                                            : position,
                                    position));
                }
            }
        }
        return found;
    }

    private Set<Column> findUsed() {
        Set<Column> found = new HashSet<>();
        mentions.get().keySet().forEach(column -> {
            found.add(column);
            stored(column).ifPresent(found::add);
        });
        statement.results().stream()
                .flatMap(result -> result.columns().known().stream())
                .forEach(column -> stored(column).ifPresent(found::add));
        return found;
    }

    private Map<Column, List<Span>> findMentions() {
        Map<Column, List<Span>> found = new HashMap<>();
        BiConsumer<Column, Span> add = (column, place) ->
                found.computeIfAbsent(column, first -> new ArrayList<>()).add(place);
        for (Relation relation : relations()) {
            for (Expression part : Expression.withDescendants(relation.expressions())) {
                bindings.reference(part).ifPresent(reference -> add.accept(reference.column(), part.span()));
            }
            if (relation instanceof Relation.Join join) {
                FromClause.equated(join, bindings)
                        .forEach(key -> add.accept(key, join.syntax().span()));
            }
        }
        return found;
    }
}
