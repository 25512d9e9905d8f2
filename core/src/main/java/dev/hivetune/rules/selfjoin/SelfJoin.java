package dev.hivetune.rules.selfjoin;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.shape.JoinGraph;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A block's lookups in the same sources, with the same filters and by the same keys. One subquery with windows serves them all. */
record SelfJoin(ScriptStatement statement, JoinGraph graph, List<Lookup> lookups) {
    static List<SelfJoin> of(ScriptStatement statement, JoinGraph graph, List<Lookup> lookups) {
        Map<List<Set<?>>, List<Lookup>> alike = new LinkedHashMap<>();
        for (Lookup lookup : lookups) {
            List<Set<?>> kind = List.of(
                    lookup.read().stream().map(FromClause::alias).collect(toSet()),
                    lookup.filters().stream().map(Expression::span).collect(toSet()),
                    lookup.keys().stream().map(statement.bindings()::canonical).collect(toSet()));
            alike.computeIfAbsent(kind, first -> new ArrayList<>()).add(lookup);
        }
        return alike.values().stream()
                .map(own -> new SelfJoin(statement, graph, own))
                .toList();
    }

    /** Whether each source of a block stands by itself on one side of a join, so that it can be moved or cut out. */
    static boolean hasPlainInput(Relation.Block block) {
        return block.syntax().from().filter(from -> !from.shared()).isPresent()
                && FromClause.parts(block).stream()
                        .allMatch(part -> part instanceof Relation.Join join
                                ? !(join.right() instanceof Relation.Join)
                                        && join.syntax().using().isEmpty()
                                        && join.syntax().span().start()
                                                == join.syntax().left().span().start()
                                : FromClause.alias(part).isPresent());
    }

    /** Whether each of the block's rows has a row of this source. */
    static boolean isInEveryRow(Relation source, JoinGraph graph) {
        return !graph.isPadded(source) && !graph.onlyFilters(source);
    }

    /** The conditions that all of the block's rows meet. */
    static List<Expression> conditionsOfEveryRow(JoinGraph graph) {
        return Stream.concat(
                        graph.joins().stream()
                                .filter(join -> FromClause.isInner(join) && !graph.isPadded(join))
                                .flatMap(join -> Conditions.ofOn(join).stream()),
                        Conditions.ofWhere(graph.block().syntax()).stream())
                .toList();
    }

    /** The LEFT JOIN that has a source as its right side. */
    static Optional<Relation.Join> leftJoinTo(Relation source, JoinGraph graph) {
        return graph.joins().stream()
                .filter(join -> join.right() == source && join.syntax().kind() == FromItem.Join.Kind.LEFT)
                .findFirst();
    }

    Relation.Block block() {
        return graph.block();
    }

    Lookup first() {
        return lookups.get(0);
    }

    List<Relation> read() {
        return first().read();
    }

    List<Relation.Nested> joined() {
        return lookups.stream().flatMap(lookup -> lookup.joined().stream()).toList();
    }

    /** All the sources that the subquery takes the place of. */
    List<Relation> replaced() {
        return Stream.concat(read().stream(), joined().stream()).toList();
    }

    /** Whether the rows that are read twice are those of a grouping, and so fewer than it took to make them. */
    boolean readsGroups() {
        return read().stream().allMatch(SelfJoin::yieldsGroups);
    }

    private static boolean yieldsGroups(Relation relation) {
        if (relation instanceof Relation.Block block) {
            return !Blocks.distinctBy(block).isEmpty()
                    || block.from().filter(SelfJoin::yieldsGroups).isPresent();
        }
        return relation instanceof Relation.Nested nested && yieldsGroups(nested.query());
    }

    boolean keepsNullKeys() {
        return !first().keys().isEmpty() && lookups.stream().noneMatch(Lookup::dropsNullKeys);
    }

    /** Those that the lookups have too, and those of the keys alone, which drop whole partitions and may prune. */
    List<Expression> filters() {
        Bindings bindings = statement.bindings();
        Set<Column> keys = first().keys().stream()
                .flatMap(key -> bindings.column(key).stream())
                .collect(toSet());
        Stream<Expression> ofKeys = Conditions.ofWhere(block().syntax()).stream()
                .filter(condition -> bindings.readsColumn(condition)
                        && bindings.referencesIn(condition)
                                .map(Reference::column)
                                .allMatch(keys::contains)
                        && condition.descendants().noneMatch(Expression.Subquery.class::isInstance)
                        && new Determinism(statement.functions())
                                .whyNondeterministic(condition)
                                .isEmpty());
        return Stream.concat(first().filters().stream(), ofKeys).distinct().toList();
    }

    /** The conditions that the subquery makes needless. */
    List<Expression> dropped() {
        return Stream.concat(filters().stream(), lookups.stream().flatMap(lookup -> lookup.ties().stream()))
                .toList();
    }

    List<Expression> remainingConditions() {
        Set<Span> dropped = dropped().stream().map(Expression::span).collect(toSet());
        return Conditions.ofWhereAndOn(block()).stream()
                .filter(condition -> !dropped.contains(condition.span()))
                .toList();
    }

    /** The columns of a source that the block still needs, each with a name of it unless only a star shows it. */
    Map<Column, Optional<Expression>> neededOf(Relation source) {
        Map<Column, Optional<Expression>> needed = new LinkedHashMap<>();
        if (isUnderStar(source)) {
            FromClause.ownColumns(source).forEach(column -> needed.put(column, Optional.empty()));
        }
        List<Expression> evaluated = new ArrayList<>(block().syntax().resultExpressions());
        evaluated.addAll(block().syntax().groupingKeys());
        evaluated.addAll(remainingConditions());
        for (Expression part : Expression.withDescendants(evaluated)) {
            statement
                    .bindings()
                    .reference(part)
                    .map(Reference::column)
                    .filter(column -> graph.ownerOf(column).orElse(null) == source)
                    .ifPresent(column -> needed.putIfAbsent(column, Optional.of(part)));
        }
        return needed;
    }

    boolean isUnderStar(Relation source) {
        String alias = FromClause.alias(source).orElseThrow().key();
        return block().syntax().items().stream()
                .anyMatch(item -> item.expression() instanceof Expression.Star star
                        && star.table().map(Name::key).orElse(alias).equals(alias));
    }

    /** For a message: the first table or CTE that is read twice. */
    String subject() {
        return Excerpt.firstTableOf(read().get(0));
    }
}
