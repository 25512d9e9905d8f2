package dev.hivetune.optimize;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Binder;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * The tables that scripts define when nobody knows in which order they run. A table counts only if all its definitions
 * agree and no other script alters it.
 */
final class DeclaredTables {
    /** The {@code index}th script of a file. */
    record ScriptKey(String file, int index) {}

    /** Shows one script at a time, so that they need not all be in memory. */
    interface Scripts {
        void forEach(BiConsumer<ScriptKey, Script> reader);
    }

    /** A view's tree holds its positions, so two views are compared by their text. */
    private record Definition(ScriptKey script, Table table, Optional<String> viewText) {
        boolean agreesWith(Definition other) {
            return table.columns().equals(other.table.columns())
                    && table.partitionColumns().equals(other.table.partitionColumns())
                    && table.open() == other.table.open()
                    && viewText.equals(other.viewText);
        }
    }

    private final Map<TableName, Definition> first = new HashMap<>();
    private final Set<TableName> repeated = new HashSet<>();
    private final Set<TableName> conflicting = new HashSet<>();
    private final Set<TableName> changing = new HashSet<>();

    private DeclaredTables() {}

    /** {@code session} starts a session that also sees the given tables. */
    static DeclaredTables in(Scripts scripts, Function<Function<TableName, Table>, Catalog> session) {
        // CREATE TABLE AS and LIKE take their columns from tables that any other script may define.
        DeclaredTables spelt = new DeclaredTables();
        scripts.forEach((key, script) -> spelt.follow(key, script, session.apply(name -> Table.UNKNOWN), false));
        DeclaredTables all = new DeclaredTables();
        scripts.forEach((key, script) -> all.follow(key, script, session.apply(spelt.seenBy(key)), true));
        return all;
    }

    /** A script's own DDL holds only from where it stands: before that, the table may have been another. */
    Function<TableName, Table> seenBy(ScriptKey reader) {
        return name -> {
            Definition definition = first.get(name);
            boolean isKnown = definition != null
                    && !conflicting.contains(name)
                    && !changing.contains(name)
                    && (repeated.contains(name) || !definition.script().equals(reader));
            return isKnown ? requireNonNull(definition).table() : Table.UNKNOWN;
        };
    }

    /** The tables that two scripts define differently. */
    Set<TableName> conflicting() {
        return Set.copyOf(conflicting);
    }

    private void follow(ScriptKey key, Script script, Catalog session, boolean withDerived) {
        Map<TableName, Definition> own = new HashMap<>();
        Set<TableName> temporary = new HashSet<>();
        for (Statement statement : script.statements()) {
            if (!bearsOnSchema(statement)) {
                continue;
            }
            boolean isSkipped = !withDerived && isDerived(statement);
            if (!isSkipped) {
                Binder.follow(script.source(), statement, session);
            }
            if (statement instanceof Statement.CreateTable create && create.temporary()) {
                temporary.add(session.resolve(create.name(), session.database()));
            } else if (statement instanceof Statement.AlterTable alter) {
                alter(alter, session, own, temporary);
            } else {
                created(statement)
                        .map(name -> session.resolve(name, session.database()))
                        .ifPresent(name -> {
                            Table table = isSkipped || temporary.contains(name) ? Table.UNKNOWN : session.find(name);
                            Definition definition = new Definition(key, table, viewText(script, statement));
                            Definition earlier = own.put(name, definition);
                            if (earlier != null && !earlier.agreesWith(definition)) {
                                changing.add(name);
                            }
                        });
            }
        }
        own.forEach(this::add);
    }

    private void alter(
            Statement.AlterTable alter, Catalog session, Map<TableName, Definition> own, Set<TableName> temporary) {
        TableName before = session.resolve(alter.table(), session.database());
        TableName after = alter.alteration() instanceof Alteration.RenameTable rename
                ? session.resolve(rename.to(), session.database())
                : before;
        Definition earlier = own.remove(before);
        if (earlier != null) {
            own.put(after, new Definition(earlier.script(), session.find(after), earlier.viewText()));
        } else if (!temporary.contains(before)) {
            changing.add(before);
            changing.add(after);
        }
    }

    /** {@code ${table}} is another table in each script. */
    private void add(TableName name, Definition definition) {
        if (Placeholders.occurIn(name.name())) {
            return;
        }
        Definition earlier = first.putIfAbsent(name, definition);
        if (earlier != null) {
            (earlier.agreesWith(definition) ? repeated : conflicting).add(name);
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
        return alteration instanceof Alteration.RenameTable
                || alteration instanceof Alteration.AddColumns
                || alteration instanceof Alteration.ChangeColumn
                || alteration instanceof Alteration.RetypePartitionColumn
                || alteration instanceof Alteration.SetSerde;
    }
}
