package dev.hivetune.rules;

import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.Span;
import java.util.Optional;

/** What the statements before one did. */
public interface History {
    /** The SET that gave a setting its latest value. */
    Optional<Span> lastSet(String key);

    /** Whether any SET gave a setting a value with a placeholder in it. */
    boolean setFromPlaceholder(String key);

    /** Whether they made a table anew, and put rows into it. */
    boolean createdAndFilled(TableName table);
}
