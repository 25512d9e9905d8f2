package dev.hivetune.rewrite.script;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.SavedSettings;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.plan.Effects;
import dev.hivetune.plan.Effects.Change;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Statement;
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
    /** A permanent table that a job fills anew is much like last time's. One that only takes over its name is not. */
    private static final Set<Change> MAKES_ANOTHER_TABLE = Set.of(Change.CREATE_TEMPORARY, Change.RENAME);

    private final Catalog session;
    private final Statistics statistics;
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

    void record(int index, Statement statement, Effects effects) {
        for (Effects.Write write : effects.writes()) {
            if (MAKES_ANOTHER_TABLE.contains(write.change())) {
                shadowedAt.putIfAbsent(write.table(), index);
            }
            if (statement instanceof Statement.CreateTable create && !create.ifNotExists()) {
                createdAt.putIfAbsent(write.table(), index);
            } else if (write.change() == Change.INSERT || write.change() == Change.LOAD) {
                filledAt.putIfAbsent(write.table(), index);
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
            if (!isPlain && !SavedSettings.savesOrRestores(set)) {
                setFromPlaceholderAt.putIfAbsent(key, index);
            }
        } else if (effects.touches(Effects.Area.SETTINGS)) {
            writtenValues = HashTreePMap.empty();
        }
    }

    /** To be called before the session follows the statement. */
    History before(int index) {
        Catalog then = session.copy();
        Map<String, String> written = writtenValues;
        return new History() {
            @Override
            public Optional<String> writtenValue(String key) {
                return Optional.ofNullable(written.get(key));
            }

            @Override
            public Catalog catalog() {
                return then.withTables(then::find);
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
}
