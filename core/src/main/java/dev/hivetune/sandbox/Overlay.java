package dev.hivetune.sandbox;

import dev.hivetune.catalog.TableName;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a script would have done to the warehouse so far.
 *
 * @param suspects why a table may have changed, by its bare name, or by its database's name and a dot
 */
public record Overlay(
        StoredTables stored,
        Map<TableName, ModelledRelation> permanent,
        Map<TableName, ModelledRelation> temporary,
        Map<Directory, ModelledRelation> directories,
        Map<String, String> suspects) {

    static Overlay over(StoredTables stored) {
        return new Overlay(stored, Map.of(), Map.of(), Map.of(), Map.of());
    }

    /** A temporary table hides a permanent one. */
    ModelledRelation find(TableName name) {
        return Optional.ofNullable(temporary.get(name)).orElseGet(() -> findLasting(name));
    }

    ModelledRelation findLasting(TableName name) {
        ModelledRelation changed = permanent.get(name);
        if (changed != null) {
            return changed;
        }
        ModelledRelation real = stored.find(name);
        return suspicion(name).map(reason -> real.spoiled(reason)).orElse(real);
    }

    boolean hasChanged(TableName name) {
        return temporary.containsKey(name) || hasChangedForGood(name);
    }

    boolean hasChangedForGood(TableName name) {
        return permanent.containsKey(name) || suspicion(name).isPresent();
    }

    boolean hasLastingChanges() {
        return !permanent.isEmpty() || !suspects.isEmpty();
    }

    Overlay creating(TableName name, boolean isTemporary, ModelledRelation content) {
        return isTemporary
                ? new Overlay(stored, permanent, with(temporary, name, content), directories, suspects)
                : new Overlay(stored, with(permanent, name, content), temporary, directories, suspects);
    }

    Overlay replacing(TableName name, ModelledRelation content) {
        return creating(name, temporary.containsKey(name), content);
    }

    Overlay dropping(TableName name) {
        if (!temporary.containsKey(name)) {
            return replacing(name, new ModelledRelation.Missing(name + " was dropped"));
        }
        Map<TableName, ModelledRelation> left = new HashMap<>(temporary);
        left.remove(name);
        return new Overlay(stored, permanent, left, directories, suspects);
    }

    Overlay withDirectory(Directory path, ModelledRelation content) {
        return new Overlay(stored, permanent, temporary, with(directories, path, content), suspects);
    }

    /** After a statement that was not understood: each of its words may name a table that it changed. */
    Overlay suspecting(Set<String> words, String reason) {
        Map<String, String> more = new HashMap<>(suspects);
        words.forEach(word -> more.putIfAbsent(word, reason));
        return new Overlay(
                stored, spoiled(permanent, words, reason), spoiled(temporary, words, reason), directories, more);
    }

    private static Map<TableName, ModelledRelation> spoiled(
            Map<TableName, ModelledRelation> tables, Set<String> words, String reason) {
        Map<TableName, ModelledRelation> after = new HashMap<>(tables);
        after.replaceAll(
                (name, content) -> wordsFor(name).anyMatch(words::contains) ? content.spoiled(reason) : content);
        return after;
    }

    private Optional<String> suspicion(TableName name) {
        return wordsFor(name)
                .flatMap(word -> Stream.ofNullable(suspects.get(word)))
                .findFirst();
    }

    private static Stream<String> wordsFor(TableName name) {
        return Stream.of(name.name(), name.database() + ".");
    }

    static <K, V> Map<K, V> with(Map<K, V> entries, K key, V value) {
        Map<K, V> changed = new HashMap<>(entries);
        changed.put(key, value);
        return Collections.unmodifiableMap(changed);
    }
}
