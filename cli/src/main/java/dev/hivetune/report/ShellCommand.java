package dev.hivetune.report;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A command line for the user to paste into a POSIX shell. */
public final class ShellCommand {
    private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N}_./:=,@%+-]++");

    private ShellCommand() {}

    public static String of(Stream<String> words) {
        return words.map(word -> PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
                .map(Cells::printable)
                .collect(joining(" "));
    }

    /** A path that no command takes for an option. */
    public static String path(String name) {
        return name.startsWith("-") && name.length() > 1 ? "./" + name : name;
    }
}
