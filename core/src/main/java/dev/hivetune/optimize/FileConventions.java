package dev.hivetune.optimize;

import dev.hivetune.catalog.Target;
import dev.hivetune.shell.flow.ClientAliases;
import java.util.Optional;

/**
 * What a team says about one of its files.
 *
 * @param target for this file, in place of the run's
 */
public record FileConventions(Optional<Target> target, ClientAliases aliases) {
    public static final FileConventions NONE = new FileConventions(Optional.empty(), ClientAliases.NONE);
}
