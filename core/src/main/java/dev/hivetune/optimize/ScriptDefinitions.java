package dev.hivetune.optimize;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Binder;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.QualifiedName;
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
                    && table.open() == other.table.open()
                    && viewText.equals(other.viewText);
        }
    }

    private final Map<TableName, Definition> tables = new HashMap<>();
    private final Set<TableName> changing = new HashSet<>();
    private final Set<TableName> temporary = new HashSet<>();
    private boolean isComplete = true;

    private ScriptDefinitions(Script script, Catalog session, Predicate<Statement> isSkipped) {
        for (Statement statement : script.statements()) {
            if (isSkipped.test(statement)) {
                isComplete = false;
                note(script, statement, session, name -> Table.UNKNOWN);
            } else if (bearsOnSchema(statement)) {
                Binder.skim(script.source(), statement, session);
                note(script, statement, session, session::find);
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

    private void note(Script script, Statement statement, Catalog session, Function<TableName, Table> shapes) {
        if (statement instanceof Statement.CreateTable create && create.temporary()) {
            temporary.add(session.resolve(create.name(), session.database()));
        } else if (statement instanceof Statement.AlterTable alter) {
            alter(alter, session);
        } else {
            created(statement)
                    .map(name -> session.resolve(name, session.database()))
                    .ifPresent(name -> {
                        Table table = temporary.contains(name) ? Table.UNKNOWN : shapes.apply(name);
                        define(name, new Definition(table, viewText(script, statement)));
                    });
        }
    }

    private void define(TableName name, Definition definition) {
        Definition earlier = tables.put(name, definition);
        if (earlier != null && !earlier.agreesWith(definition)) {
            changing.add(name);
        }
    }

    private void alter(Statement.AlterTable alter, Catalog session) {
        TableName before = session.resolve(alter.table(), session.database());
        TableName after = alter.alteration() instanceof Alteration.RenameTable rename
                ? session.resolve(rename.to(), session.database())
                : before;
        Definition earlier = tables.remove(before);
        if (earlier != null) {
            tables.put(after, new Definition(session.find(after), earlier.viewText()));
        } else if (!temporary.contains(before)) {
            changing.add(before);
            changing.add(after);
        }
    }

    private static Optional<QualifiedName> created(Statement statement) {
        if (statement instanceof Statement.CreateTable create) {
            return Optional.of(create.name());
        }
        return statement instanceof Statement.CreateView create ? Optional.of(create.name()) : Optional.empty();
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

    private static boolean bearsOnSchema(Statement statement) {
        return created(statement).isPresent()
                || statement instanceof Statement.Use
                || statement instanceof Statement.SetVariable
                || statement instanceof Statement.DropTable
                || (statement instanceof Statement.AlterTable alter
                        && alter.partition().isEmpty()
                        && reshapes(alter.alteration()));
    }

    private static boolean reshapes(Alteration alteration) {
        return alteration instanceof Alteration.RenameTable || alteration.mayChangeColumns();
    }
}
