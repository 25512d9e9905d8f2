package dev.hivetune.catalog.stored;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

public record StoredDatabase(String name, Location location, Optional<String> comment, Map<String, String> properties) {
    public StoredDatabase {
        properties = Collections.unmodifiableMap(new TreeMap<>(properties));
    }
}
