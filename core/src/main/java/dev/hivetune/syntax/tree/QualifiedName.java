package dev.hivetune.syntax.tree;

import dev.hivetune.syntax.Span;
import java.util.Optional;

/** The name of a table, view or function. */
public record QualifiedName(Span span, Optional<Name> database, Name name) {
    public String key() {
        return database.isEmpty() ? name.key() : database.get().key() + "." + name.key();
    }
}
