package dev.hivetune.optimize;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.SchemaChange;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Binder;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** The tables that one script's DDL leaves behind. */
final class ScriptDefinitions {
    /** A view's tree holds its positions, so two views are compared by their text. */
    record Definition(Table table, Optional<String> viewText) {
        boolean agreesWith(Definition other) {
            return table.columns().equals(other.table.columns())
                    && table.partitionColumns().equals(other.table.partitionColumns())
                    && table.keys().relied().equals(other.table.keys().relied())
                    && table.open() == other.table.open()
                    && viewText.equals(other.viewText);
        }
    }

    private final Map<TableName, Definition> tables = new HashMap<>();
    private final Set<TableName> changing = new HashSet<>();
    private boolean isComplete = true;

    private ScriptDefinitions(Script script, Catalog session, Predicate<Statement> isSkipped) {
        for (Statement statement : session.settings().target().read(script).statements()) {
            if (isSkipped.test(statement)) {
                isComplete = false;
                session.apply(statement).ifPresent(change -> note(change, Optional.empty(), created -> Table.UNKNOWN));
            } else if (!keepsShape(statement)) {
                Binder.skim(script.source(), statement, session)
                        .ifPresent(
                                change -> note(change, viewText(script, statement), SchemaChange.Created::definition));
            }
        }
    }

    static ScriptDefinitions all(Script script, Catalog session) {
        return new ScriptDefinitions(script, session, statement -> false);
    }

    /** A table that takes its columns from others counts as having no DDL. */
    static ScriptDefinitions spelt(Script script, Catalog session) {
        return new ScriptDefinitions(script, session, ScriptDefinitions::isDerived);
    }

    Map<TableName, Definition> tables() {
        return tables;
    }

    /** Those that the script defines in two ways, or alters without having defined them. */
    Set<TableName> changing() {
        return changing;
    }

    /** Whether knowing the other scripts' tables would add nothing. */
    boolean isComplete() {
        return isComplete;
    }

    /** A dropped table keeps its definition, since a job often drops what the next run makes again. */
    private void note(SchemaChange change, Optional<String> viewText, Function<SchemaChange.Created, Table> shapes) {
        if (change instanceof SchemaChange.Created created) {
            define(created.table(), new Definition(shapes.apply(created), viewText));
        } else if (change instanceof SchemaChange.Altered altered) {
            alter(altered);
        }
    }

    private void define(TableName name, Definition definition) {
        Definition earlier = tables.put(name, definition);
        if (earlier != null && !earlier.agreesWith(definition)) {
            changing.add(name);
        }
    }

    private void alter(SchemaChange.Altered altered) {
        Definition earlier = tables.remove(altered.before());
        if (earlier != null) {
            tables.put(altered.after(), new Definition(altered.definition(), earlier.viewText()));
        } else {
            changing.add(altered.before());
            changing.add(altered.after());
        }
    }

    private static Optional<String> viewText(Script script, Statement statement) {
        return statement instanceof Statement.CreateView view
                ? Optional.of(script.source().text(view.query().span()).replace("\r\n", "\n"))
                : Optional.empty();
    }

    private static boolean isDerived(Statement statement) {
        return statement instanceof Statement.CreateTable create
                && (create.query().isPresent() || create.like().isPresent());
    }

    /** Adding a partition to another script's table is no reason to distrust that script's DDL. */
    private static boolean keepsShape(Statement statement) {
        return statement instanceof Statement.AlterTable alter
                && (alter.partition().isPresent()
                        || !(alter.alteration() instanceof Alteration.RenameTable
                                || alter.alteration() instanceof Alteration.DropConstraint
                                || alter.alteration().mayChangeColumns()));
    }
}
