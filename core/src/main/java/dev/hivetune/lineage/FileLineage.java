package dev.hivetune.lineage;

import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gathers the lineage of one file's scripts, and keeps none of their trees. A text that two sessions run counts once. */
final class FileLineage {
    /** These statements move rows, but the parser leaves them unread. */
    private static final Pattern MOVES_ROWS = Pattern.compile("(?i)(?:merge|update|delete|import|export|from)\\b");

    private final Set<TableWrite> writes = new LinkedHashSet<>();
    private final Set<TableName> viewsInUse = new HashSet<>();
    private final Set<TableName> declared = new HashSet<>();
    private final Set<TableName> read = new HashSet<>();
    private final Set<ColumnUse> uses = new LinkedHashSet<>();
    private final Set<JoinedName> joinedNames = new LinkedHashSet<>();
    private final Set<Position> unfollowedStatements = new LinkedHashSet<>();
    private final Set<Position> unknownNames = new LinkedHashSet<>();
    private TemporaryTables temporary = new TemporaryTables();

    /** The parts of a script must come in their order. */
    void add(BoundScript part) {
        if (part.isFirstPart()) {
            temporary = new TemporaryTables();
        }
        for (ScriptStatement statement : part.statements()) {
            if (statement.bound().results().isEmpty()) {
                addDefinition(statement);
            } else {
                addQuery(statement);
            }
        }
    }

    private void addQuery(ScriptStatement statement) {
        StatementLineage lineage = new StatementLineage(statement, temporary);
        uses.addAll(lineage.names().uses());
        joinedNames.addAll(lineage.names().joinedNames());
        lineage.viewsInUse(viewsInUse::add).forEach(writes::add);
        statement
                .bindings()
                .problems()
                .forEach(problem -> unknownNames.add(
                        statement.source().position(problem.span().start())));
        if (statement.syntax() instanceof Statement.Insert insert) {
            addInsert(insert, lineage);
        } else if (statement.syntax() instanceof Statement.CreateTable create) {
            addCreated(lineage.created(create.name(), TableWrite.Kind.ROWS, List.of()), create.temporary());
        } else if (statement.syntax() instanceof Statement.CreateView create) {
            addCreated(lineage.created(create.name(), TableWrite.Kind.VIEW, create.columns()), create.temporary());
        } else {
            lineage.inputs(0).forEach(input -> read.add(input.table()));
        }
    }

    /** Every branch reads the tables as they were before the statement. */
    private void addInsert(Statement.Insert insert, StatementLineage lineage) {
        List<TableWrite> branches = new ArrayList<>();
        List<TableName> emptied = new ArrayList<>();
        for (int i = 0; i < insert.branches().size(); i++) {
            if (insert.branches().get(i).destination() instanceof Destination.IntoTable into) {
                TableWrite write = lineage.inserted(i, into);
                branches.add(write);
                if (into.overwrite() && into.partition().isEmpty()) {
                    emptied.add(write.table());
                }
            } else {
                lineage.inputs(i).forEach(input -> read.add(input.table()));
            }
        }
        emptied.stream().filter(temporary::has).forEach(temporary::empty);
        branches.forEach(this::addWrite);
    }

    private void addCreated(TableWrite write, boolean isTemporary) {
        if (isTemporary) {
            temporary.empty(write.table());
            addWrite(write);
        } else {
            writes.add(write);
        }
    }

    private void addWrite(TableWrite write) {
        if (temporary.has(write.table())) {
            temporary.add(write);
            write.inputs().forEach(input -> read.add(input.table()));
        } else {
            writes.add(write);
        }
    }

    private void addDefinition(ScriptStatement statement) {
        Statement syntax = statement.syntax();
        Position place = statement.source().position(syntax.span().start());
        if (syntax instanceof Statement.CreateTable create && create.temporary()) {
            TableName table = statement.resolve(create.name());
            if (!(create.ifNotExists() && temporary.has(table))) {
                temporary.empty(table);
            }
        } else if (syntax instanceof Statement.CreateTable create) {
            declared.add(statement.resolve(create.name()));
        } else if (syntax instanceof Statement.DropTable drop) {
            temporary.drop(statement.resolve(drop.name()));
        } else if (syntax instanceof Statement.Truncate truncate
                && truncate.partition().isEmpty()
                && temporary.has(statement.resolve(truncate.table()))) {
            temporary.empty(statement.resolve(truncate.table()));
        } else if (syntax instanceof Statement.Load load) {
            addWrite(
                    new TableWrite(statement.resolve(load.table()), TableWrite.Kind.ROWS, place, List.of(), List.of()));
        } else if (syntax instanceof Statement.AlterTable alter) {
            addAlteration(statement, alter, place);
        } else if (syntax instanceof Statement.Opaque opaque
                && opaque.gap().isEmpty()
                && MOVES_ROWS.matcher(statement.source().text(opaque.span())).lookingAt()) {
            unfollowedStatements.add(place);
        }
    }

    private void addAlteration(ScriptStatement statement, Statement.AlterTable alter, Position place) {
        TableName table = statement.resolve(alter.table());
        if (alter.alteration() instanceof Alteration.RenameTable rename && temporary.has(table)) {
            temporary.rename(table, statement.resolve(rename.to()));
        } else if (alter.alteration() instanceof Alteration.RenameTable rename) {
            addMove(statement, table, statement.resolve(rename.to()), place);
        } else if (alter.alteration() instanceof Alteration.ExchangePartition exchange) {
            addMove(statement, statement.resolve(exchange.from()), table, place);
        } else if (alter.alteration() instanceof Alteration.ChangeColumn change && !temporary.has(table)) {
            Position name = statement.source().position(change.old().span().start());
            uses.add(new ColumnUse(LineageNode.of(table, change.old().key()), place, name, true));
        }
    }

    private void addMove(ScriptStatement statement, TableName from, TableName to, Position place) {
        Table moved = statement.catalog().find(from);
        Stream<String> names = moved.open() || moved.view().isPresent()
                ? Stream.of(LineageNode.ANY_COLUMN)
                : moved.allColumns().stream().map(Table.Attribute::name);
        addWrite(new TableWrite(
                to,
                TableWrite.Kind.ROWS,
                place,
                List.of(new TableWrite.Input(from, Optional.empty())),
                names.map(name -> new TableWrite.WrittenColumn(name, place, Set.of(ColumnInput.of(from, name))))
                        .toList()));
    }

    Set<TableWrite> writes() {
        return writes;
    }

    /** The tables that it creates without a query. */
    Set<TableName> declared() {
        return declared;
    }

    /** The tables that it reads for something other than a permanent table. */
    Set<TableName> read() {
        return read;
    }

    Set<ColumnUse> uses() {
        return uses;
    }

    Set<JoinedName> joinedNames() {
        return joinedNames;
    }

    Set<Position> unfollowedStatements() {
        return unfollowedStatements;
    }

    Set<Position> unknownNames() {
        return unknownNames;
    }
}
