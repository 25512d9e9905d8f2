package dev.hivetune.lineage;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.WrittenRelations;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one statement writes from what, and which columns it names. */
final class StatementLineage {
    private final ScriptStatement statement;
    private final TemporaryTables temporary;
    private final StatementSources sources;
    private final ColumnTracer tracer;

    StatementLineage(ScriptStatement statement, TemporaryTables temporary) {
        this.statement = statement;
        this.temporary = temporary;
        this.sources = new StatementSources(statement, temporary);
        this.tracer = new ColumnTracer(statement.bound(), sources, temporary);
    }

    /** Of the query with that index. */
    List<TableWrite.Input> inputs(int query) {
        return sources.of(statement.bound().results().get(query));
    }

    /** Of CREATE TABLE AS or CREATE VIEW, whose columns have the query's names unless others are listed. */
    TableWrite created(QualifiedName table, TableWrite.Kind kind, List<Name> listed) {
        Relation.Result query = statement.bound().results().get(0);
        Position place = place(statement.syntax().span());
        return new TableWrite(
                statement.resolve(table),
                kind,
                place,
                inputs(0),
                listed.isEmpty()
                        ? underOwnNames(query, column -> placeOf(column, query, place), place)
                        : byPosition(query, Name.keys(listed), place));
    }

    /** The views that it reads, as their definitions stand for it. */
    Stream<TableWrite> viewsInUse(Predicate<TableName> isWanted) {
        Position place = place(statement.syntax().span());
        return sources.permanentViews().entrySet().stream()
                .filter(view -> isWanted.test(view.getKey()))
                .map(view -> viewInUse(view.getKey(), view.getValue(), place));
    }

    private TableWrite viewInUse(TableName name, Relation.Nested view, Position place) {
        List<TableWrite.Filled> columns = underOwnNames(view.query(), column -> place, place);
        List<Column> shown = view.columns().known();
        return new TableWrite(
                name,
                TableWrite.Kind.VIEW_IN_USE,
                place,
                sources.of(view.query()),
                view.query().columns().isOpen()
                        ? columns
                        : IntStream.range(0, shown.size())
                                .mapToObj(i -> new TableWrite.Filled(
                                        shown.get(i).name(),
                                        place,
                                        columns.get(i).inputs()))
                                .toList());
    }

    TableWrite inserted(int branch, Destination.IntoTable into) {
        Relation.Result query = statement.bound().results().get(branch);
        Position place = place(into.span());
        Table table = statement.find(into.table());
        List<String> dynamic = into.dynamicPartitionKeys();
        List<String> names = into.columns().isEmpty()
                ? table.columnsFilledBy(into).stream().map(Table.Attribute::name).toList()
                : Stream.concat(Name.keys(into.columns()).stream(), dynamic.stream())
                        .distinct()
                        .toList();
        return new TableWrite(
                statement.resolve(into.table()),
                TableWrite.Kind.ROWS,
                place,
                inputs(branch),
                fits(query, names) ? byPosition(query, names, place) : byAssumedNames(query, names, dynamic, place));
    }

    private boolean fits(Relation.Result query, List<String> names) {
        return hasPositions(query) && query.columns().known().size() == names.size();
    }

    private boolean hasPositions(Relation.Result query) {
        return !query.columns().isOpen()
                && query.columns().known().stream().map(tracer::nameOf).noneMatch(LineageNode.ANY_COLUMN::equals);
    }

    private List<TableWrite.Filled> underOwnNames(
            Relation.Result query, Function<Column, Position> places, Position ofStars) {
        List<TableWrite.Filled> filled = new ArrayList<>();
        for (Column column : query.columns().known()) {
            filled.add(
                    new TableWrite.Filled(tracer.nameOf(column), places.apply(column), tracer.inputsOf(column, query)));
        }
        if (query.columns().isOpen()) {
            filled.add(new TableWrite.Filled(LineageNode.ANY_COLUMN, ofStars, tracer.inputsOfOthers(query)));
        }
        return filled;
    }

    private List<TableWrite.Filled> byPosition(Relation.Result query, List<String> names, Position place) {
        if (!fits(query, names)) {
            return byAssumedNames(query, names, List.of(), place);
        }
        List<TableWrite.Filled> own = underOwnNames(query, column -> placeOf(column, query, place), place);
        return IntStream.range(0, own.size())
                .mapToObj(i -> storedAs(own.get(i), names.get(i), true))
                .toList();
    }

    /**
     * Where the positions cannot be paired, a value is taken to fill the column of its own name. Only dynamic partition keys are sure:
     * they come last.
     */
    private List<TableWrite.Filled> byAssumedNames(
            Relation.Result query, List<String> names, List<String> dynamic, Position place) {
        List<TableWrite.Filled> own = underOwnNames(query, column -> placeOf(column, query, place), place);
        int firstKey = hasPositions(query) ? Math.max(0, own.size() - dynamic.size()) : own.size();
        List<TableWrite.Filled> filled = new ArrayList<>();
        for (int i = 0; i < own.size(); i++) {
            String name = own.get(i).name();
            boolean mayExist = names.isEmpty() || names.contains(name);
            filled.add(
                    i >= firstKey
                            ? storedAs(own.get(i), dynamic.get(i - firstKey), true)
                            : storedAs(own.get(i), mayExist ? name : LineageNode.ANY_COLUMN, false));
        }
        return filled;
    }

    private static TableWrite.Filled storedAs(TableWrite.Filled value, String name, boolean isCertain) {
        Set<ColumnInput> inputs = new LinkedHashSet<>();
        value.inputs().forEach(input -> inputs.add((isCertain ? input : input.assumed()).after(Derivation.COPY)));
        return new TableWrite.Filled(name, value.place(), inputs);
    }

    private Position placeOf(Column column, Relation.Result query, Position otherwise) {
        return query instanceof Relation.Block && column.origin() instanceof Origin.Computed computed
                ? place(computed.expression().span())
                : otherwise;
    }

    /** The first use of each column. */
    Collection<ColumnUse> uses() {
        Map<LineageNode, ColumnUse> found = new LinkedHashMap<>();
        Position start = place(statement.syntax().span());
        BiConsumer<Span, Stream<ColumnInput>> note =
                (name, inputs) -> inputs.filter(input -> input.derivation() == Derivation.STAR)
                        .forEach(input -> found.merge(
                                input.column(),
                                new ColumnUse(input.column(), start, place(name), input.isCertain()),
                                StatementLineage::clearer));
        for (Relation relation : WrittenRelations.below(statement.bound().results())) {
            for (Expression part : Expression.withDescendants(relation.expressions())) {
                statement
                        .bindings()
                        .reference(part)
                        .ifPresent(reference ->
                                note.accept(part.span(), tracer.inputsOf(reference.column(), relation).stream()));
            }
            if (relation instanceof Relation.Join join) {
                FromClause.equated(join, statement.bindings())
                        .forEach(key ->
                                note.accept(join.syntax().using().get(0).span(), tracer.inputsOf(key, join).stream()));
            }
        }
        if (statement.syntax() instanceof Statement.Insert insert) {
            for (Statement.Insert.Branch branch : insert.branches()) {
                if (branch.destination() instanceof Destination.IntoTable into
                        && !temporary.has(statement.resolve(into.table()))) {
                    into.columns()
                            .forEach(name -> note.accept(
                                    name.span(),
                                    Stream.of(ColumnInput.of(statement.resolve(into.table()), name.key()))));
                }
            }
        }
        return found.values();
    }

    private static ColumnUse clearer(ColumnUse one, ColumnUse other) {
        if (one.isCertain() != other.isCertain()) {
            return one.isCertain() ? one : other;
        }
        return TableWrite.IN_FILE_ORDER.compare(one.place(), other.place()) <= 0 ? one : other;
    }

    List<JoinedName> joinedNames() {
        List<JoinedName> found = new ArrayList<>();
        Position start = place(statement.syntax().span());
        for (Relation.Block block : statement.blocks()) {
            List<Relation.Join> joins = FromClause.joins(block);
            if (!joins.isEmpty()) {
                Set<TableName> tables = FromClause.parts(block).stream()
                        .flatMap(part -> part instanceof Relation.Scan scan ? Stream.of(scan.name()) : Stream.empty())
                        .filter(table -> !temporary.has(table))
                        .collect(toSet());
                Set<String> seen = new HashSet<>();
                Stream.concat(Stream.of(block), joins.stream())
                        .flatMap(relation -> Expression.withDescendants(relation.expressions()).stream())
                        .forEach(part -> {
                            if (part instanceof Expression.Identifier name
                                    && isInput(name)
                                    && seen.add(name.name().key())) {
                                found.add(new JoinedName(name.name().key(), tables, start, place(name.span())));
                            }
                        });
            }
        }
        return found;
    }

    private boolean isInput(Expression name) {
        return statement
                .bindings()
                .reference(name)
                .filter(found -> found.reach() != Reference.Reach.RESULT)
                .isPresent();
    }

    private Position place(Span span) {
        return statement.source().position(span.start());
    }
}
