package dev.hivetune.engine.remote;

import dev.hivetune.catalog.Target;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a server's version. Vendors add to it, as in {@code 2.1.1-cdh6.3.2} and {@code 3.1.0.3.1.4.0-315}. */
final class ServerVersion {
    static final String TOO_OLD = "older than Hive 2.3, the oldest that hivetune supports";

    private static final Pattern RELEASE = Pattern.compile("(\\d{1,9})\\.(\\d{1,9})");

    private ServerVersion() {}

    /** Empty for one that is too old. A build that has lost its number says {@code Unknown}, and may be any. */
    static Optional<Target> target(String version) {
        Matcher release = RELEASE.matcher(version);
        if (!release.lookingAt()) {
            return Optional.of(Target.ANY_HIVE);
        }
        return switch (Integer.parseInt(release.group(1))) {
            case 0, 1 -> Optional.empty();
            case 2 -> Integer.parseInt(release.group(2)) < 3 ? Optional.empty() : Optional.of(Target.HIVE2);
            case 3 -> Optional.of(Target.HIVE3);
            default -> Optional.of(Target.HIVE4);
        };
    }
}
