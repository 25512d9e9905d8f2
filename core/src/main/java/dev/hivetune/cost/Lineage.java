package dev.hivetune.cost;

import static java.util.Objects.requireNonNull;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.tree.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** For one statement: which stored column a name comes down to, and how often each relation is evaluated. */
public final class Lineage {
    private final Bindings bindings;
    private final List<Relation> relations;
    private final Map<Column, Relation.Scan> scans = new HashMap<>();
    private final IdentityHashMap<Relation, List<Relation>> parents = new IdentityHashMap<>();
    private final IdentityHashMap<Relation, Double> evaluations = new IdentityHashMap<>();
    private final Set<Column> used = new HashSet<>();

    public Lineage(BoundStatement statement) {
        this.bindings = statement.bindings();
        Set<Relation> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        this.relations = statement.results().stream()
                .flatMap(result -> result.descendants().stream())
                .filter(seen::add)
                .toList();
        for (Relation relation : relations) {
            relation.inputs()
                    .forEach(input -> parents.computeIfAbsent(input, key -> new ArrayList<>())
                            .add(relation));
            if (relation instanceof Relation.Scan scan) {
                scan.columns().known().forEach(column -> scans.put(column, scan));
            }
        }
        relations.stream().flatMap(this::namedBy).forEach(column -> {
            used.add(column);
            stored(column).ifPresent(used::add);
        });
        statement.results().stream()
                .flatMap(result -> result.columns().known().stream())
                .forEach(column -> stored(column).ifPresent(used::add));
    }

    /** Everything that the statement evaluates, each once. */
    public List<Relation> relations() {
        return relations;
    }

    /** Hive inlines a common table wherever it is named, so its relations can run several times, or never. */
    public double evaluations(Relation relation) {
        Double known = evaluations.get(relation);
        if (known == null) {
            List<Relation> readers = parents.get(relation);
            known = readers == null
                    ? (relations.stream().anyMatch(root -> root == relation) ? 1 : 0)
                    : readers.stream().mapToDouble(this::evaluations).sum();
            evaluations.put(relation, known);
        }
        return known;
    }

    /** Whether the statement names a column, or yields it. */
    public boolean isUsed(Column column) {
        return used.contains(column);
    }

    /** The table's column whose values this one has, unchanged. */
    public Optional<Column> stored(Column column) {
        Origin origin = column.origin();
        if (origin instanceof Origin.Passed passed && passed.from().size() == 1) {
            return stored(passed.from().get(0));
        }
        if (origin instanceof Origin.Computed computed) {
            return stored(computed.expression());
        }
        return Optional.of(column).filter(scans::containsKey);
    }

    public Optional<Column> stored(Expression expression) {
        return bindings.column(expression).flatMap(this::stored);
    }

    public Relation.Scan scanOf(Column stored) {
        return requireNonNull(scans.get(stored));
    }

    /** The stored columns that an expression reads. Empty if it reads anything else too. */
    public List<Column> storedIn(Expression expression) {
        List<Optional<Column>> columns = bindings.referencesIn(expression)
                .map(reference -> stored(reference.column()))
                .distinct()
                .toList();
        return columns.contains(Optional.<Column>empty())
                ? List.of()
                : columns.stream().flatMap(Optional::stream).toList();
    }

    public static boolean isPartitionKey(Column column) {
        return column.origin() instanceof Origin.Stored stored && stored.partitionKey();
    }

    /** The columns that a block's expressions can name in a part of its FROM clause. */
    public static List<Column> columnsOf(Relation from) {
        if (from instanceof Relation.Scan scan) {
            return scan.columns().known();
        } else if (from instanceof Relation.Nested nested) {
            return nested.columns().known();
        }
        Stream<Column> own =
                from instanceof Relation.Lateral lateral ? lateral.generated().known().stream() : Stream.empty();
        return Stream.concat(fromItems(from).stream().flatMap(input -> columnsOf(input).stream()), own)
                .toList();
    }

    /** A FROM clause and its parts, down to its tables and subqueries but not into them. */
    public static Stream<Relation> partsOf(Relation from) {
        return Stream.concat(fromItems(from).stream().flatMap(Lineage::partsOf), Stream.of(from));
    }

    private static List<Relation> fromItems(Relation from) {
        if (from instanceof Relation.Join join) {
            return List.of(join.left(), join.right());
        }
        return from instanceof Relation.Lateral lateral ? List.of(lateral.input()) : List.of();
    }

    private Stream<Column> namedBy(Relation relation) {
        Stream<Column> keys = relation instanceof Relation.Join join
                ? bindings.joinKeys(join.syntax()).stream().flatMap(key -> Stream.of(key.left(), key.right()))
                : Stream.empty();
        return Stream.concat(
                keys,
                relation.expressions().stream().flatMap(bindings::referencesIn).map(Reference::column));
    }
}
