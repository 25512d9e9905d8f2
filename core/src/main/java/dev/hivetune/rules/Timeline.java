package dev.hivetune.rules;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Statement;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Remembers what a script's statements replace, so that each can be shown the tables as they were before it. */
final class Timeline {
    private final Catalog session;
    private final Statistics statistics;
    private final Map<TableName, NavigableMap<Integer, Table>> replaced = new HashMap<>();
    private final Map<TableName, Integer> shadowedAt = new HashMap<>();

    Timeline(Catalog session, Statistics statistics) {
        this.session = session;
        this.statistics = statistics;
    }

    /** To be called before the session follows the statement. */
    void record(int index, Statement statement, Set<TableName> writes) {
        for (TableName name : writes) {
            replaced.computeIfAbsent(name, key -> new TreeMap<>()).put(index, session.find(name));
            if (makesAnotherTable(statement)) {
                shadowedAt.putIfAbsent(name, index);
            }
        }
    }

    Catalog catalogBefore(int index) {
        return new Catalog(session.settings(), session.database(), session.functions(), name -> {
            Map.Entry<Integer, Table> next =
                    replaced.getOrDefault(name, Collections.emptyNavigableMap()).ceilingEntry(index);
            return next != null ? next.getValue() : session.find(name);
        });
    }

    Statistics statisticsBefore(int index) {
        return statistics.without(name -> shadowedAt.getOrDefault(name, index) < index);
    }

    /** A lasting table that a job fills anew is much like last time's. One that only takes over its name is not. */
    private static boolean makesAnotherTable(Statement statement) {
        return (statement instanceof Statement.CreateTable create && create.temporary())
                || (statement instanceof Statement.AlterTable alter
                        && alter.alteration() instanceof Alteration.RenameTable);
    }
}
