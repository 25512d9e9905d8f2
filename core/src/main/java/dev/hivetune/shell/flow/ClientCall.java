package dev.hivetune.shell.flow;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One text that a client may be given, and how its session starts.
 *
 * @param offset of the command that starts the client
 *  @param settings as SET names them, so a variable is {@code hivevar:day}; a value may have {@code ${…}} in it
 * @param settingOffsets where each of them is written
 */
public record ClientCall(
        int offset,
        ClientProgram program,
        Channel channel,
        List<Passage> text,
        Map<String, String> settings,
        Map<String, Integer> settingOffsets,
        Optional<String> database) {
    /** Beeline takes several {@code -e}, and runs them in one session. */
    static final String BETWEEN_ARGUMENTS = "\n;\n";

    /** How the text reaches the program. */
    public enum Channel {
        ARGUMENT("the argument of -e"),
        FILE("the file"),
        INPUT("the input");

        private final String title;

        Channel(String title) {
            this.title = title;
        }

        String title() {
            return title;
        }
    }

    public static boolean standsBetweenArguments(Passage passage) {
        return passage.word().isImplied() && passage.sketch().equals(BETWEEN_ARGUMENTS);
    }
}
