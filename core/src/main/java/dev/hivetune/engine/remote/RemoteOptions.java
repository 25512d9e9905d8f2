package dev.hivetune.engine.remote;

import dev.hivetune.catalog.Settings;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * How a {@link RemoteEngine} starts.
 *
 * @param settings sent as {@code --hiveconf} and {@code --hivevar} are. The target is the server's own
 * @param limit soon after which the server cancels a statement by itself, even if this process is gone. A
 *     {@link TimeLimitedEngine} holds to it exactly
 * @param progress takes a line whenever the server's work has moved on. Without it the server is not asked
 */
public record RemoteOptions(
        Server server, Settings settings, Optional<Duration> limit, Optional<Consumer<String>> progress) {
    public static RemoteOptions on(Server server) {
        return new RemoteOptions(server, Settings.defaults(), Optional.empty(), Optional.empty());
    }

    public RemoteOptions withSettings(Settings changed) {
        return new RemoteOptions(server, changed, limit, progress);
    }

    public RemoteOptions withProgress(Optional<Consumer<String>> listener) {
        return new RemoteOptions(server, settings, limit, listener);
    }
}
