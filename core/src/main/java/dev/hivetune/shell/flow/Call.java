package dev.hivetune.shell.flow;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One text that Hive may be given, and how its session starts.
 *
 * @param offset of the command that starts Hive
 * @param settings as SET names them, so a variable is {@code hivevar:day}; a value may have {@code ${…}} in it
 * @param endsAtComment whether the client may drop all that follows a {@code --}, as {@code beeline -e} does in Hive 2
 */
public record Call(
        int offset,
        List<Passage> text,
        Map<String, String> settings,
        Optional<String> database,
        boolean endsAtComment) {}
