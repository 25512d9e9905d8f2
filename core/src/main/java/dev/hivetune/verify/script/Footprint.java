package dev.hivetune.verify.script;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Effects;
import dev.hivetune.syntax.Source;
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
     * @param functions the statements that make or drop one, or add a jar
     */
    record Mark(
            Settings settings, String database, int results, Map<TableName, String> tables, List<String> functions) {}

    private final Catalog session;
    private final Map<TableName, String> tables = new HashMap<>();
    private final List<String> functions = new ArrayList<>();
    private int results;

    Footprint(Catalog start) {
        this.session = start.withTables(name -> Table.UNKNOWN);
    }

    Mark mark() {
        return new Mark(
                session.settings().withoutSavedValues(),
                session.database(),
                results,
                Map.copyOf(tables),
                List.copyOf(functions));
    }

    void follow(Source source, Statement statement) {
        String text = source.text(statement.span());
        Effects effects = Effects.of(source, statement, session);
        for (Effects.Write write : effects.writes()) {
            switch (write.change()) {
                case CREATE, CREATE_TEMPORARY -> tables.put(write.table(), isCompared(statement) ? COMPARED : text);
                case INSERT, TRUNCATE -> tables.putIfAbsent(write.table(), COMPARED);
                case DROP -> tables.remove(write.table());
                // The search itself refuses a part in which it cannot follow one of these.
                case LOAD, REPAIR, RENAME, ALTER, ALTER_COLUMNS -> {}
            }
        }
        if (statement instanceof Statement.QueryStatement) {
            results++;
        } else if (effects.touches(Effects.Area.FUNCTIONS) && !effects.isUnknown()) {
            functions.add(text);
        } else if (effects.writes().isEmpty()) {
            session.apply(statement);
        }
    }

    /** A view is compared on its tables as it finds them, which after a write are not free. */
    private boolean isCompared(Statement creation) {
        return creation instanceof Statement.CreateTable create ? create.query().isPresent() : tables.isEmpty();
    }
}
