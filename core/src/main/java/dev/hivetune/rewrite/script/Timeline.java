package dev.hivetune.rewrite.script;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Statement;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** Remembers what a script's statements do, so that each can be shown the session as it was before it. */
final class Timeline {
    private final Catalog session;
    private final Statistics statistics;
    private final Map<TableName, NavigableMap<Integer, Table>> replaced = new HashMap<>();
    private final Map<TableName, Integer> shadowedAt = new HashMap<>();
    private final Map<TableName, Integer> createdAt = new HashMap<>();
    private final Map<TableName, Integer> filledAt = new HashMap<>();
    private final Map<String, NavigableMap<Integer, Span>> assignments = new HashMap<>();
    private final Map<String, Integer> setFromPlaceholderAt = new HashMap<>();
    private PMap<String, String> writtenValues = HashTreePMap.empty();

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
            if (statement instanceof Statement.CreateTable create && !create.ifNotExists()) {
                createdAt.putIfAbsent(name, index);
            } else if (statement instanceof Statement.Load || statement instanceof Statement.Insert) {
                filledAt.putIfAbsent(name, index);
            }
        }
        if (statement instanceof Statement.SetVariable set && set.value().isPresent()) {
            String key = Settings.withoutNamespace(set.key());
            assignments.computeIfAbsent(key, first -> new TreeMap<>()).put(index, set.span());
            String value = set.value().get();
            boolean isPlain = !Placeholders.occurIn(value);
            writtenValues = Placeholders.occurIn(key)
                    ? HashTreePMap.empty()
                    : isPlain ? writtenValues.plus(key, value) : writtenValues.minus(key);
            if (!isPlain && !Settings.savesOrRestores(set)) {
                setFromPlaceholderAt.putIfAbsent(key, index);
            }
        } else if (maySetAnything(statement)) {
            writtenValues = HashTreePMap.empty();
        }
    }

    /** SOURCE, {@code !run} and a placeholder for a whole statement are among those that are not read. */
    private static boolean maySetAnything(Statement statement) {
        return statement instanceof Statement.Reset
                || statement instanceof Statement.Opaque
                || statement instanceof Statement.Unparsed;
    }

    /** To be called before the session follows the statement. */
    History before(int index) {
        Settings settings = session.settings();
        String database = session.database();
        Functions functions = session.functions();
        Map<String, String> written = writtenValues;
        return new History() {
            @Override
            public Optional<String> writtenValue(String key) {
                return Optional.ofNullable(written.get(key));
            }

            @Override
            public Catalog catalog() {
                return new Catalog(settings, database, functions, name -> tableBefore(index, name));
            }

            @Override
            public Statistics statistics() {
                return shadowedAt.isEmpty()
                        ? statistics
                        : statistics.without(name -> shadowedAt.getOrDefault(name, index) < index);
            }

            @Override
            public Optional<Span> lastSet(String key) {
                return Optional.ofNullable(assignments.get(key))
                        .map(places -> places.lowerEntry(index))
                        .map(Map.Entry::getValue);
            }

            @Override
            public boolean setFromPlaceholder(String key) {
                return setFromPlaceholderAt.getOrDefault(key, index) < index;
            }

            @Override
            public boolean createdAndFilled(TableName table) {
                return createdAt.getOrDefault(table, index) < index && filledAt.getOrDefault(table, index) < index;
            }
        };
    }

    private Table tableBefore(int index, TableName name) {
        Map.Entry<Integer, Table> next =
                replaced.getOrDefault(name, Collections.emptyNavigableMap()).ceilingEntry(index);
        return next != null ? next.getValue() : session.find(name);
    }

    /** A lasting table that a job fills anew is much like last time's. One that only takes over its name is not. */
    private static boolean makesAnotherTable(Statement statement) {
        return (statement instanceof Statement.CreateTable create && create.temporary())
                || (statement instanceof Statement.AlterTable alter
                        && alter.alteration() instanceof Alteration.RenameTable);
    }
}
