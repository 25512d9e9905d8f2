package dev.hivetune.shell.flow;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A team's own commands that start a client. As with a shell's alias, each stands for the start of a command line,
 * such as {@code spark-sql} or {@code hive -e}, and its arguments follow.
 */
public record ClientAliases(Map<String, String> commands) {
    public static final ClientAliases NONE = new ClientAliases(Map.of());

    /** A line that starts no client is an {@link IllegalArgumentException} with a message for the user. */
    public ClientAliases {
        commands = Map.copyOf(commands);
        commands.forEach((name, line) -> {
            if (!ClientProgram.isClient(words(line).get(0))) {
                throw new IllegalArgumentException(
                        "gives '" + line + "' for " + name + ", which must start with hive, beeline or spark-sql");
            }
        });
    }

    public boolean occurIn(String script) {
        return commands.keySet().stream().anyMatch(script::contains);
    }

    /** What a program stands for, whether it is called by its name, by a path, or through a variable of that name. */
    Optional<List<String>> expand(String program) {
        String name = Passage.isUnknown(program)
                ? program.substring(2, program.length() - 1)
                : program.substring(program.lastIndexOf('/') + 1);
        return Optional.ofNullable(commands.getOrDefault(program, commands.get(name)))
                .map(ClientAliases::words);
    }

    private static List<String> words(String line) {
        return List.of(line.strip().split("\\s+", -1));
    }
}
