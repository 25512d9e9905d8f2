package dev.hivetune.shell.flow;

import java.util.Map;
import java.util.Optional;

/**
 * A client that is told to run a file which the shell script does not write.
 *
 * @param path with {@code ${name}} for what is not known of it
 * @param settings and {@code database} are as in a {@link ClientCall}
 */
public record FileCall(ClientProgram program, String path, Map<String, String> settings, Optional<String> database) {}
