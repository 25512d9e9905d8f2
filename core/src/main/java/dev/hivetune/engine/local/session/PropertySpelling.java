package dev.hivetune.engine.local.session;

import dev.hivetune.catalog.Target;
import java.util.Map;
import java.util.TreeMap;

/**
 * Hive 2 reads and prints {@code colelction.delim}, and ignores the right spelling. Later versions do the opposite. The
 * catalog holds properties as Hive 4 reads them, so for Hive 2 the two keys swap on the way in and on the way out.
 */
public record PropertySpelling(Target target, String serde) {
    private static final String RIGHT = "collection.delim";
    private static final String MISSPELT = "colelction.delim";

    public String swapped(String key) {
        // This one has always had a constant of its own.
        if (!target.dialect().misspellsCollectionDelimiter() || serde.endsWith(".MultiDelimitSerDe")) {
            return key;
        }
        return switch (key) {
            case RIGHT -> MISSPELT;
            case MISSPELT -> RIGHT;
            default -> key;
        };
    }

    public Map<String, String> swapped(Map<String, String> properties) {
        Map<String, String> other = new TreeMap<>();
        properties.forEach((key, value) -> other.put(swapped(key), value));
        return other;
    }

    /** Whether the properties seem to be from Hive 2, which the target is not. */
    public boolean ignoresDelimiterIn(Map<String, String> written) {
        return !target.dialect().misspellsCollectionDelimiter()
                && written.containsKey(MISSPELT)
                && !written.containsKey(RIGHT);
    }
}
