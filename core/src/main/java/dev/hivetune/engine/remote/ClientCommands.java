package dev.hivetune.engine.remote;

import java.util.Optional;
import java.util.regex.Pattern;

/** The commands that beeline itself runs. No server knows them, and {@code !connect} holds a password. */
final class ClientCommands {
    private static final Pattern SOURCE = Pattern.compile("(?i)source\\s");

    private ClientCommands() {}

    static Optional<String> refusal(String statement) {
        if (SOURCE.matcher(statement).lookingAt() || statement.startsWith("!run")) {
            return Optional.of("only beeline reads one script from another; give that file with -i");
        }
        if (statement.startsWith("!connect")) {
            return Optional.of("!connect is beeline's; remove it, and give -u, -n and -w");
        }
        if (statement.startsWith("!set") || statement.startsWith("!outputformat")) {
            return Optional.of("this command is beeline's; remove it, and give an option such as --outputformat");
        }
        return statement.startsWith("!")
                ? Optional.of("a command that starts with ! is for beeline or a shell, and hivetune runs none")
                : Optional.empty();
    }
}
