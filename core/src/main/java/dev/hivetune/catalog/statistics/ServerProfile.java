package dev.hivetune.catalog.statistics;

import dev.hivetune.catalog.Target;
import java.util.Map;

/**
 * How a session starts on the server that statistics came from.
 *
 * @param database where names without one are looked up
 * @param configuration the settings that rules and the cost model read
 */
public record ServerProfile(Target target, String database, Map<String, String> configuration) {
    public ServerProfile {
        configuration = Map.copyOf(configuration);
    }
}
