package dev.hivetune.rewrite.script;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.syntax.Span;
import java.util.Optional;

/** What the statements before one did. */
public interface History {
    /** The session as they left it. */
    Catalog catalog();

    /** Without those of the tables that they replaced. */
    Statistics statistics();
    /** The SET that gave a setting its latest value. */
    Optional<Span> lastSet(String key);

    /** The value that the script's own SET gave a setting, unless something may have changed it since. */
    Optional<String> writtenValue(String key);

    /** Whether any SET gave a setting a value with a placeholder in it. */
    boolean setFromPlaceholder(String key);

    /** Whether they made a table anew, and put rows into it. */
    boolean createdAndFilled(TableName table);
}
