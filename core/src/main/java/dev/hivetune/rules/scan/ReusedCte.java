package dev.hivetune.rules.scan;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.shape.CommonTables;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Query;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A CTE at the top of a statement that shuffles its rows, and that the statement names in several places. */
record ReusedCte(ScriptStatement statement, Query.Cte table, Relation.Block query, List<Relation.Nested> readers) {
    static List<ReusedCte> in(ScriptStatement statement) {
        CommonTables tables = CommonTables.of(statement.bound());
        Map<Span, List<Relation.Nested>> readers = new LinkedHashMap<>();
        for (Relation relation : statement.bound().relations()) {
            if (relation instanceof Relation.Nested nested) {
                tables.readBy(nested)
                        .ifPresent(table -> readers.computeIfAbsent(table.span(), first -> new ArrayList<>())
                                .add(nested));
            }
        }
        return readers.values().stream()
                .filter(own -> own.size() > 1)
                .map(own -> new ReusedCte(
                        statement,
                        tables.readBy(own.get(0)).orElseThrow(),
                        (Relation.Block) own.get(0).query(),
                        own))
                .filter(ReusedCte::shuffles)
                .sorted(Comparator.comparingInt(
                                (ReusedCte site) -> site.table().span().start())
                        .reversed())
                .toList();
    }

    private boolean shuffles() {
        return Blocks.in(query)
                .anyMatch(block -> Blocks.hasJoin(block)
                        || Blocks.hasWindow(block)
                        || !Blocks.distinctBy(block).isEmpty());
    }

    /** The other CTEs that it reads, directly or not. */
    List<Query.Cte> needed() {
        return holding(query.descendants())
                .filter(other -> !other.span().equals(table.span()))
                .toList();
    }

    /** Itself, and the CTEs that only it reads. */
    List<Query.Cte> unread() {
        Set<Relation> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Relation> pending = new ArrayDeque<>(statement.bound().results());
        while (!pending.isEmpty()) {
            Relation next = pending.pop();
            if (next != query && seen.add(next)) {
                pending.addAll(next.inputs());
            }
        }
        Set<Span> stillRead = holding(seen).map(Query.Cte::span).collect(toSet());
        return holding(query.descendants())
                .filter(other -> !stillRead.contains(other.span()))
                .toList();
    }

    /** Nothing binds such a CTE, so what it names is unknown. */
    boolean isBesideUnusedOne() {
        return holding(statement.bound().relations()).count()
                < CommonTables.of(statement.bound()).all().size();
    }

    private Stream<Query.Cte> holding(Collection<Relation> relations) {
        Set<Span> own =
                statement.blocks().stream().map(block -> block.syntax().span()).collect(toSet());
        List<Span> places = Blocks.in(List.copyOf(relations))
                .map(block -> block.syntax().span())
                .filter(own::contains)
                .toList();
        return CommonTables.of(statement.bound()).all().stream()
                .filter(other -> places.stream().anyMatch(other.span()::contains));
    }

    Stream<Expression> conditionsOutside() {
        return Conditions.outside(query, statement.blocks());
    }

    /** The readers without a filter that Hive could apply before the CTE's shuffles. */
    long wholeReaders() {
        Lineage lineage = new Lineage(statement.bindings());
        Set<Column> filtered = conditionsOutside()
                .map(condition -> statement
                        .bindings()
                        .referencesIn(condition)
                        .map(Reference::column)
                        .distinct()
                        .toList())
                .filter(columns -> columns.size() == 1)
                .flatMap(columns -> lineage.originals(columns.get(0)).stream())
                .collect(toSet());
        return readers.stream()
                .filter(reader -> reader.columns().known().stream()
                        .filter(filtered::contains)
                        .allMatch(column -> isComputedByShuffle(column, lineage)
                                || statement.estimator().usage().isBehindWindow(column)))
                .count();
    }

    private boolean isComputedByShuffle(Column column, Lineage lineage) {
        return lineage.ingredients(List.of(column)).stream()
                .flatMap(part -> part.origin() instanceof Origin.Computed computed
                        ? computed.expression().descendants()
                        : Stream.empty())
                .anyMatch(part -> part instanceof Expression.Call call
                        && statement.functions().kindOf(call) == Functions.Kind.AGGREGATE);
    }
}
