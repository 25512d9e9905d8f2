package dev.hivetune.lineage;

import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.QualifiedName;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables and columns that one statement writes, and those that their values come from. */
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

    StatementNames names() {
        return new StatementNames(statement, temporary, tracer);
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
        List<TableWrite.WrittenColumn> columns = underOwnNames(view.query(), column -> place, place);
        List<Column> shown = view.columns().known();
        return new TableWrite(
                name,
                TableWrite.Kind.VIEW_IN_USE,
                place,
                sources.of(view.query()),
                view.query().columns().isOpen()
                        ? columns
                        : IntStream.range(0, shown.size())
                                .mapToObj(i -> new TableWrite.WrittenColumn(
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
                ? table.columnsFilledBy(into).stream()
                        .map(Table.Attribute::name)
                        .toList()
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

    private List<TableWrite.WrittenColumn> underOwnNames(
            Relation.Result query, Function<Column, Position> places, Position ofStars) {
        List<TableWrite.WrittenColumn> filled = new ArrayList<>();
        for (Column column : query.columns().known()) {
            filled.add(new TableWrite.WrittenColumn(
                    tracer.nameOf(column), places.apply(column), tracer.inputsOf(column, query)));
        }
        if (query.columns().isOpen()) {
            filled.add(new TableWrite.WrittenColumn(LineageNode.ANY_COLUMN, ofStars, tracer.inputsOfOthers(query)));
        }
        return filled;
    }

    private List<TableWrite.WrittenColumn> byPosition(Relation.Result query, List<String> names, Position place) {
        if (!fits(query, names)) {
            return byAssumedNames(query, names, List.of(), place);
        }
        List<TableWrite.WrittenColumn> own = underOwnNames(query, column -> placeOf(column, query, place), place);
        return IntStream.range(0, own.size())
                .mapToObj(i -> storedAs(own.get(i), names.get(i), true))
                .toList();
    }

    /**
     * Where the positions cannot be paired, a value is taken to fill the column of its own name. Only dynamic partition keys are sure:
     * they come last.
     */
    private List<TableWrite.WrittenColumn> byAssumedNames(
            Relation.Result query, List<String> names, List<String> dynamic, Position place) {
        List<TableWrite.WrittenColumn> own = underOwnNames(query, column -> placeOf(column, query, place), place);
        int firstKey = hasPositions(query) ? Math.max(0, own.size() - dynamic.size()) : own.size();
        List<TableWrite.WrittenColumn> filled = new ArrayList<>();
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

    private static TableWrite.WrittenColumn storedAs(TableWrite.WrittenColumn value, String name, boolean isCertain) {
        Set<ColumnInput> inputs = new LinkedHashSet<>();
        value.inputs().forEach(input -> inputs.add((isCertain ? input : input.assumed()).after(Derivation.COPY)));
        return new TableWrite.WrittenColumn(name, value.place(), inputs);
    }

    private Position placeOf(Column column, Relation.Result query, Position otherwise) {
        return query instanceof Relation.Block && column.origin() instanceof Origin.Computed computed
                ? place(computed.expression().span())
                : otherwise;
    }

    private Position place(Span span) {
        return statement.source().position(span.start());
    }
}
