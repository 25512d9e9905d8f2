package dev.hivetune.cost;

import static java.util.Objects.requireNonNull;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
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

/**
 * How one statement uses its tables: which scan a column comes from, and how often each relation is evaluated. Most
 * statements are asked little or nothing, so each table here is made when it is first needed.
 */
public final class Usage {
    private final BoundStatement statement;
    private final Bindings bindings;
    private final Lazy<IdentityHashMap<Relation, List<Relation>>> readers = new Lazy<>(this::findReaders);
    private final Lazy<Map<Column, Relation.Scan>> scans = new Lazy<>(this::findScans);
    private final Lazy<Map<Column, List<Span>>> mentions = new Lazy<>(this::findMentions);
    private final Lazy<Set<Column>> used = new Lazy<>(this::findUsed);
    private final IdentityHashMap<Relation, Double> evaluations = new IdentityHashMap<>(1);

    Usage(BoundStatement statement) {
        this.statement = statement;
        this.bindings = statement.bindings();
    }

    /** Everything that the statement evaluates, each once. */
    List<Relation> relations() {
        return statement.relations();
    }

    /** Hive inlines a common table wherever it is named, so its relations can run several times, or never. */
    public double evaluations(Relation relation) {
        Double known = evaluations.get(relation);
        if (known == null) {
            List<Relation> own = readers.get().get(relation);
            known = own == null
                    ? 0
                    : own.isEmpty()
                            ? 1
                            : own.stream().mapToDouble(this::evaluations).sum();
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
                pending.addAll(readers.get().getOrDefault(next, List.of()));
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
        return Optional.of(new Lineage(bindings).root(column)).filter(scans.get()::containsKey);
    }

    public Optional<Column> stored(Expression expression) {
        return bindings.column(expression).flatMap(this::stored);
    }

    Relation.Scan scanOf(Column stored) {
        return requireNonNull(scans.get().get(stored));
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

    /** A result has none, and a relation that is never evaluated has no entry. */
    private IdentityHashMap<Relation, List<Relation>> findReaders() {
        IdentityHashMap<Relation, List<Relation>> found =
                new IdentityHashMap<>(relations().size());
        relations().forEach(relation -> found.put(relation, new ArrayList<>(1)));
        for (Relation relation : relations()) {
            relation.inputs().forEach(input -> requireNonNull(found.get(input)).add(relation));
        }
        return found;
    }

    private Map<Column, Relation.Scan> findScans() {
        Map<Column, Relation.Scan> found = new HashMap<>();
        for (Relation relation : relations()) {
            if (relation instanceof Relation.Scan scan) {
                scan.columns().known().forEach(column -> found.put(column, scan));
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
