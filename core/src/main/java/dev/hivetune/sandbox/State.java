package dev.hivetune.sandbox;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.tree.QualifiedName;
import java.util.Map;

/**
 * A script's session at one point. It never changes, so several forms of a statement can start from the same one.
 *
 * @param sent the settings that the script changed and the engine must know
 * @param functions what the script made of a name: true for a macro that was checked, false for its own code
 */
public record State(
        Settings settings, Map<String, String> sent, String database, Map<String, Boolean> functions, Overlay tables) {

    State withSettings(Settings changed) {
        return new State(changed, sent, database, functions, tables);
    }

    State withSent(Map<String, String> changed) {
        return new State(settings, Map.copyOf(changed), database, functions, tables);
    }

    State sending(String key, String value) {
        return withSent(Overlay.with(sent, key, value));
    }

    State using(String changed) {
        return new State(settings, sent, changed, functions, tables);
    }

    State withFunction(String name, boolean checked) {
        return new State(settings, sent, database, Overlay.with(functions, name, checked), tables);
    }

    State withTables(Overlay changed) {
        return new State(settings, sent, database, functions, changed);
    }

    TableName resolve(QualifiedName name) {
        return catalog().resolve(name);
    }

    /** One that knows no table, for telling tables from CTEs. */
    Catalog catalog() {
        return new Catalog(settings, database, Functions.BUILT_IN, name -> Table.UNKNOWN);
    }
}
