package dev.hivetune.hivetests.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A code block of the manual. docs/internals.md says what its language and the comment before it ask for.
 *
 * @param comment empty if there is none
 */
record Block(String place, String language, String comment, String text) {
    private static final Pattern COMMAND = Pattern.compile("(?m)^\\s*(\\$ \\S|((\\S*/)?hivetune|mvn) [a-z-])");
    private static final Pattern TIME = Pattern.compile("\\b\\d+(\\.\\d+)? ?(seconds|ms|s)\\b");
    private static final String GAP = "…";

    /** Runs or saves the block, and fails if that goes otherwise than the page shows. */
    void follow(Shell shell) throws IOException {
        String[] instruction = comment.split(": ", 2);
        switch (instruction.length == 2 ? instruction[0] : comment) {
            case "not run" ->
                assertThat(instruction).as("%s: the reason", place).hasSize(2);
            case "saved as" -> shell.save(instruction[1], text);
            case "shown by" -> compare(instruction[1], shell.run(instruction[1]), GAP + "\n" + text + GAP + "\n");
            case "" -> runByLanguage(shell);
            default -> throw new AssertionError(place + ": unknown comment '" + comment + "'");
        }
    }

    private void runByLanguage(Shell shell) throws IOException {
        switch (language) {
            case "sh" -> runCommands(shell);
            case "console" -> runTranscript(shell);
            default ->
                assertThat(text)
                        .as("%s: only a block of sh or console may hold a command", place)
                        .doesNotContainPattern(COMMAND);
        }
    }

    private void runCommands(Shell shell) throws IOException {
        for (String command : text.replace("\\\n", " ").lines().toList()) {
            Shell.Outcome outcome = shell.run(command);
            boolean hasFindings = outcome.exitCode() == 1 && command.matches(".*hivetune (check|verify) .*");
            assertThat(outcome.exitCode() == 0 || hasFindings)
                    .withFailMessage("%s: %s%nended with %s", place, command, outcome)
                    .isTrue();
        }
    }

    private void runTranscript(Shell shell) throws IOException {
        assertThat(text).as(place).startsWith("$ ");
        for (String exchange : text.substring(2).split("(?m)^\\$ ", -1)) {
            String[] commandAndOutput = exchange.split("(?<!\\\\)\n", 2);
            compare(commandAndOutput[0], shell.run(commandAndOutput[0]), commandAndOutput[1]);
        }
    }

    private void compare(String command, Shell.Outcome outcome, String shown) {
        boolean hasFailed = outcome.exitCode() == 2 || outcome.exitCode() > 3;
        boolean showsFailure = shown.contains("hivetune: ") || shown.contains("error");
        assertThat(patternOf(shown).matcher(steady(outcome.output())).matches() && (showsFailure || !hasFailed))
                .withFailMessage("%s: %s%nshould print%n%sbut ended with %s", place, command, shown, outcome)
                .isTrue();
    }

    private static Pattern patternOf(String shown) {
        return Pattern.compile(steady(shown)
                .lines()
                .map(line -> line.strip().equals(GAP)
                        ? "(?s:.*?)(?m:^|\\z)"
                        : Stream.of(line.split(GAP, -1)).map(Pattern::quote).collect(joining(".*", "", "\n")))
                .collect(joining()));
    }

    /** Without what differs between runs, or cannot be seen on a page. */
    private static String steady(String output) {
        String lines = output.stripTrailing()
                .lines()
                .map(line -> line.stripTrailing() + "\n")
                .collect(joining());
        return TIME.matcher(lines).replaceAll("TIME");
    }
}
