package dev.hivetune.cli.engine;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps a password that was typed in the wrong place out of the complaint about it. */
public final class SecretArguments {
    private static final Pattern PART_OF_URL = Pattern.compile("(?i)jdbc:|hive2:/|password=|jwt=");
    private static final Pattern PASSWORD_OPTION = Pattern.compile("(?s)-p.*|--pass(word)?(=.*)?");
    private static final Pattern OPTION_NAME = Pattern.compile("--[\\w-]+=?|-\\w");

    /** Their values are not echoed, or are the user's own text, in which a URL is at home. */
    private static final List<String> FREE_TEXT = List.of("-u", "-e", "--hivevar", "--hiveconf");

    private SecretArguments() {}

    /** Before the arguments are read, since a stray URL would pass for a file and be named as one. */
    public static Optional<String> complaint(List<String> arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            String argument = arguments.get(i);
            if ((i > 0 && FREE_TEXT.contains(arguments.get(i - 1)))
                    || FREE_TEXT.stream().anyMatch(argument::startsWith)) {
                continue;
            }
            if (PASSWORD_OPTION.matcher(argument).matches()
                    && !arguments.subList(0, i).contains("--")) {
                return Optional.of("other users can read a command line; put the password in a file, and give -w FILE");
            }
            if (PART_OF_URL.matcher(argument).find()) {
                return Optional.of("argument " + (i + 1) + " looks like part of a server's URL, and is not shown;"
                        + " give the whole URL, in quotes, after -u");
            }
        }
        return Optional.empty();
    }

    /**
     * For a message that quotes arguments which were not understood. Beside {@code -u} any of them may be a password or a
     * piece of a URL, so only the names of options are shown.
     */
    public static String hiddenIn(String message, List<String> arguments) {
        if (arguments.stream().noneMatch(argument -> argument.startsWith("-u"))) {
            return message;
        }
        String hidden = message;
        for (String argument : arguments) {
            Matcher option = OPTION_NAME.matcher(argument);
            String name = option.lookingAt() ? option.group() : "";
            if (!name.equals(argument)) {
                hidden = hidden.replace("'" + argument + "'", "'" + name + "***'");
            }
        }
        return hidden.replaceAll("(?i)(jdbc:|hive2:/)\\S*", "***");
    }
}
