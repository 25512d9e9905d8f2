package dev.hivetune.verify.script;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What some statements leave behind, but for rows. Where two runs of statements have the same footprint, a search on
 * free tables sees all else that later statements could tell them apart by.
 */
final class Footprint {
    /** Stands for a table or view whose columns and rows the search compares. */
    private static final String COMPARED = "";

    /**
     * @param tables each that is written or made, and not dropped again: {@link #COMPARED}, or else its DDL
     * @param functions the statements that make or drop one
     */
    record Mark(
            Settings settings, String database, int results, Map<TableName, String> tables, List<String> functions) {}

    private final Catalog session;
    private final Map<TableName, String> tables = new HashMap<>();
    private final List<String> functions = new ArrayList<>();
    private int results;

    Footprint(Catalog start) {
        this.session = new Catalog(start.settings(), start.database(), start.functions(), name -> Table.UNKNOWN);
    }

    Mark mark() {
        return new Mark(
                session.settings().withoutSavedValues(),
                session.database(),
                results,
                Map.copyOf(tables),
                List.copyOf(functions));
    }

    void follow(Statement statement, String text) {
        if (statement instanceof Statement.QueryStatement) {
            results++;
        } else if (statement instanceof Statement.Insert insert) {
            for (Statement.Insert.Branch branch : insert.branches()) {
                if (branch.destination() instanceof Destination.IntoTable into) {
                    tables.putIfAbsent(name(into.table()), COMPARED);
                }
            }
        } else if (statement instanceof Statement.CreateTable create) {
            tables.put(name(create.name()), create.query().isPresent() ? COMPARED : text);
        } else if (statement instanceof Statement.CreateView view) {
            // A view is compared on its tables as it finds them, which after a write are not free.
            tables.put(name(view.name()), tables.isEmpty() ? COMPARED : text);
        } else if (statement instanceof Statement.Truncate truncate) {
            tables.putIfAbsent(name(truncate.table()), COMPARED);
        } else if (statement instanceof Statement.DropTable drop) {
            tables.remove(name(drop.name()));
        } else if (statement instanceof Statement.CreateMacro
                || statement instanceof Statement.CreateFunction
                || statement instanceof Statement.DropFunction) {
            functions.add(text);
        } else {
            session.apply(statement, () -> Table.UNKNOWN);
        }
    }

    private TableName name(QualifiedName written) {
        return session.resolve(written, session.database());
    }
}
