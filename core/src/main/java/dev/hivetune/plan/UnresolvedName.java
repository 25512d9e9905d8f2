package dev.hivetune.plan;

import java.util.List;
import java.util.Optional;

/** A name that means no column, or several, and what was in view where it stands. */
public final class UnresolvedName {
    public enum Kind {
        UNKNOWN,
        /** Several tables have it. */
        AMBIGUOUS,
        /** One subquery has it twice. */
        REPEATED
    }

    private final Kind kind;
    private final Optional<String> table;
    private final String name;
    private final Scope scope;

    UnresolvedName(Kind kind, Optional<String> table, String name, Scope scope) {
        this.kind = kind;
        this.table = table;
        this.name = name;
        this.scope = scope;
    }

    public Kind kind() {
        return kind;
    }

    /** The alias before its dot. */
    public Optional<String> table() {
        return table;
    }

    public String name() {
        return name;
    }

    /** The known columns among which it was looked for, those of enclosing queries included. */
    public List<Column> columnsInView() {
        return scope.rangesInView().stream()
                .filter(range -> table.isEmpty() || table.get().equals(range.alias()))
                .flatMap(range -> range.columns().known().stream())
                .toList();
    }

    public List<String> tablesInView() {
        return scope.rangesInView().stream().map(Scope.Range::alias).toList();
    }

    /** The aliases of the tables in view that have a column of this name. */
    public List<String> owners() {
        return scope.rangesInView().stream()
                .filter(range -> !range.columns().named(name).isEmpty())
                .map(Scope.Range::alias)
                .toList();
    }

    @Override
    public String toString() {
        return table.map(alias -> alias + ".").orElse("") + name;
    }
}
