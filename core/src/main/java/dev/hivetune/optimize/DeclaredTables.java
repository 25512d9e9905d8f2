package dev.hivetune.optimize;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Script;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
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

    private record Declaration(ScriptKey script, ScriptDefinitions.Definition definition) {}

    private final Map<TableName, Declaration> first = new HashMap<>();
    private final Set<TableName> repeated = new HashSet<>();
    private final Set<TableName> conflicting = new HashSet<>();
    private final Set<TableName> changing = new HashSet<>();

    private DeclaredTables() {}

    /** {@code session} starts a script's session, which also sees the given tables. */
    static DeclaredTables in(Scripts scripts, BiFunction<ScriptKey, Function<TableName, Table>, Catalog> session) {
        // CREATE TABLE AS and LIKE take their columns from tables that any other script may define.
        Map<ScriptKey, ScriptDefinitions> complete = new HashMap<>();
        DeclaredTables spelt = new DeclaredTables();
        scripts.forEach((key, script) -> {
            ScriptDefinitions found = ScriptDefinitions.spelt(script, session.apply(key, name -> Table.UNKNOWN));
            spelt.add(key, found);
            if (found.isComplete()) {
                complete.put(key, found);
            }
        });
        DeclaredTables all = new DeclaredTables();
        scripts.forEach((key, script) -> all.add(
                key,
                Objects.requireNonNullElseGet(
                        complete.get(key),
                        () -> ScriptDefinitions.all(script, session.apply(key, spelt.seenBy(key))))));
        return all;
    }

    /** A script's own DDL holds only from where it stands: before that, the table may have been another. */
    Function<TableName, Table> seenBy(ScriptKey reader) {
        return name -> {
            Declaration declaration = first.get(name);
            boolean isKnown = declaration != null
                    && !conflicting.contains(name)
                    && !changing.contains(name)
                    && (repeated.contains(name) || !declaration.script().equals(reader));
            return isKnown ? requireNonNull(declaration).definition().table() : Table.UNKNOWN;
        };
    }

    /** The tables that two scripts define differently. */
    Set<TableName> conflicting() {
        return Set.copyOf(conflicting);
    }

    private void add(ScriptKey key, ScriptDefinitions script) {
        changing.addAll(script.changing());
        script.tables().forEach((name, definition) -> {
            // ${table} is another table in each script.
            Declaration earlier = Placeholders.occurIn(name.name())
                    ? null
                    : first.putIfAbsent(name, new Declaration(key, definition));
            if (earlier != null) {
                (earlier.definition().agreesWith(definition) ? repeated : conflicting).add(name);
            }
        });
    }
}
